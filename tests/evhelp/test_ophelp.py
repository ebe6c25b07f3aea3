"""evhelp, built on OProfile 1.5's events, against what ophelp answered."""

import csv
import pathlib
import xml.etree.ElementTree as xml

import support
from support import ANSWERS, BUILD, CORPUS, evcc, needs_corpus, run


def table(name):
    with open(ANSWERS / name, encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


@needs_corpus
class Ophelp(support.Test):
    def ask(self, questions):
        """The status and output for each line of arguments."""
        pieces = run(self.batch, input="\n".join(questions) + "\n").stdout.split("\f")
        self.assertEqual(len(pieces), 2 * len(questions) + 1)
        return [(int(status), output) for output, status in zip(pieces[::2], pieces[1::2])]

    def test_oprofile_1_5(self):
        tree = CORPUS / "oprofile-1.5"
        evcc(tree, "-o", self.dir / "tables.c")
        self.batch = self.link(pathlib.Path(__file__).with_name("batch.c"), "-Wl,--wrap=main", self.dir / "tables.c",
                               BUILD / "objects/evhelp.a", BUILD / "objects/common.a")
        cpus = [row["cpu"] for row in support.evcc_json("list", tree)]

        with self.subTest("every answer"):
            rows = table("ophelp.tsv")
            answers = self.ask([f"-c {row['cpu']} {row['arguments']}" for row in rows])
            self.assertEqual([(*row.values(), answer) for row, answer in zip(rows, answers)
                              if (answer[0], answer[1].rstrip()) != (int(row["status"]), row["stdout"])], [])

        with self.subTest("CPUs by number"):
            rows = table("oprofile-cpus.tsv")
            self.assertEqual(self.ask([f"-c {row['number']} -r" for row in rows]),
                             [(0, row["title"] + "\n") for row in rows])

        with self.subTest("-e takes what -d prints"):
            defaults = [output.strip() for _, output in self.ask([f"-c {cpu} -d" for cpu in cpus])]
            answers = self.ask([f"-c {cpu} -e {spec}" for cpu, spec in zip(cpus, defaults)])
            self.assertEqual([(cpu, spec) for cpu, spec, (status, _) in zip(cpus, defaults, answers)
                              if status or spec.count(":") != 4], [])

        with self.subTest("the XML is well formed, and has the listing's events"):
            for cpu, (_, document), (_, listing) in zip(cpus, self.ask([f"-c {cpu} -X" for cpu in cpus]),
                                                        self.ask([f"-c {cpu}" for cpu in cpus])):
                names = [element.get("event_name") for element in xml.fromstring(document).iter("event")]
                self.assertTrue(names, cpu)
                self.assertEqual(names, [line.split(": (")[0] for line in listing.split("\n")
                                         if ": (counter: " in line or ": (ext: " in line], cpu)
