"""JSON can hold what a line of text cannot, such as line ends and NULs. That too stays text in every output."""

import json
import re

from compiler.trees import TreeTest
from robustness.test_hostile_text import CONTROLS, NAMES, TEXTS
from support import INCLUDE, STRICT, evcc, evcc_json, run

BREAKS = ["a\n::error::b", "a\r#error b", "a\\\n#error b", "a\0b", "a%0A::error::b", "a\n| b |\n# c", "*\\\n/ b", "\ud800"]
ALL = NAMES + [text[:100] for text in TEXTS] + BREAKS
MODEL = "x86/a,b: %0A\n::error::*"


def files(code):
    """Each text as a name, a description and an unknown key."""
    events = [event for i, text in enumerate(ALL) for event in (
        {"EventName": text, "EventCode": code + i},
        {"EventName": f"T{i}", "EventCode": code + i, "BriefDescription": text + str(code), "PublicDescription": text},
        {"EventName": f"K{i}", "EventCode": code + i, text: text})]
    return {"x86/mapfile.csv": "GenuineIntel-6-5E,v1,lake,core\n", f"{MODEL}/a.json": json.dumps(events, indent=1),
            "x86/lake/a.json": json.dumps(events, indent=1)}


class HostileJson(TreeTest):
    def setUp(self):
        super().setUp()
        self.old, self.new = self.fresh(files(1)), self.fresh(files(100))

    def test_in_c(self):
        self.assert_configs(files(1), {name: code for code, name in enumerate(NAMES, 1)}, "x86/lake")
        for options in (), ("--constants", "--cpu", "x86/a,*", "--event", "T*"):
            evcc(self.old, *options, "-o", self.dir / "out.c")
            self.assertRegex((self.dir / "out.c").read_text(), r"\A[ -~\t\n]*\Z")
            run("gcc", "-std=c99", *STRICT, "-Wno-pedantic", *INCLUDE, "-fsyntax-only", self.dir / "out.c")

    def test_findings_for_programs(self):
        found = evcc_json("check", self.old)
        self.assertGreater(len(found), 2 * len(ALL))
        self.assertIn(f"{self.old}/{MODEL}/a.json", {finding["file"] for finding in found})
        sarif = json.loads(evcc("check", self.old, "--format", "sarif", status=1).stdout)
        self.assertEqual(len(sarif["runs"][0]["results"]), len(found))
        lines = evcc("check", self.old, "--format", "github", status=1).stdout.split("\n")[:-1]
        self.assertEqual(len(lines), len(found))
        for line in lines:
            self.assertRegex(line, r"^::(error|warning) file=[^,:]+(,\w+=[^,:]+)+::")

    def test_markdown_keeps_its_columns(self):
        printed = evcc("diff", self.old, self.new, "--format", "markdown", status=1).stdout
        rows = [line for line in printed[printed.index("### Changed"):].split("\n") if line.startswith("| `")]
        self.assertEqual({len(re.findall(r"(?<!\\)\|", row)) for row in rows}, {4})

    def test_on_the_terminal_and_in_a_log(self):
        for arguments in [("list", self.old), ("list", self.old, "--cpu", "*"), ("check", self.old),
                          ("check", self.old, "--format", "github"),
                          ("diff", self.old, self.new), ("diff", self.old, self.new, "--format", "markdown"),
                          ("decode", self.old, "--cpu", "x86/a,*", "0x11"), (self.old, "-o", self.dir / "t.c")]:
            with self.subTest(arguments):
                done = evcc(*arguments, status=None)
                self.assertIn(done.returncode, (0, 1))
                self.assertEqual(CONTROLS.findall(done.stdout + done.stderr), [])
                self.assertNotRegex(done.stdout + done.stderr, r"(?m)^\s*(::error::|#error)")
