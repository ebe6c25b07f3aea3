"""evcc_counters_read_all: few system calls, or none."""

import functools
import os
import unittest

import support
from linux import common

tearDownModule = common.remove_programs


def steps(output):
    return {line.split()[0]: [int(word) for word in line.split()[1:]] for line in output.splitlines()}


@functools.cache
def said():
    return steps(support.run(common.driver("read_groups", wrap="read ioctl")).stdout)


@common.needs_events
class RealKernel(unittest.TestCase):
    def test_one_call_each_to_start_stop_and_read(self):
        for step, expected in ("thread", 3), ("process", 3), ("singly", 2 + 6):
            calls, faults, task_clock, minor, major, cpu_clock, alignment, minor_alone = said()[step]
            self.assertEqual((calls, major, alignment, minor_alone), (expected, 0, 0, minor))
            self.assertIn(faults, range(1000, 1010))
            self.assertEqual(faults, minor)
            self.assertGreater(min(task_clock, cpu_clock), 10_000)

    def test_nothing_falls_between_a_hold_and_its_reset(self):
        self.assertEqual(said()["held"][0], 0)
        self.assertIn(said()["held"][1], range(100, 110))
        self.assertIn(said()["after"][1], range(600, 620))

    def test_an_array_that_is_too_short(self):
        self.assertEqual(said()["short"], [1])

    def test_no_read_fails_or_goes_back_while_threads_come_and_go(self):
        self.assertEqual(said()["churn"][0], 0)
        self.assertGreaterEqual(said()["churn"][1], 1500)

    def test_a_start_does_not_hide_that_a_pinned_event_lost_its_counter(self):
        self.assertEqual(said()["pinned1"], [1, 0])
        self.assertEqual(said()["pinned2"][0], 0)
        self.assertIn(said()["pinned2"][1], range(50, 60))

    def test_optional_specs_keep_their_indexes(self):
        self.assertEqual(said()["optional"][:5], [4, 1, 1, 1, 0])
        self.assertIn(said()["optional"][5], range(50, 60))
        self.assertEqual(said()["required"], [1])


@common.needs_linux
@unittest.skipUnless(os.uname().machine == "x86_64", "this is not x86-64")
class StandIn(support.Test):
    """The expected figures follow from the page in user_reads.c, by the comments of perf_event_mmap_page."""

    def steps(self, pmus, cpu_id, spec, target=0, pid=0):
        files = common.sysfs(pmus, "0-1")
        for name in "slots", "topdown-retiring":
            files[f"sys/bus/event_source/devices/cpu/events/{name}"] = "event=0\n"
        root = self.tree(files if "cpu" in pmus else common.sysfs(pmus, "0-1"), f"root{len(list(self.dir.iterdir()))}")
        return steps(support.run(common.driver("user_reads", wrap="syscall read mmap"), root, cpu_id, target, spec, pid).stdout)

    def test_the_protocol(self):
        from_kernel = [99, 132, 900, 600, 1]  # 66 and 88, in two thirds of the time
        self.assertEqual(self.steps({"cpu": 4}, "GenuineIntel-6-37-3", "{branches,cycles}"), {
            "mapped": [2],
            "plain": [1234, 42, 1000, 1000, 0],  # the first counter is negative, so its sign is extended
            "retried": [5000, 42, 1000, 1000, 0],
            "multiplexed": [2468, 84, 2000, 1000, 0],
            "early": [1234, 42, 750, 750, 0],  # the clock is a cycle behind the page
            "short-clock": [1234, 42, 1000, 1000, 0],
            "reset": [1234 - 66, 100 - 88, 400, 400, 0],
            "lagging": [0, 0, 0, 0, 1],  # the page has 550 ns, and the reset took 600 from the kernel
            **dict.fromkeys(["thread", "child", "descheduled", "descheduled-meanwhile", "no-clock"], from_kernel),
        })

    def test_where_it_would_be_wrong_it_is_not_tried(self):
        hybrid = {"cpu_core": (4, "0"), "cpu_atom": (8, "1")}
        for pmus, cpu_id, spec, target in (({"cpu": 4}, "GenuineIntel-6-37-3", "{branches,cycles}", 1),
                                           ({"cpu": 4}, "GenuineIntel-6-37-3", "{cycles,faults}", 0),
                                           ({"cpu": 4}, "GenuineIntel-6-37-3", "{branches/inherit/,cycles/inherit/}", 0),
                                           ({"cpu": 4}, "GenuineIntel-6-8F-1", "{r400,r8000}", 0),
                                           (hybrid, "GenuineIntel-6-97-2", "{cpu_core/branches/,cpu_core/cycles/}", 0)):
            self.assertEqual(self.steps(pmus, cpu_id, spec, target), {"mapped": [0]})
        self.assertEqual(self.steps({"cpu": 4}, "GenuineIntel-6-37-3", "{branches,cycles}", pid=os.getpid()), {"mapped": [0]})
