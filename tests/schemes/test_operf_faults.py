"""Where operf encodes wrongly, and where OProfile 1.5's files are faulty."""

from schemes.corpus import NEW, OLD, cpus_of, encode_names
from support import Test, encode, evcc_json, needs_corpus


def one(cpu, spec, *options):
    return encode(NEW, cpu, [spec], *options)[spec]


def with_code(cpu, code):
    return next(row for row in encode_names(NEW, cpu).values() if row.get("code") == hex(code))


@needs_corpus
class Encodings(Test):
    def expect(self, cpu, configs):
        rows = encode(NEW, cpu, configs)
        self.assertEqual({spec: row.get("config", row) for spec, row in rows.items()},
                         {spec: hex(config) for spec, config in configs.items()})

    def expect_withheld(self, cpu, spec):
        self.assertIn("withheld", one(cpu, spec).get("error", ""))

    def test_amd_codes_above_0xff_go_to_bit_32(self):
        self.assertEqual(int(with_code("x86-64/family10", 0x4ed)["config"], 16) & ~0xff00, 0x4000000ed)

    def test_mips_odd_counters(self):
        self.expect("mips/24K", {"BRANCH_INSNS": 0x02, "MISPREDICTED_BRANCH_INSNS": 0x82})

    def test_a_numeric_mask_or_default_keeps_its_flags(self):
        self.expect("i386/skylake", dict.fromkeys(
            ["machine_clears", "machine_clears:count", "machine_clears:200000:1"], 0x10401c3))

    def test_core_2_code_with_flags_inside_is_not_cut(self):
        self.expect_withheld("i386/core_2", "RS_UOPS_DISPATCHED_NONE")

    def test_atom_mask_0x180_is_not_cut(self):
        self.expect_withheld("i386/atom", "L2_DBUS_BUSY:6000:0x180")
        self.expect("i386/atom", {"L2_DBUS_BUSY:6000:0x80": 0x8022})

    def test_skylake_fixed_counters(self):
        self.expect("i386/skylake", {"cpu_clk_unhalted.ref_tsc": 0x300, "cpu_clk_unhalted.thread_any": 0x20003c,
                                     "cpu_clk_unhalted.thread": 0x3c, "inst_retired.any": 0xc0})

    def test_cmask_is_hex(self):
        for cpu in "i386/sandybridge", "i386/ivybridge":
            self.expect(cpu, {"uops_retired:total_cycles": 0x108001c2})

    def test_scorpion_has_configs_for_common_events_only(self):
        self.expect("arm/armv7-scorpion", {"INST_RETIRED": 0x08, "CPU_CYCLES": 0xff})
        self.assertNotIn("config", one("arm/armv7-scorpion", "ICACHE_MISS"))

    def test_7450_names_the_counter(self):
        self.expect("ppc/7450", {"DTLB_MISSES": 0x312, "MISPREDICTED_BRANCHES": 0x41c, "CYCLES": 0x101})
        # On the second counter, Linux has select 0x17 as data cache misses.
        self.assertEqual(one("ppc/7450", "UNRESOLVED_BRANCHES")["counters"], "0x1")

    def test_power8_mask_spelled_out(self):
        self.expect("ppc64/power8", dict.fromkeys(
            ["PM_L1MISS_LAT_EXC_32", "PM_L1MISS_LAT_EXC_32:10000:0x67"], 0x67200201e6))

    def test_pentium_4_takes_several_mask_bits(self):
        for cpu in "i386/p4", "i386/p4-ht":
            self.expect(cpu, {"GLOBAL_POWER_EVENTS": 24 << 57 | 1 << 41 | 0x30000,
                              "BRANCH_RETIRED": 41 << 57 | 0xc << 41 | 0x30000,
                              "RETIRED_BRANCH_TYPE:6000:0x1e": 28 << 57 | 0x1e << 41 | 0x30000})
            self.assertNotIn("config", one(cpu, "RETIRED_BRANCH_TYPE:6000:0x1f"))

    def test_a_power_edge_count_leaves_later_events_alone(self):
        self.expect("ppc64/power7", {"PM_CMPLU_STALL_EDGE_COUNT": 0x4000b, "PM_CMPLU_STALL": 0x4000a})

    def test_user_mode_is_left_out_by_the_kernel(self):
        row = one("i386/core_2", "CPU_CLK_UNHALTED:100000:0:1:0")
        self.assertEqual((row["exclude_kernel"], row["exclude_user"]), (False, True))

    def test_off_core_events_need_a_filter(self):
        for cpu, code in ("i386/westmere", 0xb7), ("i386/westmere", 0xbb), ("i386/nehalem", 0xb7):
            row = with_code(cpu, code)
            self.assertIn(":config1=", row["no_config"])
            self.assertEqual(one(cpu, row["spec"] + ":config1=0x4033")["config1"], "0x4033")

    def test_pebs_is_no_register_bit(self):
        rows = [row for row in encode_names(NEW, "i386/silvermont").values() if row.get("precise")]
        self.assertTrue(rows)
        for row in rows:
            self.assertEqual(int(row["registers"]["perfevtsel"], 16), int(row["config"], 16) | 0x530000)
            self.assertFalse(int(row["config"], 16) & (1 << 19 | 1 << 22))

    def test_power9_own_line_beats_the_included_one(self):
        self.expect("ppc64/power9", {"PM_ST_FIN": 0x20016})

    def test_one_name_with_two_codes_is_withheld(self):
        for cpu, count in ("ppc/e6500", 1), ("mips/sb1", 2):
            errors = [row["error"] for row in encode_names(NEW, cpu).values() if "error" in row]
            self.assertEqual(["conflicting-name" in error for error in errors], [True] * count)

    def test_a_mask_name_defined_twice_is_withheld(self):
        self.expect_withheld("i386/skylake", "br_inst_retired.all_branches_pebs")

    def test_warnings_withhold_nothing(self):
        self.expect("arm/armv7-ca15", {"L2D_CACHE_ST": 0x52})
        self.expect("arm/xscale1", {"DCACHE_FULL_STALL_CNT": 0x09})
        self.expect("i386/haswell", {"uops_retired.core_stall_cycles": 0x18001c2})

    def test_74k_is_allocated_by_the_code(self):
        rows = encode_names(NEW, "mips/74K").values()
        self.assertEqual({row["counters"] for row in rows if int(row["code"], 16) & 0x400}, {"0xa"})
        names = [with_code("mips/74K", code)["spec"] for code in (0x44c, 0x44b, 0x2)]
        self.assertEqual([row["counter"] for row in evcc_json("encode", NEW, "--cpu", "mips/74K", "--allocate", *names)],
                         [1, 3, 0])

    def test_the_old_alpha_numbering_gets_no_config(self):
        self.expect("alpha/ev67", {"CYCLES": 1, "INSTRUCTIONS": 2, "BCACHE_MISS": 3, "MBOX_REPLAY": 4})
        self.assertFalse([row for row in encode_names(OLD, "alpha/ev67").values() if "config" in row])

    def test_power5_and_970_have_registers_but_no_config(self):
        for cpu in (cpu for cpu in cpus_of(NEW) if cpu.startswith(("ppc64/power5", "ppc64/970"))):
            for row in encode_names(NEW, cpu).values():
                self.assertTrue("config" not in row and "mmcr1" in row["registers"], row)
