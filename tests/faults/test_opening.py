"""What is opened on made-up machines, where the kernel would take it and count wrongly. Paths are in Linux 6.12."""

import errno
import json
import os

import support
from linux import common, pretend
from linux.pretend import DEVICES
from linux.test_pretend import ALDER_LAKE, BROADWELL, HASWELL, HYBRID, IBS, LLANO, PLAIN, SILVERMONT, ZEN

tearDownModule = common.remove_programs

X86_FORMATS = {"event": "config:0-7", "umask": "config:8-15", "edge": "config:18", "inv": "config:23", "cmask": "config:24-31"}
UNKNOWN_PART, A53 = 0xfff, 0xd03


def files_in(pmu, directory, files):
    return {f"{DEVICES}{pmu}/{directory}/{name}": text + "\n" for name, text in files.items()}


def arm(part, pmu="armv8_pmuv3_0", listed=(), implementer="0x41"):
    cpuinfo = common.arm_cpuinfo(part)["proc/cpuinfo"].replace("0x41", implementer)
    return {"proc/cpuinfo": cpuinfo, **common.sysfs({pmu: (8, "0")}),
            **files_in(pmu, "events", {f"name{code}": f"event={code:#06x}" for code in listed})}


def groups(done):
    return [attr.get("group") for attr in done.opens]


@common.needs_linux
class Opening(pretend.Test):
    def test_row_01_no_fallback_on_another_driver(self):
        """drivers/perf/apple_m1_cpu_pmu.c has other codes than arm_pmuv3.c."""
        for machine in arm(0x22, "apple_icestorm_pmu", implementer="0x61"), arm(UNKNOWN_PART, "novel_pmu"):
            self.assertEqual(self.pretend(machine, "INST_RETIRED").cause, "OTHER_CPU")
            self.assertEqual(self.pretend(machine).labels, ["cycles"])
        for machine in arm(UNKNOWN_PART, "armv9_novel"), arm(0x22, implementer="0x61"):
            self.assertEqual(self.pretend(machine, "INST_RETIRED").opens[0]["config"], 8)
        self.assertIn("no CPU", support.evcc("list", support.EVENTS, "--cpuid", "0x00000000611f0221", status=1).stderr)

    def test_row_02_common_events_that_sysfs_does_not_list(self):
        """drivers/perf/arm_pmuv3.c: armv8pmu_event_attr_is_visible."""
        for part in UNKNOWN_PART, A53:
            machine = arm(part, listed=(0x08, 0x11))
            self.assertEqual(self.pretend(machine, "INST_RETIRED", "r6").cause, "NONE")
            self.assertIn("lacks the event", self.pretend(machine, "LD_RETIRED").text)
        # An older kernel has no name for the later codes, so there a core's own table knows better.
        self.assertEqual(self.pretend(arm(A53, listed=(0x08, 0x11)), "BUS_CYCLES").cause, "NONE")
        self.assertEqual(self.pretend(arm(UNKNOWN_PART, listed=(0x08, 0x11)), "BUS_CYCLES").cause, "SPEC")

    def test_row_03_s390(self):
        """arch/s390/kernel/perf_cpum_sf.c registers the raw type, and perf_cpum_cf.c any free one."""
        done = self.pretend(common.sysfs({"cpum_sf": 4, "cpum_cf": 8}), "L1I_DIR_WRITES", "instructions:u", id="3906")
        self.assertEqual([(attr["type"], attr["config"], "exclude_kernel" in attr.get("flags", ())) for attr in done.opens],
                         [(8, 2, False), (8, 1, True)])

    def test_row_08_bits_that_the_driver_lacks(self):
        """arch/x86/events/core.c: x86_pmu_hw_config masks config, and x86_pmu_extra_regs skips config1."""
        old = {**PLAIN, **files_in("cpu", "format", X86_FORMATS)}
        for spec, bits in (("r1b7:config1=0x10001", "0x10001 of config1"), ("r100000001c4", "0x10000000000 of config"),
                           ("r10000001c4", "0x1000000000 of config")):
            done = self.pretend(old, spec, id=SILVERMONT)
            self.assertEqual((done.cause, done.opens), ("UNSUPPORTED", []))
            self.assertIn(bits, done.text)
            self.assertEqual(self.pretend(PLAIN, spec, id=SILVERMONT).cause, "NONE")
        self.assertEqual(self.pretend(old, "r5300c0", "L1-dcache-load-misses", id=SILVERMONT).cause, "NONE")
        new = {**old, **files_in("cpu", "format", {"umask": "config:8-15,40-47", "offcore_rsp": "config1:0-63"})}
        self.assertEqual(self.pretend(new, "r1b7:config1=0x10001", "r100000001c4", id=SILVERMONT).cause, "NONE")

    def test_row_08_on_each_kind_and_on_arm(self):
        hybrid = {**HYBRID, **files_in("cpu_core", "format", {**X86_FORMATS, "eq": "config:36"}), **files_in("cpu_atom", "format", X86_FORMATS)}
        self.assertIn("cpu_atom PMU", self.pretend(hybrid, "r10000001c4", id=ALDER_LAKE).text)
        machine = {**arm(A53), **files_in("armv8_pmuv3_0", "format", {"event": "config:0-15", "long": "config1:0"})}
        self.assertEqual([self.pretend(machine, spec).cause for spec in ("r530011", "CPU_CYCLES:config1=4", "CPU_CYCLES:config1=1")],
                         ["UNSUPPORTED", "UNSUPPORTED", "NONE"])

    def test_row_09_half_the_counters_with_smt(self):
        """arch/x86/events/core.c: x86_schedule_events halves gpmax while an event from 0xd0 to 0xd3 is present."""
        def machine(active, control):
            return {**PLAIN, "sys/devices/system/cpu/smt/active": active, "sys/devices/system/cpu/smt/control": control}

        memory, plain = ["r81d0", "r1d1", "r1d2"], ["r1c4", "r1c5", "r1c2"]
        self.assertEqual(groups(self.pretend(machine("1\n", "on\n"), *memory, id=HASWELL)), [None, 0, None])
        self.assertEqual(groups(self.pretend(machine("0\n", "off\n"), *plain, "r1d1", id=HASWELL)), [None, 0, None, 2])
        for files, specs, cpu in ((machine("0\n", "notsupported\n"), memory, HASWELL), (machine("1\n", "on\n"), plain, HASWELL),
                                  (machine("1\n", "on\n"), memory, BROADWELL)):
            self.assertEqual(groups(self.pretend(files, *specs, id=cpu)), [None, 0, 0])

    def test_row_09_a_pair_beside_the_watchdog(self):
        """arch/x86/events/core.c: x86_schedule_events takes n_pair from gpmax."""
        specs = ["r803", "rc0", "rc1", "rc2", "rc3"]
        for watchdog, expected in (0, [None, 0, 0, 0, 0]), (1, [None, 0, 0, 0, None]):
            self.assertEqual(groups(self.pretend(common.sysfs({"cpu": 4}, nmi_watchdog=watchdog), *specs, id=ZEN)), expected)

    def test_row_09_the_watchdog_needs_one_of_its_own_counters(self):
        """arch/x86/events/amd/core.c: amd_get_event_constraints_f15h keeps cycles to counters 0 to 2."""
        done = self.pretend(common.sysfs({"cpu": 4}, nmi_watchdog=1), "LOW0", "LOW1", "LOW2", id="TinyVendor-2-1")
        self.assertEqual(groups(done), [None, 0, None])

    def test_row_11_multiplexing_on_one_kind(self):
        # The target ran for 100 ns, 40 of them on the small cores, where the event had a counter for 10.
        done = self.pretend(HYBRID, "small.only", id=ALDER_LAKE, read0="7,100,10", read1="5,100,40")
        self.assertEqual([(count["count"], count["scaled"]) for count in done.counts], [(28, 1)])
        self.assertIn("pinned", done.opens[1]["flags"])
        self.assertEqual(done.labels, ["SMALL.ONLY"])

    def test_row_11_a_kind_of_core_with_no_pmu(self):
        machine = {**common.arm_cpuinfo(A53, 0xd07), **common.sysfs({"armv8_a53": (8, "0")}, "0-1")}
        done = self.pretend(machine, "PREFETCH_LINEFILL", read0="7,100,10", read1="5,100,20")
        self.assertEqual([count["count"] for count in done.counts], [14])

    def test_row_14_clocks_claim_no_mode(self):
        """kernel/events/core.c: task_clock_event_update adds all of the context's time."""
        done = self.pretend(PLAIN, "task-clock", "cpu-clock:u", "page-faults", kernel=errno.EACCES)
        self.assertEqual([(each["label"], each["user_only"]) for each in done.events], [("task-clock", 0), ("cpu-clock", 0), ("page-faults:u", 1)])
        self.assertEqual(self.pretend(PLAIN, "cpu-clock", kernel=errno.EACCES, sample=1).labels, ["cpu-clock:u"])

    def test_row_37_power_follows_the_driver(self):
        """arch/powerpc/perf/core-book3s.c: init_ppc64_pmu, and the name in generic-compat-pmu.c."""
        cpuinfo = {"proc/cpuinfo": "cpu\t\t: POWER9 (architected)\nrevision\t: 2.0 (pvr 0080 0200)\n", **PLAIN}
        for driver, config in ("POWER10", 0x100f0), ("ISAv3", 0x600f4):
            done = self.pretend({**cpuinfo, **files_in("cpu", "caps", {"pmu_name": driver})}, "PM_TICKS")
            self.assertEqual([attr["config"] for attr in done.opens], [config])

    def test_row_38_an_offline_cluster(self):
        """drivers/perf/arm_pmu.c: cpus_show lists the supported CPUs, online or not."""
        machine = {**common.arm_cpuinfo(A53, A53), **common.sysfs({"armv8_a53": (8, "0-1"), "armv8_a57": (9, "2-3")}, "0-1")}
        for specs in ["CPU_CYCLES"], ["cycles"], []:
            self.assertEqual([attr["cpu"] for attr in self.pretend(machine, *specs, sample=1).opens], [0, 1], specs)
        # The other cluster may come back, and it has no table.
        done = self.pretend(machine, "PREFETCH_LINEFILL")
        self.assertEqual((done.opens[0]["type"], [each["partial"] for each in done.events]), (8, [1]))

    def test_row_39_any_thread_needs_more_privilege(self):
        """arch/x86/events/intel/core.c: intel_pmu_hw_config ends in perf_allow_cpu."""
        done = self.pretend(common.sysfs({"cpu": 4}, perf_event_paranoid=1), "r20003c", id=HASWELL, all=errno.EACCES)
        self.assertEqual(done.cause, "PARANOID")
        self.assertRegex(done.text, "both threads of a core.*perf_event_paranoid=0")

    def test_row_39_ibs_on_a_task_before_linux_6_2(self):
        for release, named in ("6.1.0-18-amd64", True), ("5.15.0", True), ("6.12.9", False):
            done = self.pretend({**IBS, "proc/sys/kernel/osrelease": release}, "IBS_OP_ALL", id=LLANO, sample=1, all=errno.EINVAL)
            self.assertEqual("Linux 6.2" in done.text, named, done.text)


@common.needs_linux
class Environment(support.Test):
    def listed(self, **variables):
        done = support.run(support.BUILD / "evprof", "list", "--format", "json", env={**os.environ, **variables})
        return {json.loads(line)["cpu"] for line in done.stdout.splitlines()} - {"linux/generic"}

    def test_perf_cpuid(self):
        self.assertEqual(self.listed(PERF_CPUID=SILVERMONT), {"i386/silvermont"})
        self.assertIn("PERF_CPUID", support.run(support.BUILD / "evprof", "list", env={"PERF_CPUID": "?"}, status=2).stderr)

    def test_sysfs_and_procfs_apart(self):
        machine = arm(UNKNOWN_PART)
        proc = self.tree({"cpuinfo": machine["proc/cpuinfo"]}, "one")
        for pmu, cpus in ("armv8_pmuv3_0", {"arm/armv8-pmuv3-common"}), ("novel_pmu", set()):
            sys = self.tree({f"bus/event_source/devices/{pmu}/cpus": "0\n"}, pmu)
            self.assertEqual(self.listed(PROCFS_PATH=str(proc), SYSFS_PATH=str(sys)), cpus)

    @support.needs_corpus
    def test_on_the_simulator(self):
        log = self.dir / "log"
        support.run(support.SHARED / "simulator/run", "--log", log, "alderlake", support.BUILD / "evprof", "stat", "-e", "INST_RETIRED", "true",
                    env={**os.environ, "TMPDIR": str(self.dir), "ASAN_OPTIONS": "verify_asan_link_order=0"})
        self.assertEqual({(row["type"], row["config"]) for row in map(json.loads, log.read_text().splitlines())}, {(4, "0xc0"), (10, "0xc0")})
