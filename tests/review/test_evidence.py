"""The manual's table of mistakes in Linux's files."""

import pathlib
import re

from support import CORPUS, TOP, Test, evcc_json, needs_corpus

LINUX = CORPUS / "linux-2026-02"
SECTION = re.search(r"(?s)\n## Mistakes in Linux's files\n(.*?)(\n## |\Z)", (TOP / "docs/reviewing.md").read_text())[1]


@needs_corpus
class Evidence(Test):
    def test_each_entry_of_each_row_is_found_on_each_of_its_cpus(self):
        found = {(str(pathlib.Path(hit["file"]).parent.relative_to(LINUX)), hit["entry"], finding["rule"])
                 for finding in evcc_json("check", LINUX) for hit in (finding, *finding["notes"]) if "entry" in hit}
        rows = [[re.findall("`(.*?)`", cell) for cell in line.split("|")[1:4]] for line in SECTION.splitlines() if line.startswith("| `")]
        self.assertGreater(len(rows), 10)
        self.assertTrue(all(cell for row in rows for cell in row))
        self.assertEqual({(cpu, entry, rule) for cpus, entries, rules in rows for cpu in cpus for entry in entries for rule in rules} - found,
                         set())
