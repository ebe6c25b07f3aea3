"""Whole CPUs, msr and perf's times, on the kernel that runs the tests."""

import json
import os
import pathlib
import re
import unittest

import support
from linux import common

tearDownModule = common.remove_programs
needs_tsc = unittest.skipUnless(pathlib.Path("/sys/bus/event_source/devices/msr/events/tsc").exists(), "there is no msr PMU")
SPIN = ["sh", "-c", "i=0; while [ $i -lt 50000 ]; do i=$((i+1)); done"]


def stat(*arguments, **options):
    said = support.run(common.evprof(), "stat", "--format", "json", *arguments, **options).stderr
    return [json.loads(line) for line in said.splitlines()]


@common.needs_events
class Kernel(support.Test):
    @common.needs_root
    @needs_tsc
    @common.needs_perf
    def test_the_time_stamp_counter_ticks_at_perfs_rate(self):
        ticks, clock = stat("-e", "{task-clock,msr/tsc/}", *SPIN)[::-1]
        said = support.run("perf", "stat", "-x,", "-e", "msr/tsc/", *SPIN).stderr.split(",")
        self.assertAlmostEqual(ticks["count"] / clock["count"], int(said[0]) / int(said[3]), delta=0.1)

    @common.needs_root
    @common.needs_perf
    def test_all_cpus_agree_with_perf(self):
        # perf runs evprof, so it sees all that evprof does, and little more.
        done = support.run("perf", "stat", "-x,", "-a", "-e", "cpu-clock,page-faults", "-o", self.dir / "perf", common.evprof(),
                           "stat", "-a", "--format", "json", "-e", "cpu-clock,page-faults,duration_time", "sleep", "0.5")
        clock, faults, duration = (json.loads(line)["count"] for line in done.stderr.splitlines())
        theirs = dict(line.split(",")[2::-2] for line in (self.dir / "perf").read_text().splitlines() if "," in line)
        self.assertTrue(0.5e9 * os.cpu_count() <= clock <= float(theirs["cpu-clock"]) * 1e6, (clock, theirs))
        self.assertTrue(20 < faults <= int(theirs["page-faults"]), (faults, theirs))
        self.assertGreaterEqual(duration, 0.5e9)

    @common.needs_root
    def test_one_cpu_counts_only_its_own_time(self):
        clock, = stat("-C", "0", "-e", "cpu-clock", "sleep", "0.1")
        self.assertAlmostEqual(clock["count"] / clock["enabled"], 1, delta=0.05)
        self.assertEqual(json.loads(support.run(common.evprof(), "stat", "--dry-run", "--format", "json", "-C0", "-ecs").stdout)["cpus"], [0])

    def test_user_and_system_time_add_up_to_the_task_clock(self):
        user, system, clock = (total["count"] for total in stat("-e", "user_time,system_time,task-clock", *SPIN))
        self.assertGreater(user, system)
        self.assertAlmostEqual((user + system) / clock, 1, delta=0.5)

    @common.needs_level_two
    def test_a_missing_permission_names_the_cure(self):
        said = support.run(common.evprof(), "stat", "-a", "-e", "cs", "true", status=1, **common.AS_USER).stderr
        self.assertRegex(said, "(?s)whole CPUs.*perf_event_paranoid=0")

    @common.needs_root
    @common.needs_perf
    def test_recording_all_cpus_and_a_group(self):
        for arguments, events in ((["-a", "-e", "cpu-clock"], {"cpu-clock"}),
                                  (["-a", "-g", "-e", "{cpu-clock,task-clock}:S"], {"cpu-clock", "task-clock"})):
            support.run(common.evprof(), "record", "-o", self.dir / "p", *arguments, *SPIN)
            script = support.run("perf", "script", "-i", self.dir / "p", "-F", "comm,cpu,event").stdout
            self.assertEqual(set(re.findall(r"^ *sh +\[\d+\] +([\w-]+):", script, re.M)), events)
