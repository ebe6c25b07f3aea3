"""A path in a depfile is refused, or make and ninja both read it rightly."""

import os
import shutil
import string

from support import EVCC, ZERO_MASK, Test, evcc, event, run

COMMAND = '"$$EVCC" "$$TREE" -o t.c --depfile t.d && touch t.c && echo >>runs'
SCRIPTS = {"make": {"Makefile": f"t.c:\n\t{COMMAND}\n-include t.d\n"},
           "ninja": {"build.ninja": f"rule evcc\n  command = {COMMAND}\n  depfile = t.d\nbuild t.c: evcc\n"}}
FILES = {"i386/a/events": event("A"), "i386/a/unit_masks": ZERO_MASK, "i386/b/events": event("B"),
         "i386/b/unit_masks": ZERO_MASK}
USABLE = [*(f"a{mark}b" for mark in " !#$%()+,-.:@[]_{}~\u00e9"), "events (copy)", "a(b)", "a[1]", "a:", "a ", "(a"]


class DepfilePaths(Test):
    def assert_tracked(self, name):
        for tool, script in SCRIPTS.items():
            work = self.tree(script, tool)
            tree = self.tree(FILES, f"{tool}/{name}")

            def runs(changed=None):
                """How often evcc has run after one more build, in which only one input is new."""
                for path in tree, *tree.rglob("*"):
                    os.utime(path, (1, 1) if path != changed else (2 ** 32, 2 ** 32))
                run(tool, cwd=work, env={"PATH": os.environ["PATH"], "EVCC": str(EVCC), "TREE": name})
                return len((work / "runs").read_text())

            try:
                self.assertEqual([runs(), runs(), runs(tree / "i386/a/events"), runs(tree)], [1, 1, 2, 3], tool)
                shutil.rmtree(tree / "i386/b")
                self.assertEqual(runs(), 4, tool)
            finally:
                shutil.rmtree(work)

    def test_row_40_a_build_runs_only_after_a_change(self):
        for name in USABLE:
            with self.subTest(name):
                self.assert_tracked(name)

    def assert_refused(self, tree, output):
        done = evcc(tree, "-o", output, "--depfile", "t.d", cwd=self.dir, status=2)
        self.assertIn("--depfile cannot name", done.stderr)
        self.assertFalse((self.dir / output).exists() or (self.dir / "t.d").exists())

    def test_row_40_any_other_character_is_refused(self):
        self.tree(FILES)
        for name in {f"a{mark}b" for mark in string.punctuation.replace("/", "\t\n\r\x7f")} - {*USABLE} | {"~"}:
            with self.subTest(name):
                self.tree(FILES, name)
                self.assert_refused(name, "t.c")
                self.assert_refused("tree", f"{name}.c")

    def test_row_40_a_target_that_make_takes_for_something_else_is_refused(self):
        for output in "a%b.c", "a(b)":
            self.assert_refused(self.tree(FILES), output)

    def test_row_40_brackets_that_match_another_directory_are_refused(self):
        self.tree(FILES, "a1")
        self.assert_refused(self.tree(FILES, "a[1]"), "t.c")
