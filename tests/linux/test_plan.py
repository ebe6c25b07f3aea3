"""Planning opens nothing, so any machine's plan can be printed here."""

import json
import os

import support
from linux import common, pretend


@common.needs_linux
class Plan(support.Test):
    def plan(self, machine, cpuid, *arguments):
        root = self.tree(machine)
        variables = {"SYSFS_PATH": f"{root}/sys", "PROCFS_PATH": f"{root}/proc", "PERF_CPUID": cpuid}
        return support.run(support.BUILD / "evprof", *arguments, "--dry-run", env={**os.environ, **variables}).stdout

    def test_groups_fit_the_two_counters(self):
        printed = self.plan(common.sysfs({"cpu": 4}), "GenuineIntel-6-37", "stat", "--format", "json", "-e", "r1c2,r1c4:u,page-faults,r1c5")
        self.assertEqual([(row["name"], row["group"], row["type"], row["config"]) for row in map(json.loads, printed.splitlines())],
                         [("r1c2", 0, 4, "0x1c2"), ("r1c4:u", 0, 4, "0x1c4"), ("page-faults", 2, 1, "0x2"), ("r1c5", 3, 4, "0x1c5")])

    def test_each_kind_samples_on_its_online_cpus(self):
        hybrid = common.sysfs({"cpu_core": (4, "0-1"), "cpu_atom": (10, "2-3")}, "0-2")
        self.assertEqual(self.plan(hybrid, "GenuineIntel-6-97", "record", "-F", "100", "-e", "rc0").splitlines(),
                         ["group 0   rc0 pmu=cpu_core type=4 config=0xc0 cpus=0,1 freq=100", "group 1   rc0 pmu=cpu_atom type=10 config=0xc0 cpus=2 freq=100"])

    def test_fields_in_the_later_words(self):
        machine = pretend.box("box", 20, {"format/second": "config2:8-15", "format/third": "config3:0-63"})
        printed = self.plan({**common.sysfs({}), **machine}, "GenuineIntel-6-37", "stat", "-e", "box/event=1,second=5,third=0/")
        self.assertIn("type=20 config=0x1 config2=0x500", printed)
