"""stat's options where they need a PMU. The expected values come from the simulator's log."""

import collections
import csv

import support
from machine import simulated

tearDownModule = simulated.remove_programs


def rates_by_cpu(log, **wanted):
    rates = collections.Counter()
    for opened in log:
        rates[opened["cpu"]] += opened["rate"] if wanted.items() <= opened.items() else 0
    return +rates


@support.needs_corpus
class Server(simulated.Machine):
    def test_the_default_events_and_what_follows_from_them(self):
        lines, log = self.stat()
        count = {line["name"]: line["count"] for line in lines}
        derived = {line["name"]: (line["derived"], line["derived_unit"]) for line in lines}
        self.assertEqual(list(count.values()), [opened["rate"] for opened in log[:8]])
        for name, value, unit in (("instructions", count["instructions"] / count["cycles"], "insn per cycle"),
                                  ("cycles", count["cycles"] / count["task-clock"], "GHz"),
                                  ("branch-misses", 100 * count["branch-misses"] / count["branches"], "% of all branches")):
            self.assertAlmostEqual(derived[name][0], value, places=5)
            self.assertEqual(derived[name][1], unit)
        self.assertNotIn("derived", self.stat("-e", "instructions:u,cycles:k")[0][0])

    def test_cycles_of_one_mode_are_a_rate_and_no_frequency(self):
        clock, cycles = self.stat("-e", "task-clock,cycles:u")[0]
        factor = {"/sec": 1, "K/sec": 1e3, "M/sec": 1e6, "G/sec": 1e9}[cycles["derived_unit"]]
        self.assertAlmostEqual(cycles["derived"] * factor / (cycles["count"] / (clock["count"] / 1e9)), 1, places=4)

    def test_events_in_each_place(self):
        siblings = {cpu: (self.topology(cpu, "physical_package_id"), self.topology(cpu, "core_id")) for cpu in range(8)}
        for option, place_of in (("-A", lambda cpu: f"CPU{cpu}"), ("--per-socket", lambda cpu: f"S{siblings[cpu][0]}"),
                                 ("--per-core", lambda cpu: "S%s-D0-C%s" % siblings[cpu])):
            lines, log = self.stat("-a", option, "-e", "instructions,UNC_M_CAS_COUNT.RD,duration_time")
            for spec, config in ("instructions", "0xc0"), ("UNC_M_CAS_COUNT.RD", "0xcf05"):
                expected = collections.Counter()
                for cpu, rate in rates_by_cpu(log, config=config).items():
                    expected[place_of(cpu)] += rate
                self.assertEqual({line["place"]: line["count"] for line in lines if line["spec"] == spec}, expected)
            self.assertEqual([line.get("place") for line in lines if line["spec"] == "duration_time"], [None])

    def topology(self, cpu, name):
        with open(f"{simulated.environment(self.machine)['SYSFS_PATH']}/devices/system/cpu/cpu{cpu}/topology/{name}") as file:
            return file.read().strip()

    def values(self, *arguments):
        values = collections.defaultdict(list)
        for line in self.stat(*arguments)[0]:
            values[line["metric"]].append(line["value"])
        return values

    def test_metrics_in_each_place_agree_with_perfs_totals(self):
        """Every CPU and every socket counts alike, so a ratio stays and a sum is shared out."""
        perfs = {row["metric"]: float(row["value"]) for row in simulated.answers("perf-metrics.tsv") if row["machine"] == self.machine}
        names = ["tma_info_thread_ipc", "memory_bandwidth_read", "llc_demand_data_read_miss_latency"]
        by_socket = self.values("-a", "--per-socket", "-M", ",".join(names))
        for name, part in zip(names, (1, 0.5, 1)):
            self.assertEqual([round(value / perfs[name], 4) for value in by_socket[name]], [part] * 2)
        by_cpu = self.values("-a", "-A", "-M", ",".join(names))
        self.assertEqual([round(value / perfs[names[0]], 4) for value in by_cpu[names[0]]], [1] * 8)
        self.assertEqual(by_cpu[names[2]], [None])
        for option in ["-r", 3], ["-I", 60000]:
            self.assertAlmostEqual(self.values("-a", *option, "-M", names[1])[names[1]][0] / perfs[names[1]], 1, places=4)
        (row,) = csv.reader(self.evprof("stat", "-a", "-x,", "-M", names[1], "true").stderr.splitlines())
        self.assertEqual((len(row), round(float(row[5]) / perfs[names[1]], 4), row[6]), (7, 1, "MB/s  memory_bandwidth_read"))

    def test_a_tree_for_each_socket(self):
        text = self.evprof("stat", "-a", "--per-socket", "--topdown", "true").stderr
        self.assertRegex(text, r"^S0 +top-down(.*\n)+S1 +top-down")
        self.assertEqual(text.count("tma_retiring "), 2)

    def test_a_box_cannot_be_kept_to_a_thread_or_a_cgroup(self):
        lines, _ = self.stat("-p", 1, "--per-thread", "-e", "UNC_M_CAS_COUNT.RD", "-M", "memory_bandwidth_read")
        self.assertEqual((lines[0]["system_wide"], "place" in lines[0], lines[1]["value"]), (True, False, None))

    def test_the_rest_goes_on(self):
        lines, _ = self.stat("--keep-going", "-e", "{cycles,cstate_core/c6-residency/u},branches", "-M", "none,tma_info_thread_ipc")
        self.assertEqual([line.get("count", line.get("value")) is not None for line in lines], [False, False, True, False, True])


@support.needs_corpus
class Hybrid(simulated.Machine):
    machine = "alderlake"

    def test_nothing_follows_from_counts_of_different_cores(self):
        lines, _ = self.stat("-e", "task-clock,cpu_core/instructions/,cpu_atom/cycles/")
        self.assertEqual(["derived" in line for line in lines], [True, False, False])

    def test_a_metric_shows_only_on_its_kind_of_core(self):
        cpus = {pmu: facts["cpus"] for pmu, facts in simulated.pmus(self.machine).items() if pmu.startswith("cpu_")}
        lines, _ = self.stat("-a", "-A", "-M", "tma_retiring")
        for pmu, listed in cpus.items():
            ranges = [part.split("-") for part in listed.split(",")]
            self.assertEqual([line["cpu"] for line in lines if line["pmu"] == pmu and line["value"]],
                             [cpu for ends in ranges for cpu in range(int(ends[0]), int(ends[-1]) + 1)])
        self.assertEqual(len(lines), 8)

    def test_a_socket_has_its_cpus_whatever_is_counted_on_them(self):
        self.change({"cpu_core/cpus": "0,2,4,6", "cpu_atom/cpus": "1,3,5,7"})
        for events in "cpu_atom/instructions/", "instructions":
            lines, _ = self.stat("-a", "--per-socket", "-e", events)
            self.assertEqual(sum({line["place"]: line["cpus"] for line in lines}.values()), 8)
        lines, _ = self.stat("-C", "0,1,1,7", "--per-socket", "-e", "instructions")
        self.assertEqual(sum({line["place"]: line["cpus"] for line in lines}.values()), 3)
