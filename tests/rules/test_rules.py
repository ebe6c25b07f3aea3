"""Every rule has a folder here with a failing and a mended example.

    NAME/bad/       a tree with the mistake, and no other
    NAME/expected   the standard error of `evcc bad -Werror -o OUT`, run in NAME
    NAME/good/      the tree mended, which must be silent
    NAME/arguments  optional: further arguments for both runs

UPDATE=1 rewrites the expectations, for review.
"""

import os
import re
import shlex

from support import TOP, Test, evcc

EXAMPLES = TOP / "tests/rules"
LEVELS = {name: level for path in (TOP / "compiler/findings/catalog").glob("*.def")
          for name, level in re.findall(r'^RULE\(\s*\w+,\s*"([^"]+)",\s*LEVEL_(\w+)', path.read_text(), re.M)}


class Rules(Test):
    def compile(self, rule, tree, *options, status):
        folder = EXAMPLES / rule
        arguments = folder / "arguments"
        more = shlex.split(arguments.read_text()) if arguments.exists() else []
        output = self.dir / f"{rule}.c"
        done = evcc(tree, *more, *options, "-o", output, cwd=folder, status=status)
        self.assertEqual(output.exists(), status == 0)
        return done.stderr

    def test_rules_and_examples_correspond(self):
        self.assertIn("syntax", LEVELS)
        self.assertEqual(sorted(path.name for path in EXAMPLES.iterdir() if (path / "good").is_dir()), sorted(LEVELS))

    def test_bad_example_gives_the_expected_finding(self):
        for rule in LEVELS:
            with self.subTest(rule):
                printed = self.compile(rule, "bad", "-Werror", status=1)
                expected = EXAMPLES / rule / "expected"
                if os.environ.get("UPDATE") == "1":
                    expected.write_text(printed, errors="surrogateescape")
                self.assertEqual(printed, expected.read_text(errors="surrogateescape"))
                self.assertEqual(set(re.findall(r"^\S.*: (?:error|warning): .* \[([\w-]+)\]$", printed, re.M)), {rule})
                self.assertIn("\nhelp: ", printed)

    def test_good_example_is_silent(self):
        for rule in LEVELS:
            with self.subTest(rule):
                self.assertEqual(self.compile(rule, "good", "-Werror", status=0), "")

    def test_level_decides_what_a_plain_compile_does(self):
        for rule, level in LEVELS.items():
            with self.subTest(rule):
                printed = self.compile(rule, "bad", status=1 if level == "FATAL" else 0)
                if level in ("FATAL", "DEFECT"):
                    self.assertIn(f"[{rule}]", printed)
                else:
                    self.assertEqual(printed, "")
