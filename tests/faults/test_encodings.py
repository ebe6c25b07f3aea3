"""Encodings that matched their files and would have counted something else. Paths are in Linux 6.12."""

import json

from support import CORPUS, SHARED, ZERO_MASK, Test, encode, evcc, evcc_json, event, needs_corpus

LINUX = CORPUS / "linux-6.12"
ZEN = [{"EventName": "flops", "EventCode": "0x03", "UMask": "0xff"},
       *({"EventName": f"other{n}", "EventCode": hex(0xc0 + n)} for n in range(5))]


def intel(name, code, mask, msr="0", value="0", **more):
    return {"EventName": name, "EventCode": code, "UMask": mask, "MSRIndex": msr, "MSRValue": value,
            "Counter": "0,1,2,3", "SampleAfterValue": "100003", **more}


class Encodings(Test):
    def vendor(self, directory, events, machine=""):
        architecture, model = directory.split("/")
        files = {f"{directory}/events.json": json.dumps([{"BriefDescription": "An event", **each} for each in events])}
        if machine:
            files[f"{architecture}/mapfile.csv"] = f"Family-model,Version,Filename,EventType\n{machine},v1,{model},core\n"
        return self.tree(files)

    def one(self, tree, spec, *options):
        return encode(tree, None, [spec], *options)[spec]

    def s390(self):
        return self.vendor("s390/cf_z14", [{"EventName": name, "EventCode": str(code), "Unit": "CPU-M-CF"} for name, code in
                                           (("CPU_CYCLES", 0), ("INSTRUCTIONS", 1), ("L1I_DIR_WRITES", 2))], "^IBM.390[67].*$")

    def test_row_03_s390_counters_go_by_their_pmu(self):
        """arch/s390/kernel/perf_cpum_cf.c: cpumf_pmu_event_type lets four counters leave out the kernel."""
        tree = self.s390()
        for spec, config in ("L1I_DIR_WRITES", "0x2"), ("instructions:u", "0x1"), ("r40", "0x40"):
            row = self.one(tree, spec, "--counting")
            self.assertEqual((row.get("pmu"), row.get("type"), row.get("config")), ("cpum_cf", None, config), spec)
        self.assertIn("all modes", self.one(tree, "L1I_DIR_WRITES:u", "--counting")["error"])
        self.assertIn("kernel mode alone", self.one(tree, "INSTRUCTIONS:k", "--counting")["error"])
        self.assertEqual(evcc("decode", tree, "0x2").stdout, "L1I_DIR_WRITES\n")

    def test_row_17_s390_samples_only_cycles(self):
        """arch/s390/kernel/perf_cpum_sf.c: cpumsf_pmu_event_init."""
        tree = self.s390()
        for spec in "L1I_DIR_WRITES", "INSTRUCTIONS", "r2":
            self.assertIn("only be counted", self.one(tree, spec)["error"])
        self.assertEqual([(row["type"], row["config"]) for row in encode(tree, None, ["CPU_CYCLES", "rb0000"]).values()],
                         [(0, "0x0"), (4, "0xb0000")])
        oprofile = self.tree({"s390/z13/events": event("INSTRUCTIONS", 1, counters="0"), "s390/z13/unit_masks": ZERO_MASK}, "o")
        self.assertIn("only be counted", self.one(oprofile, "INSTRUCTIONS")["no_config"])

    def test_row_04_skymont_fixed_counters(self):
        """arch/x86/events/intel/core.c: intel_skt_event_constraints."""
        tree = self.vendor("x86/small", [intel(f"TOP.N{n}", "0x00", hex(n + 1), Counter=f"Fixed counter {n}") for n in (3, 4, 5, 6)])
        rows = encode(tree, None, [f"TOP.N{n}" for n in (3, 4, 5, 6)]).values()
        self.assertEqual([(row["config"], row["counter"]) for row in rows], [("0x400", 35), ("0x73", 36), ("0x19c", 37), ("0x2c2", 38)])

    def test_row_05_load_latency_is_precise(self):
        """arch/x86/events/intel/ds.c: intel_pmu_pebs_enable turns the threshold on for precise events alone."""
        vendor = self.vendor("x86/big", [intel("LATENCY.GT_4", "0xcd", "0x1", "0x3F6", "0x4"), intel("LATENCY.GT_0", "0xcd", "0x1", "0x3F6")])
        oprofile = self.tree({"i386/haswell/events": event("LATENCY", 0xcd, "one"),
                              "i386/haswell/unit_masks": "name:one type:mandatory default:0x1\n\t0x1 One\n"}, "o")
        for tree, spec in (vendor, "LATENCY.GT_4"), (vendor, "LATENCY.GT_0"), (oprofile, "LATENCY:config1=4"):
            self.assertEqual(self.one(tree, spec)["precise"], 2, spec)
            self.assertIn("precise sampling", self.one(tree, spec, "--counting")["error"])

    def test_precise_stores_are_only_sampled(self):
        """arch/x86/events/intel/ds.c: intel_pmu_pebs_enable turns them on for precise events alone."""
        vendor = self.vendor("x86/big", [intel("STORE", "0xcd", "0x2", Counter="3"), intel("FPDIV", "0xcd", "0x2", Counter="0,1,2,3")])
        oprofile = self.tree({"i386/sandybridge/events": "event:0xcd counters:3 um:two minimum:500 name:STORE : Stores\n",
                              "i386/sandybridge/unit_masks": "name:two type:mandatory default:0x2\n\t0x2 Two\n"}, "o")
        for tree in vendor, oprofile:
            self.assertEqual(self.one(tree, "STORE")["precise"], 2)
            self.assertNotIn("pebs_ld_lat", self.one(tree, "STORE")["registers"])
            self.assertIn("precise sampling", self.one(tree, "STORE", "--counting")["error"])
        self.assertNotIn("error", self.one(vendor, "FPDIV", "--counting"))

    def offcore(self):
        return self.vendor("x86/big", [
            intel("OFFCORE_RESPONSE", "0xB7, 0xBB", "0x1"), intel("OCR.ANY", "0x2A,0x2B", "0x1", "0x1a6,0x1a7", "0x10001"),
            intel("OCR.RFO", "0x2A,0x2B", "0x1", "0x1a6,0x1a7", "0x10002"), intel("BARE", "0x2A", "0x1"),
            intel("EXE.AMX_BUSY", "0xb7", "0x2")])

    def test_row_06_bare_offcore_needs_and_takes_a_filter(self):
        tree = self.offcore()
        for name in "OFFCORE_RESPONSE", "BARE":
            self.assertIn(":config1=N", self.one(tree, name)["no_config"])
        for name, config in ("OFFCORE_RESPONSE", "0x1b7"), ("OCR", "0x12a"):
            row = self.one(tree, name + ":config1=0x10004")
            self.assertEqual((row["config"], row["config1"]), (config, "0x10004"))
        self.assertIn("no default mask", self.one(tree, "OCR")["error"])
        self.assertIn("no default mask", self.one(tree, "EXE:config1=1")["error"])

    def test_row_17_config1_needs_a_register(self):
        """arch/x86/events/core.c: x86_pmu_extra_regs reads config1 for the listed events alone."""
        tree = self.offcore()
        self.assertIn("no register for config1", self.one(tree, "EXE.AMX_BUSY:config1=1")["error"])
        self.assertEqual(self.one(tree, "r1b7:config1=1")["config1"], "0x1")

    def test_row_07_the_second_offcore_register_of_an_atom(self):
        """arch/x86/events/intel/core.c: intel_knl_extra_regs."""
        tree = self.vendor("x86/phi", [intel("OFFCORE_RESPONSE.WRITES", "0xB7", "0x1", "0x1a7", "0x10100"),
                                       intel("OFFCORE_RESPONSE.READS", "0xB7", "0x1", "0x1a6,0x1a7", "0x10001")])
        rows = encode(tree, None, ["OFFCORE_RESPONSE.WRITES", "OFFCORE_RESPONSE.READS"]).values()
        self.assertEqual([(row["config"], list(row["registers"])[1]) for row in rows], [("0x2b7", "offcore_rsp_1"), ("0x1b7", "offcore_rsp_0")])

    def test_row_10_zen_flops_take_a_pair(self):
        """arch/x86/events/amd/core.c: amd_is_pair_event_code, and AMD_MERGE_EVENT_ENABLE."""
        tree = self.vendor("x86/amdzen2", ZEN)
        for specs, counters in ((["other0", "flops"], [0, 2]), (["flops", "other0"], [0, 2]),
                                (["other0", "r803", "other1", "flops"], [0, 2, 1, 4])):
            self.assertEqual([row["counter"] for row in evcc_json("encode", tree, "--allocate", *specs)], counters)
        self.assertIn("same counters", evcc("encode", tree, "--allocate", *(each["EventName"] for each in ZEN), status=1).stderr)
        self.assertEqual(self.one(tree, "flops")["registers"]["next_perfevtsel"], "0xf004000ff")
        evcc(tree, "--constants", "--name", "Z", "-o", self.dir / "z.h")
        self.assertIn("#define Z_flops_COUNTERS 0x15ULL\n", (self.dir / "z.h").read_text())

    def test_row_10_older_families_have_no_pairs(self):
        for family, counters in ("0x10", "0xf"), ("0x19", "0x5"):
            tree = self.tree({"a/b/cpu": f"scheme: amd\ncounters: 4\nmatch: x86 AuthenticAMD family={family}\n",
                              "a/b/events": event("FLOPS", 3, counters="0,1,2,3"), "a/b/unit_masks": ZERO_MASK})
            self.assertEqual(self.one(tree, "FLOPS")["counters"], counters)

    def test_row_18_power_keeps_the_included_twin(self):
        """arch/powerpc/perf/power9-pmu.c: power9_event_alternatives pairs 0x400fa with 0x500fa."""
        tree = self.tree({
            "ppc64/power9/events": "include:ppc64/base\n" + event("WORK", 0x400fa, counters="3") + event("JUMPS", 0x4d05e, counters="3")
                                   + event("STORES", 0x301e2, counters="2") + event("OTHER", 0x30002, counters="2"),
            "ppc64/base/events": event("WORK", 0x500fa, counters="4") + event("STORES", 0x10134, counters="0"),
            "ppc64/power9/unit_masks": ZERO_MASK, "ppc64/base/unit_masks": ZERO_MASK})
        chosen = ["encode", tree, "--cpu", "ppc64/power9", "--allocate"]
        self.assertEqual([(row["counter"], row["config"]) for row in evcc_json(*chosen, "JUMPS", "WORK")], [(3, "0x4d05e"), (4, "0x500fa")])
        self.assertEqual(evcc_json(*chosen, "WORK")[0]["config"], "0x400fa")
        self.assertIn("same counters", evcc(*chosen, "STORES", "OTHER", status=1).stderr)

    @needs_corpus
    def test_row_18_on_the_published_files(self):
        for tree, specs in ((CORPUS / "oprofile-1.5", ["PM_BR_CMPL", "PM_RUN_INST_CMPL"]), (SHARED / "cases/power-alt", ["JUMPS_DONE", "WORK_DONE"])):
            self.assertEqual([row["counter"] for row in evcc_json("encode", tree, "--cpu", "ppc64/power9", "--allocate", *specs)], [3, 4])

    @needs_corpus
    def test_row_06_every_offcore_prefix_takes_a_filter(self):
        tried = 0
        for cpu in (row["cpu"] for row in evcc_json("list", LINUX) if row["cpu"].startswith("x86/")):
            names = [row["name"] for row in evcc_json("list", LINUX / "/".join(cpu.split("/")[:2]), "--cpu", cpu, "O*")]
            specs = {name.split(".")[0] + ":config1=0x10001" for name in names} & {"OCR:config1=0x10001", "OFFCORE_RESPONSE:config1=0x10001"}
            for row in encode(LINUX, cpu, specs).values() if specs else ():
                self.assertIn((row.get("config"), row.get("config1")), [("0x1b7", "0x10001"), ("0x12a", "0x10001")], (cpu, row))
                tried += 1
        self.assertGreater(tried, 30)
