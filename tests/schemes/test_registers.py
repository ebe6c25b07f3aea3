"""Each scheme's registers and refusals. The values are worked out from Linux's drivers."""

import shlex

from support import CC, EVENTS, INCLUDE, TOP, ZERO_MASK, Test, encode, evcc, evcc_json, event, run

MASKS = ZERO_MASK + "name:one type:mandatory default:0x1\n\t0x1 One\nname:start type:mandatory default:0x67\n\t0x67 A\n"

# The descriptor, the event, the end of the spec; then the config and the registers.
CASES = [
    ("intel", event("E", 0x3c), "", 0x3c, {"perfevtsel": 0x53003c}),
    ("intel", event("E", 0xc2, "one"), ":u:cmask=2:inv:edge", 0x28401c2, {"perfevtsel": 0x2d501c2}),
    ("intel", event("E", 0xb7, "one"), ":config1=5", 0x1b7, {"perfevtsel": 0x5301b7, "offcore_rsp_0": 5}),
    ("intel", event("E", 0xbb, "one"), ":config1=5", 0x1bb, {"perfevtsel": 0x5301bb, "offcore_rsp_1": 5}),
    ("intel", event("E", 0xcd, "one"), ":config1=4", 0x1cd, {"perfevtsel": 0x5301cd, "pebs_ld_lat": 4}),
    ("intel\nfixed: E 2", event("E", 0), ":u", 0x300, {"fixed_ctr_ctrl": 0xa00}),
    ("intel\nfixed: E 0", event("E", 0, "one"), ":cmask=1", 0x10000c0, {"perfevtsel": 0x15300c0}),
    ("intel\nfixed: E 1", event("E", 0), ":t", 0x20003c, {"fixed_ctr_ctrl": 0xf0}),
    ("pentium4", event("global_power_events", 1, "one"), ":u", 0x3000020000030000,
     {"escr": 0x26000204, "cccr": 0x403d000}),
    ("pentium4", event("GLOBAL_POWER", 1), "", None, {}),
    ("amd", event("E", 0x1d8, "one"), ":k", 0x1000001d8, {"perfevtsel": 0x1005201d8}),
    ("amd", event("E", 0x76), ":pp", 0x76, {"perfevtsel": 0x530076}),
    ("armv6", event("E", 7, counters="0"), "", 7, {"pmcr": 0x700011}),
    ("armv6", event("E", 7, counters="1"), "", 7, {"pmcr": 0x7021}),
    ("armv6", event("E", 0xff, counters="2"), "", 0xff, {"pmcr": 0x41}),
    ("xscale\ncounters: 3", event("E", 7, counters="2"), "", 7, {"pmnc": 0x700021}),
    ("xscale\ncounters: 3", event("E", 0xfe, counters="0"), "", 0xfe, {"pmnc": 0x41}),
    ("xscale\ncounters: 5", event("E", 7, counters="4"), "", 7, {"evtsel": 0x7000000, "inten": 0x10}),
    ("armv7", event("E", 0xff, counters="0"), ":u", 0xff, {"pmccfiltr": 0x80000000}),
    ("armv8", event("E", 0x4005), ":k", 0x4005, {"pmevtyper": 0x40004005}),
    ("armv8", event("E", 0xff), "", 0xff, {"pmevtyper": 0xff}),
    ("mips", event("E", 0x402), ":u", 0x82, {"perfctl": 0x58}),
    ("mips", event("E", 0x82), "", None, {}),
    ("mips-plain", event("E", 2), ":k", None, {"perfctl": 0x53}),
    ("e500", event("E", 0x1ff), ":u", 0x1ff, {"pmlca": 0x45ff0000}),
    ("ppc7450", event("E", 0x12, counters="2"), "", 0x312, {"mmcr1": 0x90000000, "mmcr0_control": 0x6004000}),
    ("ppc7450", event("E", 0x27, counters="0"), ":k", 0x127, {"mmcr0": 0x9c0, "mmcr0_control": 0x26008000}),
    ("ppc7450", event("E", 0x27, counters="2"), "", None, {}),
    ("power8", event("E", 0x200201e6, "start"), "", 0x67200201e6,
     {"mmcr1": 0xe60000, "mmcra": 0x16701, "mmcr0_control": 0x6004000}),
    ("power8", event("E", 0x3c854), "", 0x3c854, {"mmcr1": 0xc0000200005400, "mmcra": 0, "mmcr0_control": 0x6004000}),
    ("power8", event("E", 0x1c0101e0), "", 0x1c0101e0, {"mmcr1": 0xe0 << 24, "mmcra": 0x71, "mmcr0_control": 0x6008000}),
    ("power8", event("E", 0x6100f0), "", 0x6100f0, {"mmcr1": 2 << 46 | 0xf0 << 24, "mmcra": 0, "mmcr0_control": 0x6008000}),
    ("power8", event("E", 0x30056, "start"), "", 0x6700030056,
     {"mmcr1": 0x67 << 36 | 0x56 << 8, "mmcra": 0, "mmcr0_control": 0x6004000}),
    ("power9", event("E", 0x3ff << 40 | 0x100f0), "", 0x3ff << 40 | 0x100f0,
     {"mmcr1": 0xf0 << 24, "mmcra": 0x3ff << 45, "mmcr0_control": 0x6008000}),
    ("power9", event("E", 0x1689e), "", 0x1689e, {"mmcr1": 0x600000809e000000, "mmcra": 0, "mmcr0_control": 0x6008000}),
    ("power9", event("E", 0x600f4), "", 0x600f4, {"mmcr1": 0, "mmcra": 0, "mmcr0_control": 0x6004000}),
    ("s390", event("E", 2), "", None, {}),
    ("alpha", event("BCACHE_MISS", 3, counters="1"), "", 3, {"pctr_ctl": 8}),
    ("alpha", event("CYCLES", 1, counters="0"), "", 1, {"pctr_ctl": 0xc}),
    ("alpha", event("CYCLES", 1, counters="1"), "", 1, {"pctr_ctl": 0}),
]


class Registers(Test):
    def cpu(self, scheme, events):
        return self.tree({"new/cpu/cpu": f"scheme: {scheme}\n", "new/cpu/events": events, "new/cpu/unit_masks": MASKS})

    def test_each_scheme(self):
        for scheme, line, rest, config, registers in CASES:
            spec = line.split("name:")[1].split()[0] + rest
            with self.subTest(scheme=scheme, line=line, spec=spec):
                row = encode(self.cpu(scheme, line), None, [spec])[spec]
                self.assertEqual(row.get("config"), config and hex(config))
                self.assertEqual(row["registers"], {name: hex(value) for name, value in registers.items()})

    def test_a_group_has_its_mapping(self):
        row = encode(EVENTS, "ppc64/power6", ["PM_INST_CMPL_GRP1:u"])["PM_INST_CMPL_GRP1:u"]
        self.assertEqual(row["registers"],
                         {"mmcr0": "0x0", "mmcr1": "0xa02121e", "mmcra": "0x0", "mmcr0_control": "0x46004000"})

    def test_a_fixed_event_keeps_its_code_when_allocated_elsewhere(self):
        tree = self.cpu("intel\nfixed: E 1", event("E", 0, "one") + event("F", counters="0"))
        row = evcc_json("encode", tree, "--allocate", "E:cmask=1", "F")[0]
        self.assertEqual((row["config"], row["counter"]), ("0x100003c", 1))

    def test_only_counter_2_takes_checkpoints(self):
        """arch/x86/events/intel/core.c: hsw_get_event_constraints."""
        tree = self.cpu("intel\ncounters: 4\nfixed: E 1", event("E", 0, "one") + event("F", counters="0,1,2,3"))
        self.assertEqual([row["counter"] for row in encode(tree, None, ["E:intxcp", "F:intxcp"], "--counting").values()], [2, 2])

    def test_the_random_bit_of_ibs_fetch_as_a_config(self):
        """arch/x86/events/amd/ibs.c has rand_en as config:57."""
        row, = encode(EVENTS, "x86-64/family12h", [f"ibs_fetch/config={1 << 57:#x}/"]).values()
        self.assertEqual(row["config"], hex(1 << 57))

    def test_amd_is_precise_only_through_ibs(self):
        rows = encode(self.cpu("amd", event("C", 0x76) + event("I", 0xc0)), None, ["I:p", "C:ppp", "C:upp", "rc1:p"])
        self.assertEqual(["error" in row for row in rows.values()], [True, True, True, False])

    def test_s390_counting(self):
        rows = encode(self.cpu("s390", event("I", 1)), None, ["I:u", "I:k"], "--counting")
        self.assertEqual([rows["I:u"][key] for key in ("type", "config", "registers")], [0, "0x1", {"ecctr": "0x21"}])
        self.assertIn("kernel mode alone", rows["I:k"]["error"])

    def test_codes_that_zen_redefines_are_refused_on_zen_alone(self):
        evcc(EVENTS, "--cpu", "x86-64/generic", "-o", self.dir / "tables.c")
        program = self.link(TOP / "tests/schemes/refused_on.c", self.dir / "tables.c")
        self.assertEqual(run(program, "AuthenticAMD-22-0").stdout.split(), [])
        self.assertEqual(run(program, "AuthenticAMD-25-1").stdout.split(), ["0x41", "0x42", "0x43"])

    def test_schemes_can_be_left_out(self):
        core = TOP / "runtime/core"
        evcc(EVENTS, "--cpu", "arm/armv8-ca53", "-o", self.dir / "tables.c")
        (self.dir / "main.c").write_text("""#include <evcc.h>
            int main(void) {
                struct evcc_cpu cpu;
                struct evcc_encoding encoding;
                return evcc_cpu_at(evcc_tables(), 0, &cpu) || evcc_encode(&cpu, "CPU_CYCLES", 0, &encoding)
                    ? 1 : (int)encoding.config;
            }""")
        run(*CC, *shlex.split("-O0 '-DEVCC_SCHEME_SET=1 << EVCC_SCHEME_ARMV8'"), *INCLUDE, "-I", TOP / "runtime",
            *core.glob("*.c"), *core.glob("dialects/*.c"), core / "schemes/scheme.c", core / "schemes/arm.c",
            "main.c", "tables.c", cwd=self.dir)
        run(self.dir / "a.out", status=0x11)
