"""Strings as libpfm4's users type them, against the library itself."""

from schemes.libpfm4 import INSTALLED
from spellings import oracle
from spellings.oracle import LINUX, attr_of
from support import CORPUS, EVENTS, Test, encode, evcc_json, needs_corpus

OPROFILE = CORPUS / "oprofile-1.5"
INTEL = CORPUS / "intel-perfmon"

# libpfm4 gives these other codes on Sandy Bridge than on any other CPU.
SANDY_BRIDGE = {"BRANCH_INSTRUCTIONS_RETIRED", "MISPREDICTED_BRANCH_RETIRED", "LAST_LEVEL_CACHE_MISSES",
                "LAST_LEVEL_CACHE_REFERENCES"}


class Case(Test):
    def assert_as_libpfm4(self, tree, cpu, pmu, specs, *options):
        """Each spec, and the full string that libpfm4 prints for it."""
        answers = oracle.ask(pmu, specs)
        self.assertEqual(list(answers), list(specs))
        wanted = {text: answer.attr for spec, answer in answers.items() for text in (spec, answer.full)}
        rows = encode(tree, cpu, wanted, *options)
        self.assertEqual({spec: attr_of(row) or row for spec, row in rows.items()}, wanted)

    def assert_refused(self, tree, cpu, reasons):
        for spec, row in encode(tree, cpu, reasons).items():
            self.assertIn(reasons[spec], row.get("error", ""), spec)


class OwnFiles(Case):
    def test_generic_names(self):
        specs = [f"perf::{name}" for name in oracle.names("perf")]
        # The library also lists this machine's tracepoints, whose type is 2.
        specs = [spec for spec, answer in oracle.ask(None, specs).items() if answer.attr[0] != 2]
        self.assertGreater(len(specs), 100)
        for options in (), ("--counting",):
            self.assert_as_libpfm4(EVENTS, "i386/silvermont", None, specs, *options)

    def test_architectural_names(self):
        specs = [f"ix86arch::{name}" for name in oracle.names("ix86arch")]
        self.assert_as_libpfm4(EVENTS, "i386/silvermont", "ix86arch", specs)
        self.assert_refused(EVENTS, "i386/silvermont", {"ix86arch::icache.misses": "unknown event",
                                                        "perf::icache:misses": "unknown event"})
        self.assert_refused(EVENTS, "x86-64/hammer", {specs[0]: "which this CPU lacks"})

    def test_every_other_prefix_is_refused_as_what_it_is(self):
        reasons = {"core": "not for this CPU; i386/silvermont is slm", "uncore": "for an uncore PMU"}
        self.assert_refused(EVENTS, "i386/silvermont", {
            f"{pmu}::LLC_MISSES": reasons[kind] for pmu, kind in oracle.pmus().items()
            if kind in reasons and pmu not in ("slm", "ix86arch")})
        self.assert_refused(EVENTS, "arm/armv8-pmuv3-common", {"skl::X": "for Skylake", "zz::X": "has none"})

    def test_a_prefix_hides_the_generic_names(self):
        self.assert_refused(EVENTS, "i386/silvermont", {"slm::cycles": "unknown event", "slm::cs": "unknown event"})

    def test_a_mask_that_the_table_lacks_is_no_modifier(self):
        self.assert_refused(EVENTS, "i386/silvermont", {
            "uops_retired:ANY": "no mask", "uops_retired:any": "no mask", "slm::icache.misses:EDGE": "no mask",
            "slm::uops_retired": "default mask"})
        self.assert_refused(EVENTS, "i386/silvermont", {"uops_retired:DS": "no mask"})

    def test_a_number_that_libpfm4_reads_as_octal(self):
        self.assert_refused(EVENTS, "i386/silvermont", {"slm::icache:misses:c=010": "octal"})

    def test_zeros(self):
        zeros = "CPU_CYCLES:e=0:i=0:c=0:t=0:intx=0:precise=0:mg=0:mh=1"
        rows = encode(EVENTS, "arm/armv8-ca53", ["CPU_CYCLES", zeros], "--counting")
        self.assertEqual(attr_of(rows[zeros]), attr_of(rows["CPU_CYCLES"]))
        self.assert_refused(EVENTS, "arm/armv8-ca53", {
            "CPU_CYCLES:t=1": "no such modifier", "CPU_CYCLES:mh=0": "needs mg=1", "CPU_CYCLES:g=1": "mg=1",
            "CPU_CYCLES:mg=0:G": "both as 0 and as 1", "CPU_CYCLES:hw_smpl=1": "only as =0"})


@needs_corpus
class Corpus(Case):
    def test_prefix_in_every_format(self):
        for tree, cpu in (OPROFILE, "i386/skylake"), (LINUX, "x86/skylake"), (INTEL, "intel/skylake"):
            self.assert_as_libpfm4(tree, cpu, "skl", ["skl::INST_RETIRED:ANY_P", "SKL::inst_retired.any_p:u",
                                                      "skl::UNHALTED_REFERENCE_CYCLES"])
        self.assert_as_libpfm4(OPROFILE, "i386/haswell", "hsw", ["hsw::INST_RETIRED:ANY_P"])
        self.assert_as_libpfm4(EVENTS, "i386/silvermont", "slm", ["slm::INST_RETIRED:ANY_P"])

    def test_other_architectures(self):
        for tree, cpu, spec, config in ((LINUX, "arm64/arm/neoverse-n1", "arm_n1::INST_RETIRED", 8),
                                        (CORPUS / "arm-data", "arm/neoverse-n1", "arm_n1::INST_RETIRED", 8),
                                        (LINUX, "powerpc/power9", "power9::PM_LD_MISS_L1", 0x3e054),
                                        (LINUX, "x86/amdzen4", "amd64_fam19h_zen4::ex_ret_instr", 0xc0)):
            self.assertEqual(attr_of(encode(tree, cpu, [spec])[spec])[1], config, spec)

    def test_prefix_chooses_a_kind_of_core(self):
        wanted = {"adl_glc::INST_RETIRED:ANY_P": "cpu_core", "adl_grt::INST_RETIRED:ANY_P": "cpu_atom"}
        rows = encode(LINUX, "x86/alderlake", wanted)
        self.assertEqual({spec: row.get("pmu") for spec, row in rows.items()}, wanted)
        self.assert_refused(LINUX, "x86/alderlake", {"skl::INST_RETIRED:ANY_P": "for Skylake"})

    def test_modifiers(self):
        specs = ["MEM_TRANS_RETIRED:LOAD_LATENCY", "MEM_TRANS_RETIRED:LOAD_LATENCY:ldlat=3",
                 "MEM_TRANS_RETIRED.LOAD_LATENCY:ldlat=100", "MEM_TRANS_RETIRED:ldlat=7:LOAD_LATENCY",
                 "FRONTEND_RETIRED:IDQ_4_BUBBLES:fe_thres=8", "FRONTEND_RETIRED:IDQ_1_BUBBLE",
                 "FRONTEND_RETIRED:IDQ_2_BUBBLES:fe_thres=4095", "FRONTEND_RETIRED:DSB_MISS",
                 "INST_RETIRED:ANY_P:intx:intxcp", "INST_RETIRED:ANY_P:c=2:i:e:k"]
        self.assert_as_libpfm4(LINUX, "x86/skylake", "skl", [*specs, "INST_RETIRED:ANY_P:t"])
        self.assert_as_libpfm4(LINUX, "x86/icelake", "icl", [*specs, "FRONTEND_RETIRED:LATENCY_GE_8:fe_thres=8"])
        self.assert_as_libpfm4(LINUX, "x86/nehalemep", "nhm", ["MEM_INST_RETIRED:LATENCY_ABOVE_THRESHOLD:ldlat=9"])
        bare = "MEM_TRANS_RETIRED:ldlat=9"
        self.assertEqual(attr_of(encode(LINUX, "x86/sapphirerapids", [bare])[bare])[1:3], (0x1cd, 9))

    def test_thresholds_that_are_refused(self):
        self.assert_refused(LINUX, "x86/skylake", {
            "MEM_TRANS_RETIRED.LOAD_LATENCY_GT_4:ldlat=8": "contradicts",
            "MEM_TRANS_RETIRED:LOAD_LATENCY:LOAD_LATENCY_GT_128": "cannot be added",
            "MEM_TRANS_RETIRED:LOAD_LATENCY:ldlat=65536": "at most",
            "FRONTEND_RETIRED.LATENCY_GE_4:fe_thres=8": "contradicts",
            "FRONTEND_RETIRED:IDQ_4_BUBBLES:IDQ_2_BUBBLES": "cannot be added",
            "FRONTEND_RETIRED:IDQ_4_BUBBLES:fe_thres=4096": "from 1 to 4095",
            "FRONTEND_RETIRED:IDQ_4_BUBBLES:ldlat=3": "contradicts",
            "FRONTEND_RETIRED:DSB_MISS:fe_thres=8": "only for bubbles",
            "FRONTEND_RETIRED:fe_thres=8": "only for bubbles", "INST_RETIRED:LOAD_LATENCY": "no mask"})

    def test_whole_lists(self):
        """A string that evcc takes has libpfm4's encoding, or is the very name of an entry in the files."""
        for tree, cpu, pmu in [*((LINUX, f"x86/{cpu}", pmu) for cpu, pmu in oracle.PMUS.items()),
                               *((OPROFILE, cpu, pmu) for cpu, pmu in INSTALLED.items() if pmu != "netburst")]:
            answers = oracle.ask(pmu, [f"{pmu}::{name}" for name in oracle.names(pmu)])
            listed = {row["name"].upper() for row in evcc_json("list", tree, "--cpu", cpu)}
            listed |= SANDY_BRIDGE if pmu.startswith("snb") else set()
            for spec, row in encode(tree, cpu, answers).items():
                self.assertNotIn("for this CPU", row.get("error", ""), cpu)
                if attr_of(row) and attr_of(row) != answers[spec].attr:
                    self.assertIn(spec.split("::")[1].replace(":", ".").upper(), listed, cpu)
