"""--cpu native, short names and --cpuid, in every evcc command and in evhelp."""

import json
import os
import sys
import unittest

from linux import common
from support import BUILD, CORPUS, EVENTS, Test, evcc, evcc_json, needs_corpus, run

HEADING = "Family-model,Version,Filename,EventType\n"


def events(code, **more):
    return [{"EventName": "WORK", "EventCode": hex(code), "BriefDescription": "Work", **more}]


FILES = {
    "x86/mapfile.csv": HEADING + "GenuineIntel-6-55-[01234],v1,early,core\nGenuineIntel-6-55,v1,lakeside,core\n"
                                 "GenuineIntel-6-97,v1,mixed,core\nGenuineIntel-6-3C,v1,twin,core\n",
    "x86/early/e.json": json.dumps(events(0x11)),
    "x86/lakeside/e.json": json.dumps([*events(0x12), {"MetricName": "twice", "MetricExpr": "2 * WORK"}]),
    "x86/mixed/e.json": json.dumps(events(0x13, Unit="cpu_core") + events(0x14, Unit="cpu_atom")),
    "x86/twin/e.json": json.dumps(events(0x15)),
    "arm64/mapfile.csv": "0x00000000410fd030,v1,arm/little,core\n0x00000000410fd070,v1,arm/twin,core\n",
    "arm64/arm/little/e.json": json.dumps(events(0x16)),
    "arm64/arm/twin/e.json": json.dumps(events(0x17)),
}


def on(**variables):
    return {"env": {**os.environ, **{name: str(value) for name, value in variables.items()}}}


class Choice(Test):
    def setUp(self):
        super().setUp()
        self.input = self.tree(FILES)

    def chosen(self, *choice, **options):
        return [row["cpu"] for row in evcc_json("list", self.input, *choice, "work", status=0, **options)]

    def test_every_command_takes_every_form(self):
        newer = self.tree({path: text.replace('"0x1', '"0x2') for path, text in FILES.items()}, "newer")
        for command in ([self.input, "-o", "-"], ["list", self.input, "work"], ["encode", self.input, "WORK"],
                        ["decode", self.input, "0x12"], ["metric", self.input, "twice"], ["check", self.input],
                        ["diff", self.input, newer]):
            whole = evcc(*command, "--cpu", "x86/lakeside", status=None)
            self.assertLess(whole.returncode, 2)
            for choice in (["--cpu", "LakeSide"], ["--cpu", "native"], ["--cpuid", "GenuineIntel-6-55-7"]):
                with self.subTest(command=command, choice=choice):
                    done = evcc(*command, *choice, status=whole.returncode, **on(PERF_CPUID="GenuineIntel-6-55-7"))
                    self.assertEqual((done.stdout, done.stderr), (whole.stdout, whole.stderr))

    def test_the_first_row_that_matches_wins(self):
        self.assertEqual(self.chosen("--cpuid", "GenuineIntel-6-55-4"), ["x86/early"])

    def test_hybrids(self):
        both = ["x86/mixed/cpu_atom", "x86/mixed/cpu_core"]
        self.assertEqual(self.chosen("--cpu", "mixed"), both)
        self.assertEqual(self.chosen("--cpu", "native", **on(PERF_CPUID="GenuineIntel-6-97-2")), both)
        for name in ("mixed/cpu_atom", "cpu_atom"):
            self.assertEqual(self.chosen("--cpu", name), both[:1])

    @unittest.skipUnless(sys.platform == "linux", "detection needs Linux")
    def test_native_reads_the_machine_that_the_variables_name(self):
        root = self.tree({**common.arm_cpuinfo(0xd03, 0xd07),
                          **common.sysfs({"armv8_a53": (8, "0"), "armv8_a57": (9, "1")}, "0-1")}, "machine")
        self.assertEqual(self.chosen("--cpu", "native", **on(SYSFS_PATH=root / "sys", PROCFS_PATH=root / "proc", PERF_CPUID="")),
                         ["arm64/arm/little", "arm64/arm/twin"])

    def test_an_ambiguous_name_lists_its_meanings(self):
        self.assertIn("could be arm64/arm/twin or x86/twin", evcc(self.input, "--cpu", "twin", "-o", "-", status=2).stderr)
        self.assertEqual(self.chosen("--cpu", "arm/twin"), ["arm64/arm/twin"])

    def test_a_whole_name_wins_over_a_last_part(self):
        other = self.tree({"arm/twin/events": "", "arm/twin/unit_masks": ""}, "other")
        tables = evcc(self.input, other, "--cpu", "arm/twin", "-o", "-").stdout
        self.assertIn("arm/twin", tables)
        self.assertNotIn("arm64/arm/twin", tables)

    def test_diff_gives_each_side_its_own_meaning(self):
        self.assertIn("0x15", evcc("diff", self.input / "arm64", self.input / "x86", "--cpu", "twin", status=1).stdout)

    def test_exclude_cpu_takes_a_short_name(self):
        tables = evcc(self.input, "--exclude-cpu", "early", "-o", "-").stdout
        self.assertIn("x86/twin", tables)
        self.assertNotIn("x86/early", tables)

    def test_near_names_are_suggested(self):
        for name in ("lakesdie", "lake", "intel/lakeside", "x86/lakesid"):
            self.assertIn("did you mean x86/lakeside?", evcc("encode", self.input, "--cpu", name, "WORK", status=2).stderr)
        self.assertIn("'evcc list INPUT' names them", evcc("list", self.input, "--cpu", "zebra", status=2).stderr)

    def test_a_machine_with_no_cpu(self):
        self.assertIn("no CPU here matches GenuineIntel-6-1-1",
                      evcc("check", self.input, "--cpuid", "GenuineIntel-6-1-1", status=2).stderr)
        self.assertIn("PERF_CPUID=Intel", evcc("list", self.input, "--cpu", "native", status=2, **on(PERF_CPUID="Intel")).stderr)
        self.assertIn("not both", evcc("check", self.input, "--cpu", "early", "--cpuid", "0x410fd070", status=2).stderr)

    def test_a_fallback_is_named(self):
        self.assertIn("fallback x86-64/generic", evcc("list", EVENTS, "--cpuid", "AuthenticAMD-99-1-1", "clk").stderr)

    def test_no_other_cpus_events_are_read(self):
        (self.input / "x86/early/e.json").write_text("[{")
        for choice in (["--cpu", "lakeside"], ["--cpuid", "GenuineIntel-6-55-7"]):
            self.assertEqual(evcc(self.input, *choice, "-o", self.dir / "tables.c").stderr, "")
        self.assertIn("x86/early, which cannot be read", evcc("list", self.input, "--cpuid", "GenuineIntel-6-55-1", status=1).stderr)

    @needs_corpus
    def test_a_hybrids_table_on_a_machine_with_only_that_core(self):
        """Alder Lake-N has Alder Lake's small cores, and Linux calls their PMU cpu."""
        specs = [evcc("encode", CORPUS / "intel-perfmon", *choice, "--format", "perf", "INST_RETIRED.ANY_P").stdout
                 for choice in (["--cpuid", "GenuineIntel-6-BE-0"], ["--cpu", "alderlake_gracemont"])]
        self.assertEqual(["cpu_atom" in spec for spec in specs], [False, True])

    def test_evhelp(self):
        self.assertEqual(run(BUILD / "evhelp", "-c", "silvermont", "-r").stdout,
                         run(BUILD / "evhelp", "-c", "i386/silvermont", "-r").stdout)
        self.assertIn("did you mean i386/silvermont?", run(BUILD / "evhelp", "-c", "silvermnt", status=1).stderr)
        self.assertRegex(run(BUILD / "evhelp", "-c", "generic", status=1).stderr, "ambiguous.*linux/generic.*x86-64/generic")
