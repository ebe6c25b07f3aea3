"""Hardware that is not here, down to the exact perf_event_attr, and every refusal by the kernel."""

import errno
import os
import struct

import support
from linux import common, pretend

tearDownModule = common.remove_programs

PLAIN = common.sysfs({"cpu": 4})
HYBRID = common.sysfs({"cpu_core": (4, "0-1"), "cpu_atom": (10, "2")}, "0-2")
IBS = common.sysfs({"cpu": 4, "ibs_fetch": 11, "ibs_op": 12})
SILVERMONT, ALDER_LAKE, LLANO, ZEN = "GenuineIntel-6-37", "GenuineIntel-6-97-2", "AuthenticAMD-18-1", "AuthenticAMD-25-1"
HASWELL, BROADWELL, POWER6 = "GenuineIntel-6-3C-3", "GenuineIntel-6-3D-4", "0x003e0301"

BASIC, CALLCHAIN, PERIOD, RAW = 1 << 16 | 0b111, 1 << 5, 1 << 8, 1 << 10
TRACKING = {"mmap", "mmap2", "comm", "comm_exec", "task"}
LEADS = {"read_format": 11}  # with PERF_FORMAT_GROUP


def counting(kind, config, *flags, **more):
    leads = set() if "group" in more else {"disabled"}
    attr = {"type": kind, "config": config, "read_format": 3, "flags": {*flags, *leads}, **more}
    return {key: value for key, value in attr.items() if value != set()}


def reference(pmu):
    return counting(0, pmu << 32 | 1, "pinned", "exclude_kernel", "exclude_hv")


def sampling(kind, config, period, *flags, sample_type=BASIC, cpu=0):
    return {"type": kind, "config": config, "period": period, "sample_type": sample_type, "read_format": 16,
            "wakeup": 128 * 1024, "cpu": cpu, "flags": {"disabled", "watermark", "sample_id_all", *flags}}


@common.needs_linux
class Attrs(pretend.Test):
    def test_x86_counting_in_groups_that_fit(self):
        done = self.pretend(PLAIN, "icache.misses:u", "page-faults", "rehabq.lock:cmask=2:inv", "r1c2:k", "cycles", id=SILVERMONT)
        self.assertEqual(done.opens, [
            counting(4, 0x280, "exclude_kernel", "exclude_hv", **LEADS), counting(1, 2), counting(4, 0x2801003, group=0),
            counting(4, 0x1c2, "exclude_user", "exclude_hv"), counting(0, 0)])
        self.assertEqual(done.labels, ["icache.misses:u", "page-faults", "rehabq.lock:cmask=2:inv", "r1c2:k", "cycles"])

    def test_groups_leave_a_counter_for_the_watchdog(self):
        specs = ["RETIRED_INSTRUCTIONS", "RETIRED_UOPS", "CPU_CLK_UNHALTED", "DATA_CACHE_MISSES"]
        for watchdog, groups in ((0, [None, 0, 0, 0]), (1, [None, 0, 0, None])):
            done = self.pretend(common.sysfs({"cpu": 4}, nmi_watchdog=watchdog), *specs, id=LLANO)
            self.assertEqual([attr.get("group") for attr in done.opens], groups)

    def test_a_member_that_the_kernel_refuses_stands_alone(self):
        done = self.pretend(PLAIN, "icache.misses", "icache.hit", id=SILVERMONT, member=errno.EINVAL)
        self.assertEqual(done.opens, [counting(4, 0x280, **LEADS), counting(4, 0x180)])

    def test_x86_sampling(self):
        done = self.pretend(PLAIN, "icache.misses:300000:0:0:1", "rehabq.ld_splits_pebs", id=SILVERMONT, sample=1,
                            chains=1, frequency=999, target=2, pid=77)
        command = ("inherit", "enable_on_exec")
        self.assertEqual(done.opens, [
            sampling(4, 0x280, 300000, *TRACKING, *command, "exclude_kernel", "exclude_hv", "exclude_callchain_kernel",
                     sample_type=BASIC | CALLCHAIN),
            sampling(4, 0x803, 999, *command, "freq", "precise_2", sample_type=BASIC | CALLCHAIN | PERIOD)])

    def test_power_names_get_one_group(self):
        # libpfm4 gives 0x1e and 0x2. Group 1 has them on counters 4 and 2, which power6-pmu.c takes from bit 20.
        done = self.pretend(PLAIN, "PM_CYC", "PM_INST_CMPL", id=POWER6)
        self.assertEqual(done.labels, ["PM_CYC_GRP1", "PM_INST_CMPL_GRP1"])
        self.assertEqual(done.opens, [counting(4, 0x40001e, **LEADS), counting(4, 0x200002, group=0)])
        labels = self.pretend(PLAIN, "PM_CYC", "PM_LD_MISS_L1", id=POWER6, sample=1).labels
        self.assertEqual(len({label.split("_GRP")[1] for label in labels}), 1, labels)

    def test_the_kernels_events_work_on_an_unknown_cpu(self):
        self.assertEqual(self.pretend(PLAIN, "cycles", "LLC-load-misses", "r11", id="Nobody-1-1").opens,
                         [counting(0, 0), counting(3, 0x10002), counting(4, 0x11)])

    def test_a_name_in_both_tables(self):
        self.assertEqual(self.pretend(PLAIN, "instructions", "cycles", id="TinyVendor-1-1").opens,
                         [counting(4, 0xc0), counting(0, 0)])
        self.assertEqual(self.pretend(PLAIN, "CYCLES", id="TinyVendor-1-1").cause, "SPEC")

    def test_the_default_event(self):
        self.assertEqual(self.pretend(PLAIN, id=LLANO).opens, [counting(4, 0x76)])
        self.assertEqual(self.pretend(PLAIN, id="Nobody-1-1").labels, ["cycles"])
        self.assertEqual(self.pretend(common.sysfs({}), id=LLANO, hardware=errno.ENOENT).labels, ["cpu-clock"])

    def test_another_cpus_table(self):
        refused = self.pretend(PLAIN, "icache.misses", id=LLANO, cpu="i386/silvermont")
        self.assertEqual((refused.cause, refused.opens), ("OTHER_CPU", []))
        self.assertIn("is for i386/silvermont, but this CPU is x86-64/family12h", refused.text)
        for settings in ({"id": LLANO, "insist": 1}, {"id": SILVERMONT}):
            self.assertEqual(self.pretend(PLAIN, "icache.misses", cpu="i386/silvermont", **settings).opens, [counting(4, 0x280)])
        self.assertEqual(self.pretend(PLAIN, "icache.misses", id="Nobody-1-1").cause, "OTHER_CPU")

    def test_letters(self):
        """tools/perf/util/parse-events.c: parse_events__modifier_list."""
        for spec, flags in {"cycles:h": ["exclude_user", "exclude_kernel"], "cycles:uh": ["exclude_kernel"],
                            "cycles:G": ["exclude_host"], "cycles:GH": []}.items():
            self.assertEqual(self.pretend(PLAIN, spec, id=LLANO).opens, [counting(0, 0, *flags)], spec)

    def test_only_a_leader_is_pinned_or_exclusive(self):
        """kernel/events/core.c: perf_event_open refuses a member that is either."""
        for spec, flag in ("{cycles,instructions}:e", "exclusive"), ("{cycles,instructions:D}", "pinned"):
            self.assertEqual(self.pretend(PLAIN, spec, id=LLANO).opens, [counting(0, 0, flag, **LEADS), counting(0, 1, group=0)])

    def test_scaling(self):
        done = self.pretend(PLAIN, "cycles", "instructions", "branches", id=LLANO,
                            read0="1000,400,100", read1="0,400,0", read2=f"{2 ** 63 + 1},400,400")
        self.assertEqual(done.counts, [{"count": 4000, "scaled": 1, "never_ran": 0}, {"count": 0, "scaled": 0, "never_ran": 1},
                                       {"count": 2 ** 63 + 1, "scaled": 0, "never_ran": 0}])

    def test_older_and_stricter_kernels(self):
        self.assertEqual(self.pretend(PLAIN, "cycles", id=LLANO, guest=errno.EOPNOTSUPP).opens, [counting(0, 0, "exclude_guest")])
        done = self.pretend(PLAIN, "cycles", "faults", id=LLANO, sample=1, lost=errno.EINVAL)
        self.assertEqual([attr.get("read_format") for attr in done.opens], [None, None])


@common.needs_linux
class Hybrid(pretend.Test):
    def test_each_kind_has_its_own_encoding(self):
        done = self.pretend(HYBRID, "loads.all", "instructions", "page-faults", "cpu_atom/cycles/", id=ALDER_LAKE)
        self.assertEqual(done.opens, [counting(4, 0x81d0), counting(10, 0x4d1), counting(0, 4 << 32 | 1),
                                      counting(0, 10 << 32 | 1), counting(1, 2), counting(0, 10 << 32), reference(10)])

    def test_a_cache_event_names_its_kind_in_the_top_half(self):
        self.assertEqual(self.pretend(HYBRID, "LLC-load-misses", id=ALDER_LAKE).opens,
                         [counting(3, 4 << 32 | 0x10002), counting(3, 10 << 32 | 0x10002)])

    def test_time_on_the_other_kind_is_not_multiplexing(self):
        done = self.pretend(HYBRID, "loads.all", "cycles", "small.only", id=ALDER_LAKE, read0="30,100,75", read1="12,101,25",
                            read2="30,100,25", read3="10,100,25", read4="7,100,25", read5="9,100,25")
        self.assertEqual([(count["count"], count["scaled"]) for count in done.counts], [(42, 0), (80, 1), (7, 0)])
        self.assertEqual([event["partial"] for event in done.events], [0, 0, 0, 0, 1])

    def test_sampling_opens_on_the_right_cpus(self):
        self.assertEqual(self.pretend(HYBRID, "loads.all", id=ALDER_LAKE, sample=1).opens, [
            sampling(4, 0x81d0, 200003, *TRACKING), sampling(4, 0x81d0, 200003, *TRACKING, cpu=1),
            sampling(10, 0x4d1, 200003, *TRACKING, cpu=2)])

    def test_mappings_are_followed_on_every_cpu(self):
        self.assertEqual(self.pretend(HYBRID, "small.only", id=ALDER_LAKE, sample=1).opens, [
            sampling(10, 0x171, 200003, cpu=2),
            *(sampling(1, 9, 1, *TRACKING, "exclude_kernel", "exclude_hv", cpu=cpu) for cpu in range(3))])

    def test_a_table_without_kinds_still_covers_every_core(self):
        self.assertEqual(self.pretend(HYBRID, "INST_RETIRED", id="GenuineIntel-6-B7").opens, [counting(4, 0xc0), counting(10, 0xc0)])
        self.assertEqual(self.pretend(HYBRID, "cycles", id="Nobody-1-1").opens, [counting(0, 4 << 32), counting(0, 10 << 32)])

    def test_a_hybrid_model_with_one_kind(self):
        self.assertEqual(self.pretend(common.sysfs({"cpu_core": (4, "0")}), "loads.all", "cycles", id=ALDER_LAKE).opens,
                         [counting(4, 0x81d0), counting(0, 0)])

    def test_big_little(self):
        machine = {**common.arm_cpuinfo(0xd03, 0xd07), **common.sysfs({"a53": (8, "0"), "a57": (9, "1")}, "0-1")}
        self.assertEqual(self.pretend(machine, "INST_RETIRED", "LD_SPEC").opens,
                         [counting(8, 8), counting(9, 8, **LEADS), counting(9, 0x70, group=1), reference(9)])

    def test_two_kinds_on_one_pmu(self):
        machine = {**common.arm_cpuinfo(0xd03, 0xd07), **common.sysfs({"armv8_pmuv3": (8, "0-1")}, "0-1")}
        self.assertEqual(self.pretend(machine, "INST_RETIRED", "cycles").opens, [counting(8, 8), counting(0, 0)])
        self.assertEqual(self.pretend(machine, "LD_SPEC").cause, "SPEC")
        self.assertIn("differs between kinds", self.pretend({**machine, **common.arm_cpuinfo(0xf01, 0xf02)}, "OWN").text)


def op_sample(ip, data, target=0):
    """As arch/x86/events/amd/ibs.c writes it, for a CPU with branch targets."""
    body = struct.pack("=QQIIQQII8Q", 100, ip, 1, 1, 5, 65536, 68, 0xff, 0, ip, data, 0, 0, 0, 0, target)
    return struct.pack("=IHH", 9, 2, 8 + len(body)) + body


@common.needs_linux
class Ibs(pretend.Test):
    def test_events_of_a_unit_share_an_open(self):
        done = self.pretend(IBS, "IBS_OP_ALL", "IBS_FETCH_ALL:65536:rand", "IBS_OP_LOAD:262144", id=LLANO, sample=1, frequency=99)
        self.assertEqual(done.opens, [sampling(12, 1 << 19, 262144, *TRACKING, sample_type=BASIC | PERIOD | RAW),
                                      sampling(11, 1 << 57, 65536, sample_type=BASIC | PERIOD | RAW)])

    def test_a_shared_period_is_below_no_events_minimum(self):
        for specs in ("OFTEN", "SELDOM"), ("SELDOM", "OFTEN"):
            self.assertEqual([attr["period"] for attr in self.pretend(IBS, *specs, id="TinyVendor-3-1", sample=1).opens], [320000])

    def test_a_frequency_that_any_event_gives_is_the_units(self):
        self.assertEqual(self.pretend(IBS, "IBS_OP_ALL", "IBS_OP_LOAD:freq=50", id=LLANO, sample=1, frequency=99).opens,
                         [sampling(12, 1 << 19, 50, *TRACKING, "freq", sample_type=BASIC | PERIOD | RAW)])

    def test_a_derived_event_keeps_the_samples_that_match(self):
        branch, taken, invalid = 1 << 37, 1 << 35, 1 << 38
        ring = op_sample(1, 0) + op_sample(2, branch | taken | 7 << 16, 0x400) + op_sample(3, branch, 0x500) \
            + op_sample(4, branch | taken | invalid)
        done = self.pretend(IBS, "IBS_OP_TAKEN_BRANCH", "IBS_OP_ALL", "IBS_OP_TAG_TO_RETIRE", id=LLANO, sample=1, ring=ring)
        self.assertEqual([row["sample"] for row in done.samples], [
            ["IBS_OP_ALL", 1, 1, 0], ["IBS_OP_TAKEN_BRANCH", 2, 1, 0x400], ["IBS_OP_ALL", 2, 1, 0x400],
            ["IBS_OP_TAG_TO_RETIRE", 2, 7, 0x400], ["IBS_OP_ALL", 3, 1, 0x500]])
        self.assertTrue(all(row["own_id"] for row in done.samples))

    def test_zen(self):
        done = self.pretend(IBS, "IBS_OP_ALL:65536", "ibs_fetch_all:65536", "fused", id=ZEN, sample=1, ring=op_sample(9, 0))
        self.assertEqual([(attr["type"], attr["config"]) for attr in done.opens], [(12, 1 << 19), (11, 0), (4, 1 << 32 | 0xd0)])
        self.assertEqual([row["sample"] for row in done.samples], [["IBS_OP_ALL", 9, 1, 0]])
        # The fallback table is a further layer, but for the names whose codes Zen has changed.
        self.assertEqual(self.pretend(IBS, "RETIRED_UOPS", id=ZEN).opens[0]["config"], 0xc1)
        self.assertEqual(self.pretend(IBS, "DATA_CACHE_MISSES", id=ZEN).cause, "SPEC")

    def test_refusals(self):
        for machine, specs, settings, cause, text in (
                (IBS, ["IBS_OP_ALL"], {"id": LLANO}, "SPEC", "only samples"),
                (IBS, ["IBS_OP_ALL"], {"id": ZEN}, "SPEC", "only samples"),
                (IBS, ["IBS_OP_ALL"], {"id": SILVERMONT, "sample": 1}, "SPEC", "unknown event"),
                (IBS, ["IBS_OP_ALL:65536", "IBS_OP_LOAD:131072"], {"id": LLANO, "sample": 1}, "SPEC", "one ibs_op unit"),
                (IBS, ["IBS_OP_ALL:freq=99", "IBS_OP_LOAD:freq=50"], {"id": LLANO, "sample": 1}, "SPEC", "one ibs_op unit"),
                (IBS, ["IBS_OP_ALL:65536", "IBS_OP_LOAD:freq=50"], {"id": LLANO, "sample": 1}, "SPEC", "one ibs_op unit"),
                (IBS, ["IBS_OP_ALL:cycles", "IBS_OP_LOAD:ops"], {"id": LLANO, "sample": 1}, "SPEC", "one ibs_op unit"),
                (PLAIN, ["IBS_OP_ALL"], {"id": LLANO, "sample": 1}, "NO_PMU", "no PMU named ibs_op"),
                (IBS, ["IBS_OP_ALL"], {"id": LLANO, "sample": 1, "kernel": errno.EACCES}, "PARANOID", "paranoid=1")):
            done = self.pretend(machine, *specs, **settings)
            self.assertEqual((done.cause, text in done.text), (cause, True), done.text)


@common.needs_linux
@common.needs_perf
class Recordings(pretend.Test):
    def perf(self, *arguments):
        return support.run("perf", *arguments, "-i", self.dir / "data").stdout.split()

    def test_names_are_resolved(self):
        for machine, specs, identity, names in (
                (PLAIN, ["PM_CYC", "pm_inst_cmpl:u"], POWER6, ["PM_CYC_GRP1", "PM_INST_CMPL_GRP1:u"]),
                (HYBRID, ["loads.all"], ALDER_LAKE, ["cpu_core/LOADS.ALL/", "cpu_atom/LOADS.ALL/"])):
            self.pretend(machine, *specs, id=identity, sample=1, data=self.dir / "data")
            self.assertEqual(self.perf("evlist"), names)

    def test_derived_events_get_their_own_samples(self):
        self.pretend(IBS, "IBS_OP_BRANCH_RETIRED", "IBS_OP_TAG_TO_RETIRE", id=LLANO, sample=1, data=self.dir / "data",
                     ring=op_sample(1, 0) + op_sample(2, 1 << 37 | 3 << 16))
        self.assertEqual(self.perf("script", "-F", "period,event,ip"),
                         ["65536", "IBS_OP_BRANCH_RETIRED:", "2", "196608", "IBS_OP_TAG_TO_RETIRE:", "2"])


@common.needs_linux
class Refusals(pretend.Test):
    def test_each_has_a_cause_and_a_remedy(self):
        for machine, spec, settings, cause, text in (
                (common.sysfs({}), "cycles", {"hardware": errno.ENOENT}, "NO_PMU", "virtual machine"),
                (common.sysfs({}), "cycles", {"kernel": errno.EACCES, "hardware": errno.ENOENT}, "NO_PMU", "cpu-clock"),
                (PLAIN, "bus-cycles", {"hardware": errno.ENOENT}, "UNSUPPORTED", "choose another event"),
                (PLAIN, "icache.misses:pp", {"sample": 1, "all": errno.EOPNOTSUPP}, "UNSUPPORTED", "fewer p's"),
                (PLAIN, "cycles", {"sample": 1, "all": errno.EOPNOTSUPP}, "UNSUPPORTED", "count it instead"),
                (PLAIN, "cycles:u", {"all": errno.EINVAL}, "UNSUPPORTED", "count both modes"),
                (common.sysfs({}, perf_event_paranoid=3), "faults", {"all": errno.EACCES}, "PARANOID", "is 3.*paranoid=2"),
                (PLAIN, "faults", {"all": errno.EPERM}, "FORBIDDEN", "CAP_PERFMON"),
                (PLAIN, "faults", {"all": errno.ENOSYS}, "FORBIDDEN", "CONFIG_PERF_EVENTS"),
                (PLAIN, "faults", {"all": errno.EACCES, "pid": 1}, "NOT_OWNER", "its owner"),
                (PLAIN, "faults", {"all": errno.ESRCH, "pid": 9}, "NO_PROCESS", "no thread 9"),
                (PLAIN, "faults", {"all": errno.EMFILE}, "TOO_MANY_FILES", "ulimit -n"),
                (PLAIN, "cycles", {"all": errno.EBUSY}, "BUSY", "other profiler"),
                (PLAIN, "faults", {"sample": 1, "most": 0}, "LOCKED_MEMORY", "ulimit -l"),
                (PLAIN, "faults", {"sample": 1, "pages": 3}, "ARGUMENT", "power of two"),
                (common.sysfs({}, perf_event_max_sample_rate=500), "cpu-clock",
                 {"sample": 1, "frequency": 501, "all": errno.EINVAL}, "FREQUENCY", "at most 500.*lower"),
                (PLAIN, "page-falts", {}, "SPEC", "did you mean page-faults"),
                (PLAIN, "icache.mises", {}, "SPEC", "icache.misses"),
                (PLAIN, "faults:\x1b[2J", {}, "SPEC", r"faults:\?\[2J")):
            done = self.pretend(machine, spec, id=SILVERMONT, **settings)
            self.assertEqual(done.cause, cause, done.text)
            self.assertRegex(done.text, text)

    def test_only_a_spec_with_no_mode_falls_back_to_user_mode(self):
        done = self.pretend(PLAIN, "cycles", id=LLANO, kernel=errno.EACCES, sample=1, chains=1)
        self.assertEqual(done.events, [{"label": "cycles:u", "pmu": "", "user_only": 1, "partial": 0}])
        self.assertLessEqual({"exclude_kernel", "exclude_hv", "exclude_callchain_kernel"}, done.opens[0]["flags"])
        for spec in ("cycles:k", "cycles:uk", "cycles:0:1", "cycles:0:1:1", "cycles:u=0"):
            self.assertEqual(self.pretend(PLAIN, spec, id=LLANO, kernel=errno.EACCES).cause, "PARANOID", spec)

    def test_default_rings_shrink_to_what_can_be_locked(self):
        page = os.sysconf("SC_PAGESIZE")
        self.assertEqual(self.pretend(PLAIN, "faults", id=LLANO, sample=1, most=3 * page).rings, [2 * page])
        self.assertEqual(self.pretend(PLAIN, "faults", id=LLANO, sample=1, most=3 * page, pages=4).cause, "LOCKED_MEMORY")

    def test_losses_and_throttling_are_counted(self):
        ring = struct.pack("=IHHQQ", 2, 0, 24, 100, 7) + struct.pack("=IHHQQQ", 5, 0, 32, 0, 100, 100) * 2
        self.assertEqual(self.pretend(PLAIN, "faults", id=LLANO, sample=1, ring=ring).totals, [0, 7, 2])
        self.assertEqual(self.pretend(PLAIN, "faults", id=LLANO, sample=1, ring=ring, read0="0,9,0").totals, [0, 9, 2])

    def test_malformed_records_give_no_samples(self):
        whole = op_sample(1, 0)
        cut = [whole[:6] + struct.pack("=H", size) + whole[8:max(size, 8)] for size in (0, 4, 8, 16, 40, 48, 56, 112)]
        for ring in (*cut, whole[:-8], whole[:8] + bytes(8) + whole[16:]):
            self.assertEqual(self.pretend(IBS, "IBS_OP_ALL", id=LLANO, sample=1, ring=ring).totals, [0, 0, 0])
