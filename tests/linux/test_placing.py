"""Which events share a group, and which CPUs they are opened on, on made-up machines."""

import collections

from linux import common, pretend
from linux.pretend import DEVICES, box, topology
from linux.test_pretend import ALDER_LAKE, BROADWELL, HASWELL, HYBRID, PLAIN, counting

tearDownModule = common.remove_programs

SYSTEM, CPUS = 3, 4
SLOTS, RETIRING, BAD_SPECULATION = 0x400, 0x8000, 0x8100
WATCHDOG = {"proc/sys/kernel/nmi_watchdog": "1\n"}
BIG_LITTLE = {**common.arm_cpuinfo(0xd03, 0xd07), **common.sysfs({"a53": (8, "0"), "a57": (9, "1")}, "0-1")}


def smt(active):
    return {"sys/devices/system/cpu/smt/active": f"{active}\n"}


def topdown(pmu):
    """As arch/x86/events/intel/core.c lists them."""
    events = {"slots": "0x4", "topdown-retiring": "0x80", "topdown-bad-spec": "0x81"}
    return {f"{DEVICES}{pmu}/format/event": "config:0-7\n", f"{DEVICES}{pmu}/format/umask": "config:8-15\n",
            **{f"{DEVICES}{pmu}/events/{name}": f"event=0x00,umask={mask}\n" for name, mask in events.items()}}


class Placing(pretend.Test):
    def groups(self, machine, *specs, **settings):
        """The configs of each group, with its leader first. A pinned reference is left out."""
        done = self.pretend(machine, *specs, **settings)
        self.assertEqual(done.text, "")
        groups = collections.defaultdict(list)
        for number, attr in enumerate(done.opens):
            if "pinned" not in attr.get("flags", ()):
                groups[attr.get("group", number)].append(attr["config"])
        return list(groups.values())


@common.needs_linux
class Events(Placing):
    def test_a_share_needs_slots_with_its_own_modes(self):
        machine = {**PLAIN, **topdown("cpu")}
        for letters in "k", "H":
            self.assertEqual(self.groups(machine, "slots", f"topdown-retiring:{letters}", id=BROADWELL), [[SLOTS], [SLOTS, RETIRING]])

    def test_a_share_needs_slots_on_its_own_kind_of_core(self):
        self.assertEqual(self.groups({**HYBRID, **topdown("cpu_core")}, "cpu_atom/r400/", "cpu_core/topdown-retiring/", id=ALDER_LAKE),
                         [[SLOTS], [SLOTS, RETIRING]])

    def test_a_reference_takes_a_counter(self):
        """The Cortex-A57 has six counters beside that for cycles."""
        self.assertEqual([len(group) for group in self.groups(BIG_LITTLE, *(f"a57/r{code}/" for code in range(70, 76)))], [5, 1])

    def test_cycles_may_need_one_of_the_two_counters_that_smt_leaves(self):
        self.assertEqual(self.groups({**PLAIN, **smt(1), **WATCHDOG}, "r1d1", "r1d2", "TICKS.FIXED", id=HASWELL), [[0x1d1, 0x1d2], [0x3c]])

    def test_grouping_keeps_a_field_that_only_sysfs_knows(self):
        machine = {**common.arm_cpuinfo(0xd03), **common.sysfs({"a53": (8, "0")}),
                   f"{DEVICES}a53/format/event": "config:0-15\n", f"{DEVICES}a53/format/long": "config1:0\n"}
        self.assertEqual([attr.get("config1") for attr in self.pretend(machine, "LD_RETIRED", "INST_RETIRED/long/").opens], [None, 1])

    def test_a_box_is_not_inherited(self):
        done = self.pretend({**PLAIN, **box("box", 20, {"cpumask": 0})}, "box/event=1/", id=BROADWELL, follow=1)
        self.assertEqual(done.opens, [counting(20, 1, cpu=0)])

    def test_an_event_of_a_package_is_counted_once_in_each(self):
        machine = {**common.sysfs({"cpu": 4}, "0-3"), **topology(package_cpus_list=["0-1", "0-1", "2-3", "2-3"]),
                   **box("uncore_imc", 20, {"events/shared": "event=4", "events/shared.per-pkg": 1})}
        for spec in "uncore_imc/shared/", "UNC_SHARED":
            for cpus, expected in ("0-3", [0, 2]), ("1-3", [1, 2]):
                self.assertEqual([attr["cpu"] for attr in self.pretend(machine, spec, id=BROADWELL, target=CPUS, cpus=cpus).opens], expected)


@common.needs_linux
class Metrics(Placing):
    def sizes(self, machine, *names, **settings):
        return sorted(map(len, self.groups(machine, *names, **{"id": BROADWELL, "metrics": 1, **settings})))

    def test_a_constraint_frees_a_metrics_events_to_fill_other_groups(self):
        for name, constrained in ("two_without_watchdog", WATCHDOG), ("two_without_smt", smt(1)):
            self.assertEqual(self.sizes({**PLAIN, **smt(0)}, "three", name), [2, 3])
            self.assertEqual(self.sizes({**PLAIN, **smt(0), **constrained}, "three", name), [1, 4])

    def test_there_are_two_registers_for_offcore_responses(self):
        self.assertEqual(self.sizes(PLAIN, "responses"), [1, 2])

    def test_a_reference_takes_the_fixed_counter_for_instructions(self):
        self.assertEqual(self.sizes(HYBRID, "five", id=ALDER_LAKE), [1, 4])
        self.assertEqual(self.sizes(HYBRID, "five", id=ALDER_LAKE, target=SYSTEM), [5])

    def test_the_watchdog_takes_the_fixed_counter_for_cycles(self):
        """arch/x86/events/core.c: x86_schedule_events leaves a Haswell's thread two others beside event 0xd1."""
        self.assertEqual(self.sizes({**PLAIN, **smt(1)}, "loads_and_cycles", id=HASWELL), [3])
        self.assertEqual(self.sizes({**PLAIN, **smt(1), **WATCHDOG}, "loads_and_cycles", id=HASWELL), [1, 2])

    def test_shares_in_different_modes_have_a_slots_each(self):
        groups = self.groups({**PLAIN, **topdown("cpu")}, "shares", id=BROADWELL, metrics=1)
        self.assertEqual(sorted([config for config in group if config >= SLOTS] for group in groups),
                         [[SLOTS, RETIRING], [SLOTS, BAD_SPECULATION]])

    def test_an_unknown_box_is_trusted_with_three_events(self):
        self.assertEqual(self.sizes({**PLAIN, **box("box", 20, {"cpumask": 0})}, "four_in_a_box"), [1, 3])
