"""evprof list and --cpu, with a few of Linux's tables on made-up machines."""

import functools
import json
import pathlib

import support
from linux import common
from machine import simulated

CPUS = ["i386/silvermont", "i386/arch_perfmon", "x86/silvermont", "x86/skylake", "x86/alderlake"]
SKYLAKE, ALDER_LAKE, SILVERMONT = "GenuineIntel-6-5E-3", "GenuineIntel-6-97-2", "GenuineIntel-6-4D-8"


@functools.cache
def program() -> pathlib.Path:
    directory, objects = common.programs(), support.BUILD / "objects"
    support.evcc(support.EVENTS, support.CORPUS / "linux-6.12", *(f"--cpu={cpu}" for cpu in CPUS), "-o", directory / "list.c")
    support.run(*support.CC, "-O0", *support.INCLUDE, objects / "evprof.a", objects / "common.a", directory / "list.c",
                support.BUILD / "libevcc.a", "-o", directory / "lister")
    return directory / "lister"


def tearDownModule():
    simulated.remove_programs()


@support.needs_corpus
class Listing(support.Test):
    def evprof(self, *arguments, cpuid=SKYLAKE, **options):
        pmus = {"cpu_core": (4, "0"), "cpu_atom": (10, "1")} if cpuid == ALDER_LAKE else {"cpu": 4}
        root = self.tree(common.sysfs(pmus, "0-1"), cpuid)
        return support.run(program(), *arguments, **options,
                           env={"SYSFS_PATH": str(root / "sys"), "PROCFS_PATH": str(root / "proc"), "PERF_CPUID": cpuid})

    def rows(self, *arguments, **options):
        return [json.loads(line) for line in self.evprof(*arguments, "--format", "json", **options).stdout.splitlines()]

    def test_a_search_ranks_events_metrics_and_groups(self):
        text = self.evprof("list", "mispredict").stdout
        self.assertRegex(text, r"\Ax86/skylake: .*\n  BR_MISP_RETIRED.ALL_BRANCHES ")
        for heading, name in (("metrics", "tma_branch_mispredicts"), ("metric groups", "BrMispredicts"),
                              ("linux/generic", "branch-misses")):
            self.assertRegex(text, rf"\n{heading}: .*\n(  .*\n)*  {name} ")
        self.assertRegex(self.evprof("list", "memory", "bound").stdout, r"\Ametrics: .*\n  tma_memory_bound ")
        self.assertEqual(self.rows("list", "branch", "misses")[0]["name"], "branch-misses")

    def test_metrics_have_their_keys(self):
        rows = {row["metric"]: row for row in self.rows("list", "--metrics")}
        self.assertIn("TopdownL1", rows["tma_retiring"]["groups"])
        self.assertEqual(rows["tma_retiring"]["unit"], "%")
        self.assertRegex(self.evprof("list", "--metrics").stdout, r"(?s)\Ametrics:.* tma_retiring .*\nmetric groups:.* TopdownL1 ")

    def test_a_hybrids_metrics_come_once_for_each_chosen_kind(self):
        def kinds(*choice):
            return sorted(row["pmu"] for row in self.rows("list", *choice, "--metrics", "tma_retirin[g]", cpuid=ALDER_LAKE))

        self.assertEqual(kinds(), ["cpu_atom", "cpu_core"])
        self.assertEqual(kinds("--cpu", "alderlake/cpu_atom"), ["cpu_atom"])

    def test_the_machines_other_tables_add_their_names(self):
        rows = self.rows("list", cpuid=SILVERMONT)
        owners = {row["name"]: row["cpu"] for row in rows}
        self.assertEqual(owners["page_walks.walks"], "i386/silvermont")
        self.assertEqual(owners["OFFCORE_RESPONSE.ANY_RFO.ANY_RESPONSE"], "x86/silvermont")
        self.assertNotIn("PAGE_WALKS.WALKS", owners)

    def test_no_match(self):
        self.assertIn("did you mean 'mispredict", self.evprof("list", "mispredcit", status=1).stderr)
        self.assertIn("no metrics", self.evprof("list", "--cpu", "arch_perfmon", "--metrics", status=1).stderr)

    def test_choosing_a_table(self):
        self.assertEqual(self.rows("list", "--cpu", "native"), self.rows("list"))
        for choice in (["--cpu", "alderlake"], ["--cpuid", ALDER_LAKE]):
            self.assertEqual({row["cpu"] for row in self.rows("list", *choice, "inst_retired.any")},
                             {"x86/alderlake/cpu_atom", "x86/alderlake/cpu_core"})
        self.assertIn("could be i386/silvermont or x86/silvermont", self.evprof("list", "--cpu", "silvermont", status=2).stderr)
        self.assertIn("did you mean x86/alderlake?", self.evprof("list", "--cpu", "alder", status=2).stderr)

    def test_counting_refuses_another_machines_table(self):
        plan = ["stat", "--dry-run", "-e", "INST_RETIRED.ANY_P"]
        for cpuid, name in ((SKYLAKE, "skylake"), (ALDER_LAKE, "alderlake")):
            for choice in (["--cpu", name], ["--cpuid", cpuid]):
                self.assertEqual(self.rows(*plan, *choice, cpuid=cpuid), self.rows(*plan, cpuid=cpuid))
                self.assertIn("--force", self.evprof(*plan, *choice, cpuid=SILVERMONT, status=1).stderr)
