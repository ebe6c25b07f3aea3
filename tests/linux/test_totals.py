"""From readings that are made up, each as VALUE,ENABLED,RUNNING, to totals. The figures are worked out by hand."""

import errno

from linux import common, pretend
from linux.pretend import box, topology
from linux.test_pretend import ALDER_LAKE, BROADWELL, HYBRID, PLAIN

tearDownModule = common.remove_programs

SYSTEM, BY_CORE, BY_SOCKET = 3, 2, 3


@common.needs_linux
class Counts(pretend.Test):
    def values(self, machine, *specs, **settings):
        """None is for an event that never ran."""
        counts = self.pretend(machine, *specs, **{"id": BROADWELL, **settings}).counts
        return [None if count["never_ran"] else count["count"] for count in counts]

    def test_an_estimate_is_rounded_to_the_nearest(self):
        self.assertEqual(self.values(PLAIN, "cycles", "instructions", read0="5,100,30", read1="4,100,30"), [17, 13])

    def test_a_count_stands_though_its_clock_has_not_started(self):
        self.assertEqual(self.values(PLAIN, "cycles", read0="5,0,0"), [5])

    def test_a_cpu_that_never_ran_is_taken_to_be_like_the_others(self):
        self.assertEqual(self.values(common.sysfs({"cpu": 4}, "0-2"), "cycles", target=SYSTEM,
                                     read0="10,100,50", read1="30,100,100", read2="0,100,0"), [20 + 30 + 25])

    def test_a_kind_of_core_that_was_enabled_sooner_makes_no_wait(self):
        self.assertEqual(self.values(HYBRID, "cycles", id=ALDER_LAKE, read0="30,110,50", read1="10,100,50"), [40])

    def test_boxes_that_follow_a_task_run_at_once(self):
        machine = {**PLAIN, **box("box_0", 20), **box("box_1", 21)}
        self.assertEqual(self.values(machine, "box/event=1/", read0="10,100,50", read1="30,100,50"), [20 + 60])

    def test_a_level_is_neither_scaled_nor_reset(self):
        """An alias with a .snapshot file reads as how much there is now, such as of a cache in use."""
        for place in {}, {"cpumask": 0}:
            machine = {**PLAIN, **box("box", 20, {**place, "events/used": "event=1", "events/used.snapshot": 1})}
            for reset in 0, 1:
                self.assertEqual(self.values(machine, "box/used/", read0="7,100,50", reset=reset), [7])

    def test_a_pinned_group_that_lost_its_counters_has_no_counts(self):
        """kernel/events/core.c: __perf_read gives nothing for a leader in error, but stale counts for its members."""
        self.assertEqual(self.values(PLAIN, "{cycles,instructions}:D", follow=1, starved=0, read0="5,9,9", read1="7,9,9"), [None, None])

    def test_no_estimate_rests_on_a_reference_that_lost_its_counter(self):
        self.assertEqual(self.values(HYBRID, "small.only", id=ALDER_LAKE, starved=1, start=1, read0="7,100,10", read1="5,100,40"), [None])

    def test_cores_that_share_a_number_stay_apart(self):
        readings = {f"read{cpu}": f"{10 ** cpu},9,9" for cpu in range(4)}
        for apart, dies in ({"die_id": [0, 0, 1, 1]}, (0, 1)), ({"thread_siblings_list": ["0-1", "0-1", "2-3", "2-3"]}, (0, 0)):
            machine = {**common.sysfs({"cpu": 4}, "0-3"), **topology(core_id=[5] * 4, **apart)}
            done = self.pretend(machine, "cycles", id=BROADWELL, target=SYSTEM, split=BY_CORE, **readings)
            self.assertEqual(done.places, [[0, dies[0], 5, 11], [0, dies[1], 5, 1100]])


@common.needs_linux
class Metrics(pretend.Test):
    def readings(self, machine, name, **settings):
        return self.pretend(machine, name, id=BROADWELL, metrics=1, **settings).metrics

    def test_the_share_is_that_of_the_event_that_ran_least(self):
        machine = {**PLAIN, **box("box", 20, {"cpumask": 0})}
        for first, second in ("10,100,25", "10,100,50"), ("10,100,50", "10,100,25"):
            self.assertEqual(self.readings(machine, "core_and_box", target=SYSTEM, read0=first, read1=second),
                             [{"metric": 40 + 20, "share": 0.25, "reason": ""}])

    def test_a_place_has_its_own_number_of_cpus(self):
        machine = {**common.sysfs({"cpu": 4}, "0-2"), **topology(core_id=[0, 1, 0], physical_package_id=[0, 0, 1])}
        readings = self.readings(machine, "for_each_cpu", target=SYSTEM, split=BY_SOCKET, read0="10,9,9", read1="20,9,9", read2="60,9,9")
        self.assertEqual([reading["metric"] for reading in readings], [15, 60])

    def test_an_event_that_user_mode_hides_is_not_taken_for_0(self):
        reading, = self.readings(PLAIN, "switches", kernel=errno.EACCES, read0="0,9,9")
        self.assertIn("kernel mode", reading["reason"])
