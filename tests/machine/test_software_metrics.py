"""Metrics of software events, on the real kernel."""

import json
import os
import pathlib
import sys

import support
from linux import common
from machine import simulated

tearDownModule = simulated.remove_programs
CPUID = "GenuineIntel-6-5E-3"
METRICS = {"double_faults": r"2 * page\-faults", "minor_part": r"minor\-faults / page\-faults",
           "busy": r"task\-clock / 1e9 / duration_time", "absent": "nowhere@nothing@",
           "cpus": "#num_cpus_online"}


@common.needs_events
class Software(support.Test):
    def setUp(self):
        super().setUp()
        self.input = self.tree({
            "x86/mapfile.csv": "Family-model,Version,Filename,EventType\nGenuineIntel-6-5E,v1,made,core\n",
            "x86/made/events.json": json.dumps([{"EventName": "SOME.EVENT", "EventCode": "0x10", "UMask": "1", "Counter": "0,1"}]),
            "x86/made/metrics.json": json.dumps([{"MetricName": name, "MetricExpr": formula, "MetricGroup": "Soft"}
                                                 for name, formula in METRICS.items()])}) / "x86"

    @common.needs_perf
    def test_values_agree_with_perfs_counts(self):
        command = [sys.executable, "-c", "import mmap\nfor _ in range(20000): mmap.mmap(-1, 4096)[0] = 1"]
        done = support.run(simulated.evprof(self.input), "stat", "--format", "json", "-M", "soft", "-e", "page-faults", "--", *command,
                           env={**os.environ, "PERF_CPUID": CPUID})
        count, *lines = map(json.loads, done.stderr.splitlines())
        values = {line["metric"]: line["value"] for line in lines}
        theirs = support.run("perf", "stat", "-x,", "-e", "page-faults,minor-faults", "--", *command).stderr
        faults, minor = (int(line.split(",")[0]) for line in theirs.splitlines())
        self.assertEqual(values["double_faults"], 2 * count["count"])
        self.assertAlmostEqual(values["double_faults"] / (2 * faults), 1, delta=0.02)
        self.assertAlmostEqual(values["minor_part"], minor / faults, delta=0.02)
        self.assertTrue(0 < values["busy"] < 1.1, values)
        self.assertEqual((values["absent"], values["cpus"]), (None, os.sysconf("SC_NPROCESSORS_ONLN")))

    def test_start_stop_and_reset(self):
        support.evcc(self.input, "-o", self.dir / "tables.c")
        program = self.link(pathlib.Path(__file__).with_name("software_metrics.c"), self.dir / "tables.c")
        before, once, twice, reset = map(int, support.run(program, CPUID, "double_faults").stdout.split())
        self.assertEqual((before, reset), (-1, -1))
        most = 1.2 if support.SANITIZED else 1.02  # a sanitizer touches a shadow page for every eight
        self.assertTrue(2000 <= once < 2000 * most and 4000 <= twice < 4000 * most, (once, twice))

    def test_a_program_with_no_metrics_links_none(self):
        support.evcc(self.input, "-o", self.dir / "tables.c")
        program = self.link(support.TOP / "docs/examples/count.c", self.dir / "tables.c")
        self.assertNotRegex(support.run("nm", program).stdout, "evcc_meter|evcc_metric_evaluate|evcc_pack_events")
