"""Groups in braces, the slots leader, layers of names, and labels, on the made-up machines."""

from machine import simulated
from support import CORPUS, needs_corpus

tearDownModule = simulated.remove_programs


@needs_corpus
class Groups(simulated.Machine):
    def groups(self, spec):
        """The sets of configs that were opened together on CPU 0, each with its leader first."""
        groups = {}
        for one in self.stat("-C", "0", "-e", spec)[1]:
            groups.setdefault(one["group"], []).append(f"{one['config']}:{one['modes']}")
        return sorted(" ".join(group) for group in groups.values())

    def test_slots_is_added_or_moved_to_the_front(self):
        for spec, expected in {
                "topdown-retiring,topdown-bad-spec": ["0x400:0 0x8000:0 0x8100:0"],
                "topdown-retiring,slots": ["0x400:0 0x8000:0"],
                "topdown-retiring,TOPDOWN.SLOTS": ["0x400:0 0x8000:0"],
                "{cycles,topdown-retiring}:u": ["0x400:2 0x3c:2 0x8000:2"],
                "{r8000,slots}": ["0x400:0 0x8000:0"],
                "slots,topdown-retiring:u": ["0x400:0", "0x400:2 0x8000:2"],
                "topdown-retiring,topdown-retiring": ["0x400:0 0x8000:0"] * 2}.items():
            self.assertEqual(self.groups(spec), expected, spec)
        self.assertEqual(len(self.stat("-e", "topdown-retiring")[0]), 1)
        self.assertIn("modes of slots", self.refusal("-e", "{slots,topdown-retiring:u}"))
        self.change({"cpu/events/slots": None, "cpu/events/topdown-retiring": None})
        self.assertIn("no topdown-retiring", self.refusal("-e", "topdown-retiring"))

    def test_a_share_that_the_driver_lacks(self):
        self.machine = "icelake"
        self.assertIn("no topdown-heavy-ops", self.refusal("-e", "topdown-heavy-ops"))

    def test_slots_does_not_sample_for_its_shares(self):
        plan = self.plan("-e", "{slots,cycles/period=10000/,topdown-retiring,instructions}:S", command="record")
        self.assertEqual([event.get("period", event.get("freq")) for event in plan], [None, 10000, None, None])
        for spec in "topdown-retiring", "{slots,topdown-retiring}:S", "{cycles,topdown-retiring}":
            self.assertIn("cannot be sampled", self.evprof("record", "--dry-run", "-e", spec, status=1).stderr)

    def test_a_type_chooses_a_kind_of_core(self):
        self.machine = "alderlake"
        self.assertEqual([(event["name"], event["pmu"], event["config"]) for event in self.plan("-e", "0:0xa00000001,4:0x3c")],
                         [("0:0xa00000001", "cpu_atom", "0xa00000001"), ("4:0x3c", "cpu_core", "0x3c")])

    def test_braces_give_a_group_on_each_box_and_kind(self):
        self.assertEqual(self.groups("{UNC_M_CAS_COUNT.RD,cycles,UNC_M_CAS_COUNT.WR}"), ["0x3c:0"] + ["0xcf05:0 0xf005:0"] * 2)
        self.machine = "alderlake"
        self.assertEqual([(event["pmu"], event["group"]) for event in self.plan("-e", "{cycles,instructions,faults}")],
                         [("cpu_core", 0), ("cpu_atom", 1), ("cpu_core", 0), ("cpu_atom", 1), ("", 4)])

    def test_only_a_weak_group_is_broken_up(self):
        group = "{" + ",".join(f"r{code:x}" for code in range(0xb0, 0xb9)) + "}"
        self.assertRegex(self.refusal("-e", group, scarce=True), "(?s)rb8.*one group with rb0.*:W")
        self.assertEqual(len(self.stat("-e", group + ":W", scarce=True)[0]), 9)

    def test_faults_in_braces(self):
        for spec, words in {"{cycles": "closing brace", "cycles}": "no group", "{cycles,{a}}": "another",
                            "{cycles}{cs}": "comma", "{cycles}:x": "'x'", "{cycles:ppp}:p": "three p"}.items():
            self.assertIn(words, self.refusal("-e", spec), spec)

    def test_duration_time(self):
        (total,), opened = self.stat("-e", "duration_time")
        self.assertEqual((total["count"], total["unit"], opened), (10 ** 9, "ns", []))

    def test_labels(self):
        labels = {"cycles:Gu": "cycles:uG", "cpu/event=0x3c,any=0/k": "cpu/event=0x3c,any=0/k", "cycles/name='a,b'/u": "a,b",
                  "{msr/tsc/}": "msr/tsc/", "unc_m_cas_count.rd": "UNC_M_CAS_COUNT.RD", "l1d-miss": "L1-dcache-load-misses",
                  "cpu/uops_issued.any,cmask=2/u": "UOPS_ISSUED.ANY:cmask=2:u", "{cpu/config=1/}:u": "cpu/config=1/u", "1:0x50": "1:0x50",
                  "UOPS_RETIRED.STALLS/cmask=2/u": "UOPS_RETIRED.STALLS/cmask=2/u", "cycles/cmask=1/": "cycles/cmask=1/"}
        self.assertEqual({spec: self.plan("-e", spec)[0]["name"] for spec in labels}, labels)
        self.machine = "alderlake"
        self.assertEqual(self.plan("-e", "cpu_atom/cycles/u")[0]["name"], "cpu_atom/cycles/u")

    def test_arms_own_terms(self):
        self.machine = "neoverse-n1"
        for spec, words in {"armv8_pmuv3_0/event=0x11,long/": ("0x11", "0x1"), "armv8_pmuv3/long,cpu_cycles/": ("0x11", "0x1"),
                            "cycles/long/": ("0x0", "0x1"), "inst_retired/threshold=2/": ("0x8", "0x40"),
                            "armv8_*/ttbr_write_retired/": ("0x1c", "0x0")}.items():
            event, = self.plan("-e", spec)
            self.assertEqual((event["config"], event["config1"]), words, spec)

    def test_the_pmu_of_another_arm_core_in_any_case(self):
        self.machine = "neoverse-n1"
        for pmu in "armv8_cortex_a53", "ARMv8_Cortex_A53":
            self.assertIn("no such PMU", self.refusal("-e", f"{pmu}/inst_retired/"))

    def test_a_period_is_added_as_a_term_that_nobody_typed(self):
        """Only a sanitizer is sure to see a read past that term's text."""
        for spec in "spr::INST_RETIRED:ANY_P", "msr/tsc/":
            event, = self.plan("-c", "200003", "-e", spec, command="record")
            self.assertEqual(event["period"], 200003, spec)


@needs_corpus
class Layers(simulated.Machine):
    machine = "skylake"
    inputs = (CORPUS / "linux-6.12/x86", CORPUS / "oprofile-1.5")

    def test_every_source_names_events_in_one_program(self):
        names = {"MEM_LOAD_RETIRED.L3_MISS": "0x20d1", "LLC_REFS": "0x4f2e", "instructions": "0x1",
                 "UNHALTED_CORE_CYCLES": "0x3c", "cycles-t": "0x10000003c", "cycles/cmask=1/": "0x100003c", "tsc": "0x0"}
        for name, config in names.items():
            event, = self.plan("-e", name)
            self.assertEqual(event["config"], config, name)

    def test_libpfm4s_strings(self):
        names = {"skl::INST_RETIRED:ANY_P:u=1:k=0:t=1": ("0x2000c0", "INST_RETIRED.ANY_P:t:u"), "perf::PERF_COUNT_SW_CPU_CLOCK": ("0x0", "cpu-clock"),
                 "skl::UNHALTED_REFERENCE_CYCLES": ("0x300", "CPU_CLK_UNHALTED.REF_TSC"),
                 "FP_ARITH_INST_RETIRED:SCALAR_DOUBLE:SCALAR_SINGLE:u": ("0x3c7", "FP_ARITH_INST_RETIRED:SCALAR_DOUBLE:SCALAR_SINGLE:u")}
        self.assertEqual({name: (event["config"], event["name"]) for name in names for event in self.plan("-e", name)}, names)
        self.assertIn("libpfm4's name for this CPU", self.refusal("-e", "hsw::INST_RETIRED:ANY_P"))

    def test_a_cpu_with_no_table_has_terms_and_aliases(self):
        self.inputs = (CORPUS / "linux-6.12/arm64",)
        self.assertEqual([event["config"] for event in self.plan("-e", "cpu/event=0xd1,umask=0x20,inv/,cycles-t,cpu/cycles/")],
                         ["0x8020d1", "0x10000003c", "0x0"])
