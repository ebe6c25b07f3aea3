"""Planning and printing metrics, on the made-up machines."""

import collections
import json
import os
import pathlib
import re

import support
from linux import common
from machine import simulated
from support import needs_corpus

tearDownModule = simulated.remove_programs
LEVELS = "TopdownL1,TopdownL2,TopdownL3,TopdownL4"


class Metrics(simulated.Machine):
    def values(self, *arguments, **options):
        return {line["metric"]: line.get("reason", line["value"]) for line in self.stat(*arguments, **options)[0]}

    def events(self, *arguments):
        return [line for line in self.plan(*arguments) if "group" in line]

    def text(self, *arguments, **options):
        return self.evprof("stat", *arguments, "--", "/bin/true", **options).stderr


@needs_corpus
class Planning(Metrics):
    def test_shares_of_time(self):
        for names, watchdog, least in ("TopdownL3", False, 0.12), ("TopdownL3", True, 0.10), (LEVELS, False, 0.05):
            lines, opened = self.stat("-M", names, scarce=True, watchdog=watchdog)
            self.assertGreaterEqual(min(one["share"] for one in opened), least)
            self.assertAlmostEqual(min(line["share"] for line in lines), min(one["share"] for one in opened), 4)

    def test_two_levels_are_one_group_that_slots_leads(self):
        events = self.events("--topdown=2")
        self.assertEqual(({event["group"] for event in events}, events[0]["config"]), ({0}, "0x400"))
        self.assertEqual(len({event["config"] for event in events}), len(events))

    def test_metrics_stay_together_where_they_fit(self):
        self.assertEqual([line["metric"] for line in self.plan("-M", "TopdownL3") if line.get("split")], ["tma_other_light_ops"])

    def test_the_kernel_accepts_the_groups(self):
        planned = len({event["group"] for event in self.events("-C0", "-M", LEVELS) if event["cpus"]})
        self.assertEqual(len({one["group"] for one in self.stat("-C0", "-M", LEVELS, scarce=True)[1]}), planned)

    def test_a_refused_group_of_slots_is_split(self):
        self.machine = "lunarlake"  # its made-up PMU gives each share of slots one of six counters
        names = [f"topdown\\-{name}" for name in ("retiring", "bad\\-spec", "fe\\-bound", "be\\-bound", "heavy\\-ops", "mem\\-bound")]
        self.inputs = (self.tree({
            "x86/mapfile.csv": "Family-model,Version,Filename,EventType\nGenuineIntel-6-BD,v1,made,core\n",
            "x86/made/all.json": json.dumps([{"EventName": "SOME.EVENT", "EventCode": "0x10", "UMask": "1", "Counter": "0,1"},
                                             {"MetricName": "sum", "MetricExpr": " + ".join(f"cpu_core@{name}@" for name in names)}])}) / "x86",)
        (whole,), (split,) = (self.stat("-a", "-M", "sum", scarce=scarce)[0] for scarce in (False, True))
        self.assertAlmostEqual(split["value"] / whole["value"], 1, 5)
        self.assertTrue(split["split"])

    def test_facts_drop_branches(self):
        self.machine = "skylakex"
        self.assertEqual([event["name"] for event in self.events("-a", "-M", "tma_info_core_core_clks")], ["CPU_CLK_UNHALTED.THREAD_ANY"])
        self.assertEqual(self.events("-C0,4", "-M", "tma_info_core_core_clks")[0]["name"], "CPU_CLK_UNHALTED.THREAD_ANY")
        self.assertEqual(len(self.events("-C0", "-M", "tma_info_core_core_clks")), 3)
        self.change({"../../../devices/system/cpu/smt/active": 0})
        self.assertEqual([event["name"] for event in self.events("-a", "-M", "tma_info_core_core_clks")], ["CPU_CLK_UNHALTED.THREAD"])

    def test_a_later_revision_takes_another_branch(self):
        self.machine = "neoverse-n2-v2"
        values = set()
        for midr in "0x410fd492", "0x410fd493", "0x411fd490":
            self.change({"../../../devices/system/cpu/cpu0/regs/identification/midr_el1": midr})
            values.add(self.values("-M", "retiring")["retiring"])
        self.assertEqual(len(values), 2)
        self.change({"armv8_pmuv3_0/caps/slots": "0x00000000"})
        self.assertIn("does not say the value of #slots", self.refusal("-M", "retiring"))

    def test_a_metric_that_cannot_be_counted_stops_no_other(self):
        self.change({"cpu/events/slots": None, "uncore_imc_0": None, "uncore_imc_1": None})
        values = self.values("-M", "tma_retiring,memory_bandwidth_read,cpi")
        self.assertIn("under slots", values["tma_retiring"])
        self.assertIn("no PMU named uncore_imc", values["memory_bandwidth_read"])
        self.assertAlmostEqual(values["cpi"], 1.384929, 5)

    def test_metrics_with_one_reason_share_a_line(self):
        self.change({"uncore_imc_0": None, "uncore_imc_1": None})
        lines = self.refusal("-a", "-M", "memory_bandwidth_read,memory_bandwidth_total,memory_bandwidth_write").splitlines()
        # The first two both stop at the count of reads; the third needs only that of writes.
        self.assertEqual([line.split(": ")[1] for line in lines],
                         ["memory_bandwidth_read, memory_bandwidth_total", "memory_bandwidth_write"])

    def test_a_count_that_never_ran_gives_no_value(self):
        # A counter is held, though /proc says that there is no watchdog.
        self.machine = "amdzen4"
        done = support.run(simulated.evprof(), "stat", "--format", "json", "--topdown", "--", "true",
                           env={**simulated.environment(self.machine, True), "SIMULATOR_WATCHDOG": "1"})
        lines = [json.loads(line) for line in done.stderr.splitlines()]
        starved = [line for line in lines if "never ran" in line.get("reason", "")]
        self.assertEqual({(line["value"], line["share"], line["flagged"]) for line in starved}, {(None, 0, False)})

    def test_counts_of_packages_are_not_related_to_those_of_a_target(self):
        names = ["C6_Pkg_Residency", "uncore_frequency", "memory_bandwidth_read"]
        whole = self.values("-a", "-M", ",".join(names))
        self.assertEqual(self.values("-C", "0-7", "-M", ",".join(names)), whole)
        task, some = (self.values(*target, "-M", ",".join(names)) for target in ([], ["-C", "0"]))
        self.assertEqual(["whole system" in str(values[name]) for values in (task, some) for name in names],
                         [True, False, False, True, True, False])
        self.assertAlmostEqual(some["memory_bandwidth_read"], whole["memory_bandwidth_read"] / 2)

    def test_names(self):
        self.assertEqual(list(self.values("-M", "CPI,cpi", "-M", "tma_info_thread_ipc")), ["cpi", "tma_info_thread_ipc"])
        self.assertIn("has no metric or group named 'nothing'", self.refusal("--topdown=3", "-M", "nothing"))
        self.assertIn("help: evprof list --metrics", self.refusal("-M", "nothing"))
        for wrong in "-M,", "--topdown=0", "--topdown=10":
            self.refusal(wrong, status=2)

    def test_events_alongside(self):
        lines = self.stat("-e", "cycles", "-M", "cpi")[0]
        self.assertEqual([line.get("spec") or line["metric"] for line in lines], ["cycles", "cpi"])
        self.assertEqual([event["group"] for event in self.events("-e", "cycles", "-M", "cpi")], [0, 1, 1])

    def test_metrics_of_a_part_of_the_system(self):
        self.machine = "neoverse-n1"
        name = "imx8mm_ddr_read.all"
        box = {"type": 30, "cpumask": 0, "format/event": "config:0-7", "identifier": "i.MX8MQ"}
        self.change({f"imx8_ddr0/{file}": text for file, text in box.items()})
        self.assertIn("with the identifier i.MX8MM", self.refusal("-a", "-M", name))
        self.change({"imx8_ddr0/identifier": "i.MX8MM"})
        (line,), (opened,) = self.stat("-a", "-M", name)
        self.assertAlmostEqual(line["value"] / (opened["rate"] * 16 * 9.765625e-4), 1)

    def test_repeats(self):
        files = {"type": 30, "cpumask": 0, "interface/sockets": 2, "format/chip": "config:16-31", "format/offset": "config:32-63",
                 "events/pm_pb_cyc": "offset=8,chip=?"}
        self.change({f"hv_24x7/{file}": text for file, text in files.items()})
        done = support.run(simulated.evprof(), "stat", "-a", "--format", "json", "-M", "PowerBUS_Frequency", "--", "true",
                           env={**simulated.environment(self.machine), "SYSFS_PATH": str(self.dir / "sys"), "PERF_CPUID": "0x004e0100"})
        lines = [json.loads(line) for line in done.stderr.splitlines()]
        self.assertEqual([line["instance"] for line in lines], [0, 1])
        self.assertNotEqual(lines[0]["value"], lines[1]["value"])

    def test_each_arm_cluster_has_its_own_metrics(self):
        root = self.tree({**common.sysfs({"armv8_n1": (8, "0"), "armv8_v1": (9, "1")}, "0-1"), **common.arm_cpuinfo(0xd0c, 0xd40)})
        done = support.run(simulated.evprof(), "stat", "--dry-run", "--format", "json", "-M", "ipc",
                           env={**os.environ, "SYSFS_PATH": str(root / "sys"), "PROCFS_PATH": str(root / "proc")})
        lines = [json.loads(line) for line in done.stdout.splitlines()]
        self.assertEqual([(line["pmu"], line["reason"]) for line in lines if "metric" in line], [("armv8_n1", None), ("armv8_v1", None)])
        self.assertEqual(collections.Counter((line["group"], line["type"]) for line in lines if "group" in line), {(0, 8): 2, (2, 9): 2})

    def test_an_event_of_every_cpu_kept_to_one_kind(self):
        self.machine = "alderlake"
        self.assertEqual(self.plan("-a", "-e", "msr/tsc,cpu=cpu_core/")[0]["cpus"], [0, 1, 4, 5])
        self.assertIn("only when whole CPUs are measured", self.refusal("-e", "msr/tsc,cpu=cpu_core/"))
        self.assertIn("no kind of core named cpu_big", self.refusal("-a", "-e", "msr/tsc,cpu=cpu_big/"))


@needs_corpus
class Tree(Metrics):
    def test_intel(self):
        text = self.text("--topdown=3", scarce=True)
        self.assertRegex(text, r"(?m)^\* tma_backend_bound +22\.1% \[==== {16}\]  # from \d+\.\d% of the time\n    tma_core_bound .*\n      tma_amx")
        self.assertIn("hint: look at tma_bad_speculation; to break it down, use -M tma_bad_speculation_group\n", self.text("--topdown"))

    def test_parents(self):
        for self.machine, child, parent in (("sapphirerapids", "tma_memory_bound", "tma_backend_bound"), ("hip08", "memory_bound", None),
                                            ("amdzen4", "backend_bound_memory", "backend_bound")):
            lines = {line["metric"]: line for line in self.stat("--topdown=2")[0]}
            self.assertEqual((lines[child]["level"], lines[child]["parent"]), (2, parent))

    def test_levels_that_the_cpu_lacks_are_left_out(self):
        self.machine = "neoverse-n2-v2"
        self.assertEqual(set(self.values("--topdown=6")), {"frontend_bound", "backend_bound", "bad_speculation", "retiring"})

    def test_a_hybrid_has_two_trees(self):
        self.machine = "alderlake"
        self.assertEqual(sorted(re.findall(r"top-down on (\w+)", self.text("--topdown"))), ["cpu_atom", "cpu_core"])

    def test_the_example_program(self):
        source = support.TOP / "docs/examples/topdown.c"
        example = self.link(source, pathlib.Path(__file__).with_name("as_simulated.c"), simulated.evprof().with_name("tables.c"),
                            "-Wl,--wrap=evcc_meter_open,--wrap=evcc_meter_stop")
        for self.machine in "sapphirerapids", "amdzen4", "neoverse-n2-v2":
            printed = support.run(example, env=simulated.environment(self.machine)).stdout
            self.assertEqual({line.split()[0]: line.split()[1] for line in printed.splitlines()},
                             {name: f"{value:.1f}" for name, value in self.values("--topdown").items()})
