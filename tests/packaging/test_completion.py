"""Bash completion, as installed."""

import os
import re

from packaging.builds import install, run_in
from support import BUILD, EVENTS, TOP, Test, run

CASES = {
    "evcc enc": "encode",
    "evcc check --format s": "sarif",
    "evcc diff --format ": "json markdown text",
    "evcc check --format = g": "github",
    "evcc tree --standalone = ": "linux",
    "evcc explain value-too": "value-too-wide",
    "evcc list tree --cpu i386/s": "i386/silvermont",
    "evcc -o out.c tree --cpu = i386/s": "i386/silvermont",
    "evcc --exclude A tree --exclude-cpu i386/s": "i386/silvermont",
    "evcc list nowhere --cpu ": "",
    "evcc encode tree --cpu i386/silvermont icache.m": "icache.misses",
    "evcc encode tree/i386/silvermont icache.m": "icache.misses",
    "evcc check tree/i386/s": "tree/i386/silvermont",
    "evprof re": "record",
    "evprof stat -e page-f": "page-faults",
    "evprof stat -e task-clock,page-f": "task-clock,page-faults",
    "evprof list --f": "--format",
    "evprof stat -- evhel": "evhelp",
    "evhelp -c linux/g": "linux/generic",
    "evhelp -c linux/generic page-f": "page-faults",
}


class Completion(Test):
    def setUp(self):
        super().setUp()
        install(self.dir)
        (self.dir / "tree").symlink_to(EVENTS)

    def offers(self, line):
        words = line.split(" ")
        return set(run_in(self.dir, "bash", TOP / "tests/packaging/complete.bash",
                          self.dir / "share/bash-completion/completions" / words[0], *words,
                          PATH=f"{self.dir}/bin:{os.environ['PATH']}").stdout.split())

    def test_commands_values_and_names(self):
        for line, expected in CASES.items():
            with self.subTest(line):
                self.assertEqual(self.offers(line), set(expected.split()))

    def test_every_option_is_offered(self):
        for tool, commands in (("evcc", ["tree", "check", "diff", "list", "encode", "decode", "metric"]),
                               ("evprof", ["list", "stat", "record"]), ("evhelp", ["-i"])):
            offered = set().union(*(self.offers(f"{tool} {command} --") for command in commands))
            helps = "".join(run(BUILD / tool, command, "--help").stdout for command in commands)
            self.assertEqual(offered, {"--help", *re.findall(r"--[a-z][a-z-]+", helps)})

    def test_a_name_from_a_file_is_not_run(self):
        self.tree({"i386/$(touch ran)/events": "", "i386/`id>ran`/events": "", "i386/$(id>ran)/events": ""}, "odd")
        self.assertTrue(self.offers("evcc list odd --cpu "))
        self.assertFalse((self.dir / "ran").exists())
