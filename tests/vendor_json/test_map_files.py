"""Which table an id gets, against the patterns themselves as Python's re reads them."""

import pathlib
import random
import re

from support import Test, evcc, evcc_json, needs_corpus, run
from vendor_json import reading
from vendor_json.reading import ARM, LINUX, PERFMON

EVENTS = '[{"EventName": "A", "EventCode": "0x3c"}]'
X86_IDS = [f"{vendor}-{family}-{model:X}-{stepping:X}"
           for vendor, families in (("GenuineIntel", (6, 18, 23)), ("AuthenticAMD", (6, 22, 23, 24, 25, 26, 27)))
           for family in families for model in range(256) for stepping in (range(16) if model == 0x55 else (0, 15))]
OTHER_IDS = {
    "arm64": [f"0x{maker:010x}0f{part:03x}0" for maker in (0x41, 0x42, 0x43, 0x46, 0x48, 0x50, 0xc0)
              for part in (0, 1, 2, 3, 0xaf, 0x100, 0x516, 0xac2, 0xac3, 0xac4, 0xac5, *range(0xd00, 0xd90))],
    "powerpc": [f"0x{version:04x}{revision:04x}" for version in range(0x100) for revision in (0, 0x1202, 0xffff)],
    "riscv": [f"{vendor:#x}-{core:#x}-{build:#x}" for vendor in (0x489, 0x5b7, 0x67e, 0x31e, 0x48, 0x602)
              for core in (0, 7, 0x8000000000000007, 0x80000000db000080, 0x80000000db000090, 0x80000000db000088,
                           0x8000000000008a45, 3, 0x8000000000000107, 0x8000000000000f07, 0x8000000000000008,
                           0x8000000000000608, 0x8000000000000708, 0x80000000090c0d00)
              for build in (0, 1, 7, 0x70, 0x9123, 0xd0000, 0x2047000, 2**64 - 1)],
    "s390": [f"IBM,{base + step},704,A01,{first}.{second},002f" for step in (-1, 0, 1, 2)
             for base in (2097, 2817, 2827, 2964, 3906, 8561, 3931, 9175) for first in (1, 2, 3) for second in range(8)],
}


def matches(pattern, text):
    """As perf does it: the whole id, less its stepping if the pattern has none."""
    if text[0] in "GA" and re.sub(r"\[.*?\]", "", pattern).count("-") < 3:
        text = text.rsplit("-", 1)[0]
    return re.fullmatch(pattern.replace("[:xdigit:]", "0-9a-fA-F"), text)


class MapFiles(Test):
    def ask(self, ids, *arguments):
        """For each id, a dict from its CPUs to their PMUs."""
        evcc(*arguments, "--no-descriptions", "-o", self.dir / "tables.c")
        program = self.link(pathlib.Path(__file__).with_name("ask.c"), self.dir / "tables.c")
        lines = run(program, input="\n".join(ids)).stdout.splitlines()
        self.assertEqual(len(lines), len(ids))
        return {text: dict(word.split("=") for word in line.split()) for text, line in zip(ids, lines)}

    def x86(self, patterns, name="tree"):
        files = {f"x86/m{i}/a.json": EVENTS for i in range(len(patterns))}
        rows = "".join(f"{pattern},v1,m{i},core\n" for i, pattern in enumerate(patterns))
        return self.tree({**files, "x86/mapfile.csv": "Family-model,Version,Filename,EventType\n" + rows}, name)

    @needs_corpus
    def test_every_row_of_linux(self):
        self.check_rows(LINUX)

    @needs_corpus
    def test_every_row_of_linux_of_2026(self):
        tree = LINUX.with_name("linux-2026-02")
        answers = self.check_rows(tree)
        self.assertEqual(sorted(answers["GenuineIntel-6-C5-0"].values()), ["cpu_atom", "cpu_core", "cpu_lowpower"])
        self.assertEqual({re.sub("/cpu_.*", "", row["cpu"]) for row in evcc_json("list", tree)},
                         {f"{path.parent.name}/{row[2]}" for path in tree.glob("*/mapfile.csv") for row in reading.map_rows(path)})
        self.assertEqual([row["cpu"] for row in evcc_json("list", tree, "--cpuid", "0x413fd0c1")], ["arm64/arm/neoverse-n1"])

    def check_rows(self, tree):
        answers = self.ask(X86_IDS + [text for ids in OTHER_IDS.values() for text in ids], tree)
        for arch, ids in {"x86": X86_IDS, **OTHER_IDS}.items():
            rows = reading.map_rows(tree / arch / "mapfile.csv")
            winners = {text: next((row for row in rows if matches(row[0], text)), None) for text in ids}
            self.assertEqual([row for row in rows if row not in winners.values()], [], "rows that no id tested")
            self.assertIn(None, winners.values())
            for text, row in winners.items():
                self.assertEqual({re.sub("/cpu_.*", "", cpu) for cpu in answers[text]},
                                 {f"{arch}/{row[2]}"} if row else set(), text)
        self.assertEqual(sorted(answers["GenuineIntel-6-97-0"].values()), ["cpu_atom", "cpu_core"])
        return answers

    @needs_corpus
    def test_every_row_of_perfmon(self):
        rows = [row for row in reading.map_rows(PERFMON / "mapfile.csv") if row[3] in ("core", "hybridcore")]
        answers = self.ask(X86_IDS, PERFMON)
        met = []
        for text in X86_IDS:
            found = [row for row in rows if matches(row[0], text)]
            met += found
            self.assertEqual(set(answers[text]), {reading.perfmon_name(row[2]) for row in found}, text)
        self.assertEqual([row for row in rows if row not in met], [])
        self.assertEqual(answers["GenuineIntel-6-BE-0"], {"intel/alderlake_gracemont": ""})
        self.assertEqual(answers["GenuineIntel-6-C5-0"], {"intel/arrowlake_skymont": "cpu_atom",
                         "intel/arrowlake_crestmont": "cpu_lowpower", "intel/arrowlake_lioncove": "cpu_core"})

    @needs_corpus
    def test_arm_ids_ignore_variant_and_revision(self):
        self.assertEqual(list(self.ask(["0x413fd0c1", "0x410fd0d0", "0x420fd0c0", "0x410fb767"], ARM).values()),
                         [{"arm/neoverse-n1": ""}, {}, {}, {"arm/arm1176jzf-s": ""}])

    @needs_corpus
    def test_rows_left_out_still_shadow(self):
        ids = ["AuthenticAMD-25-21-0", "AuthenticAMD-25-61-0"]
        for arguments in ((LINUX, "--cpu", "x86/amdzen4"), (LINUX / "x86/amdzen4",)):
            self.assertEqual(list(self.ask(ids, *arguments).values()), [{}, {"x86/amdzen4": ""}])
        self.assertEqual(self.ask(["GenuineIntel-6-97-2"], PERFMON, "--cpu", "*goldencove"),
                         {"GenuineIntel-6-97-2": {"intel/alderlake_goldencove": "cpu_core"}})

    def test_unknown_stepping_is_not_guessed(self):
        answers = self.ask(["GenuineIntel-6-55", "GenuineIntel-6-56"],
                           self.x86(["GenuineIntel-6-55-[0-4]", "GenuineIntel-6-56-[[:xdigit:]]"]))
        self.assertEqual(list(answers.values()), [{}, {"x86/m1": ""}])

    def test_random_patterns(self):
        dice = random.Random(4)
        digits = ["5", "A", "0", "[0-3]", "[^1-8]", "[9C-E]", "[[:xdigit:]]", "(1|F)"]

        def number():
            one, two = dice.choice(digits), dice.choice(digits)
            return dice.choice([one, one + two, f"{one}{two}?", f"({one}|{two}{one})", one + "{2}", f"{two}[4-7]+"])

        patterns = [f"GenuineIntel-{family}-{number()}" + dice.choice(["", "", f"-{dice.choice(digits)}"])
                    for family in range(1, 21) for _ in range(4)]
        ids = [f"GenuineIntel-{family}-{model:X}-{dice.randrange(16):X}" for family in range(1, 21) for model in range(256)]
        for text, cpus in self.ask(ids, self.x86(patterns)).items():
            self.assertEqual(list(cpus), [f"x86/m{i}" for i, pattern in enumerate(patterns)
                                          if matches(pattern, text)][:1], text)

    def test_faulty_rows(self):
        for number, (patterns, rule) in enumerate((
                (["GenuineIntel-6-5e"], "dead-map-row"), (["GenuineIntel-06-5E"], "dead-map-row"),
                (["GenuineIntel-6-(4E|05)"], "dead-map-row"), (["GenuineIntel-6"], "dead-map-row"),
                (["GenuineIntel-6-15E"], "dead-map-row"), (["GenuineInte-6-5E"], "dead-map-row"),
                (["GenuineIntel-6-4[0-7]", "GenuineIntel-6-4[8-F]", "GenuineIntel-6-4[6-9]"], "dead-map-row"),
                (["GenuineIntel-6.*"], "bad-pattern"), (["Genuine.*-6-5E"], "bad-pattern"),
                (["GenuineIntel-6-[5"], "bad-pattern"), (["GenuineIntel-6-(5E)+"], "bad-pattern"),
                (["GenuineIntel-6-" + "(1|2)" * 40], "bad-pattern"), (["GenuineIntel-6-(){99999999999}"], "bad-pattern"))):
            with self.subTest(patterns):
                printed = evcc(self.x86(patterns, f"t{number}"), "-Werror", "-o", self.dir / "t.c", status=1).stderr
                self.assertEqual(re.findall(r"mapfile.csv:(\d+):1: error.*\[(.*)\]", printed), [(str(len(patterns) + 1), rule)])

    def test_map_file_as_a_spreadsheet_saves_it(self):
        tree = self.tree({"x86/m/a.json": EVENTS, "x86/mapfile.csv":
                          '\ufeffFamily-model,Version,Filename,EventType\r\n\r\n,,,\r\n"GenuineIntel-6-5{1,2}", v1, m/ ,Core'})
        self.assertEqual([row["cpu"] for row in evcc_json("list", tree, "--cpuid", "GenuineIntel-6-55-1")], ["x86/m"])

    def test_a_hybrid_is_the_files_that_share_a_machine(self):
        rows = ("GenuineIntel-6-97,V1,/A/big_core.json,hybridcore,0x40,1,Core\n"
                "GenuineIntel-6-97,V1,/A/small_core.json,hybridcore,0x20,1,Atom\n"
                "GenuineIntel-6-97,V1,/A/a_uncore.json,uncore\n")
        tree = self.tree({"mapfile.csv": "#\n" + rows, "A/big_core.json": EVENTS, "A/small_core.json": EVENTS,
                          "A/a_uncore.json": EVENTS})
        self.assertIn("skipped 1 uncore event\n", evcc(tree, "-o", self.dir / "t.c").stderr)

    def test_costly_map_files_are_refused(self):
        for row, rule in (("0x[13579bdf]{16}-0x0-0x0", "bad-pattern"), ("0x[13579bdf]{3}-0x0-0x0", "over-limit"),
                          ("0x1-0x0-0x0", "over-limit")):
            tree = self.tree({"riscv/m/a.json": EVENTS, "riscv/mapfile.csv": f"{row},v1,m,core\n" * 5000})
            self.assertIn(f"[{rule}]", evcc(tree, "-o", self.dir / "t.c", status=1).stderr)

    def test_paths_stay_in_the_tree(self):
        for number, path in enumerate(("../../out", "/etc", "/A/../../x_core.json")):
            tree = self.tree({"x86/m/a.json": EVENTS, "x86/mapfile.csv": f"#\nGenuineIntel-6-55,v1,{path},core\n"}, f"t{number}")
            self.assertIn("[unsafe-path]", evcc(tree, "-o", self.dir / "t.c", status=1).stderr)
