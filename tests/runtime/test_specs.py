"""The spec grammar. Each table maps a spec to the keys of its encoding, or to words of its refusal."""

from compiler.trees import CPU, TreeTest, cpu_files, mask
from support import ZERO_MASK, encode, evcc, evcc_json, event

INTEL = cpu_files(
    event("CYCLES", 0x3c) + event("ops", 0xc2, "ops") + event("L2", 0x24, "states") + event("Twin", 1) +
    event("TWIN", 2, "states") + event("r10", 0x77) + event("SLOW", 3).replace("500", "2000003") +
    event("OFFCORE", 0xb7),
    ZERO_MASK +
    mask("ops", "exclusive", "all", "0x1 extra: all d", "0x1 extra:cmask=1,inv stalls d", "0x2 extra:edge starts d",
         "0x4 extra:pebs exact d", "0x8 extra: inv_like d", "0x10 extra: u d", "0x20 d") +
    mask("states", "bitmask", "0x3", "0x1 extra: i d", "0x2 extra: s d", "0x4 extra: m d", "0x8 extra:edge fills d"))

USER_ONLY = {"exclude_kernel": True, "exclude_user": False}
KERNEL_ONLY = {"exclude_kernel": False, "exclude_user": True}
BOTH = {"exclude_kernel": False, "exclude_user": False}


class Specs(TreeTest):
    def check(self, table, *options, files=INTEL, cpu=CPU):
        rows = encode(self.fresh(files), cpu, table, *options)
        for spec, want in table.items():
            with self.subTest(spec):
                if isinstance(want, str):
                    self.assertRegex(rows[spec].get("error", ""), want or ".", rows[spec])
                else:
                    want = {"config": hex(want)} if isinstance(want, int) else want
                    self.assertEqual({key: rows[spec].get(key) for key in want}, want, rows[spec])

    def test_sampling_form(self):
        self.check({
            "CYCLES": {"config": "0x3c", "period": 100000, "precise": 0, **BOTH}, "SLOW": {"period": 2000003},
            "CYCLES:500": {"period": 500}, "CYCLES:0x1000": {"period": 4096}, "CYCLES:0600": {"period": 600},
            "CYCLES:499": "at least 500", "CYCLES:0": "at least 500", "CYCLES:9223372036854775808": "63 bits",
            "CYCLES:18446744073709552116": "", "CYCLES:period=700": {"period": 700}, "CYCLES:period=1": "at least",
            "CYCLES:600:period=700": "contradicts", "ops:600:2": 0x402c2, "ops:600:starts": 0x402c2,
            "ops:starts": 0x402c2, "ops:starts:600": {"config": "0x402c2", "period": 600},
            "CYCLES:600:0:0": USER_ONLY, "CYCLES:600:0:1": BOTH, "CYCLES:600:0:1:0": KERNEL_ONLY,
            "CYCLES:600:0:0:1": USER_ONLY, "CYCLES:600:0:0:0": "both", "CYCLES:600:0:2": "0 or 1",
            "ops:600:starts:0:1": USER_ONLY, "ops.starts:600:0:1:0": {"config": "0x402c2", **KERNEL_ONLY},
            "CYCLES:600:0:1:1:1": "left over",
        })

    def test_counting_form(self):
        self.check({
            "CYCLES": {"period": 0}, "ops:2": 0x402c2, "ops:0x20": 0x20c2, "ops:32": 0x20c2, "ops:20": "no mask",
            "ops:2:0:1": USER_ONLY, "ops:starts:1:0": KERNEL_ONLY, "CYCLES:0:1:1:1": "left over",
            "CYCLES:100000": "no mask", "CYCLES:period=600": "sampling", "CYCLES:p": "sampling",
            "ops.exact": {"config": "0x4c2", "precise": 0}, "ops:0x100000002": "no mask",
        }, "--counting")

    def test_masks(self):
        self.check({
            "ops": 0x1c2, "ops.stalls": 0x18001c2, "ops:1": "several meanings.*all.*stalls", "ops:3": "no mask",
            "ops.starts:2": 0x402c2, "ops.starts:4": "contradicts", "ops.all:starts": "exclusive",
            "ops:all+starts": "exclusive", "ops:nope": "nope", "L2": 0x324, "L2:5": 0x524, "L2:0x10": "no mask",
            "L2:i+m": 0x524, "L2.i+m": 0x524, "L2:i:m": 0x524, "L2.s:m": 0x624, "L2:i+i": 0x124,
            "L2:i+fills": "flags differ", "L2:9": "", "L2:i+nope": "nope", "L2:i+": "", "L2:i+m:0:1": USER_ONLY,
        }, "--counting")

    def test_modifiers(self):
        self.check({
            "CYCLES:inv:edge:cmask=16": 0x1084003c, "CYCLES:i:e:c=0x10": 0x1084003c, "CYCLES:i=0:e=0": 0x3c,
            "CYCLES:cmask=255": 0xff00003c, "CYCLES:cmask=256": "255", "CYCLES:cmask": "number", "CYCLES:c=a": "number",
            "CYCLES:c=1:c=2": "contradicts", "CYCLES:inv=2": "0 or 1", "ops.stalls:c=1:inv": 0x18001c2,
            "ops.stalls:c=2": "contradicts", "ops.stalls:c=0": "contradicts", "ops.stalls:i=0": "contradicts",
            "ops.starts:e=0": "contradicts", "CYCLES:rand": "modifier",
            "OFFCORE": {"code": "0xb7", "config": None}, "OFFCORE:config1=0x3f80000001": {"config1": "0x3f80000001"},
        })

    def test_modes_and_precision(self):
        self.check({
            "CYCLES:u": USER_ONLY, "CYCLES:k": KERNEL_ONLY, "CYCLES:uk": BOTH, "CYCLES:u:k": BOTH,
            "CYCLES:u=1": USER_ONLY, "CYCLES:k=0": USER_ONLY, "CYCLES:u=0:k=1": KERNEL_ONLY, "CYCLES:u=0:k=0": "both",
            "CYCLES:u:u=0": "contradicts", "CYCLES:600:0:0:k": "contradicts", "CYCLES:p": {"precise": 1},
            "CYCLES:upp": {"precise": 2, **USER_ONLY}, "CYCLES:ppp": {"precise": 3}, "CYCLES:pppp": "",
            "ops.exact": {"config": "0x4c2", "precise": 2}, "CYCLES:ux": "ux", "CYCLES:U": "U",
        })

    def test_a_mask_wins_over_a_modifier(self):
        self.check({"ops:u": {"config": "0x10c2", **BOTH}, "ops:u=1": USER_ONLY, "L2:i": 0x124, "L2:i=1": 0x800324})

    def test_raw_codes_and_pmus(self):
        self.check({
            "r1c2": 0x1c2, "r18001c2:u": {"config": "0x18001c2", **USER_ONLY}, "r3c:c=2": 0x200003c, "r10": 0x77,
            "r100003c:c=2": "contradicts", "r1c2:600:1": "raw", "r": "unknown", "r1g": "unknown",
            "cpu/ops.starts/": 0x402c2, "cpu/CYCLES/u": USER_ONLY,
            "cpu/CYCLES,cmask=2,inv/k": {"config": "0x280003c", **KERNEL_ONLY}, "cpu_atom/CYCLES/": "cpu_atom",
            "cpu/CYCLES": "slashes", "cpu//": "", "cpu/CYCLES/x": "x",
        })

    def test_terms_replace_whole_fields_and_must_fit_them(self):
        """Intel's event has 8 bits and its mask 16, the top 8 at bit 40. AMD's have 12, the top 4 at bit 32, and 8."""
        self.check({"cpu/config=0x100000001c4,umask=2/": 0x2c4, "cpu/event=0x100/": "at most 0xff$",
                    "ops/umask=2/": 0x2c2, "ops/mask=2/": 0x402c2})
        amd = "x86-64/family10"
        self.check({"cpu/config=0x1000000d8,event=0x76/": 0x76, "cpu/event=1,umask=0x100/": "at most 0xff$"},
                   files=cpu_files(event("A"), name=amd), cpu=amd)

    def test_a_term_that_is_0_is_its_opposite(self):
        printed = evcc("encode", self.fresh(INTEL), "--format", "perf", "CYCLES/inherit=0/", "CYCLES/no-inherit=0/").stdout
        self.assertEqual(printed.split(), ["r3c/no-inherit/", "r3c/inherit/"])

    def test_moving_to_another_counter_keeps_all_of_a_spec(self):
        tree = self.fresh(INTEL)
        for spec, expected in {"L2:i+m": "r524", "ops.stalls/cmask=2/": "r28001c2", "CYCLES:600:0:1": "r3c/period=600/",
                               "CYCLES:H": "r3c:H", "CYCLES/freq=99/": "r3c/freq=99/"}.items():
            printed = evcc("encode", tree, "--allocate", "--format", "perf", "r1", spec).stdout
            self.assertEqual(printed.split(), ["r1", expected])

    def test_too_long_a_raw_code_is_not_read_as_decimal(self):
        self.assert_configs(INTEL, {"r10000000000000000": "unknown"})

    def test_the_spec_decides_the_modes_of_a_raw_code(self):
        self.assertEqual(encode(self.fresh(INTEL), CPU, ["r53003c:u"])["r53003c:u"]["registers"], {"perfevtsel": "0x51003c"})

    def test_letter_case(self):
        self.check({"cycles": {"name": "CYCLES"}, "OPS.Stalls": {"name": "ops.stalls"}, "Ops:STARTS": 0x402c2,
                    "Twin": 1, "TWIN": 0x302, "twin": "Twin.*TWIN|TWIN.*Twin", "twin.m": 0x402, "twin:m": 0x402})

    def test_unknown_names_get_the_nearest(self):
        self.check({"CYCELS": "did you mean CYCLES", "ops.stall": "ops.stalls", "CYCLES_": "CYCLES", "ops:stals": "stalls"})

    def test_nothing_left_over_is_ignored(self):
        self.check(dict.fromkeys(["CYCLES:", "CYCLES::u", ":u", "CYCLES.", "ops.all.x", "CYCLES u", "CYCLES,ops",
                                  "CYCLES:600x", "CYCLES:-600", "CYCLES:+600", "CYCLES:0x", "CYCLES:6e3", "CYCLES:=1",
                                  "CYCLES:c=1=1", "CYCLES/u", "A" * 5000, "ops:" + "a" * 5000, "CYCLÉS"], ""))

    def test_amd_and_arm(self):
        amd, arm = "x86-64/family10", "arm/armv8-ca57"
        self.check({"A": 0x4000000ed, "A:c=1:inv": 0x4018000ed, "r4000000ed": {"code": "0x4ed"}},
                   files=cpu_files(event("A", 0x4ed), name=amd), cpu=amd)
        self.check({"A:u": {"config": "0x11", "registers": {"pmevtyper": "0x80000011"}}, "A:inv": "modifier",
                    "A:c=1": "modifier", "r4005": 0x4005}, files=cpu_files(event("A", 0x11), name=arm), cpu=arm)

    def test_power_names_may_omit_the_group(self):
        rows = [("A", 1, 0), ("B", 1, 1), ("A", 2, 0), ("C", 2, 1), ("D", 3, 0)]
        tree = self.fresh(cpu_files(
            "".join(event(f"{name}_GRP{group}", group * 16 + at, counters=str(at)) for name, group, at in rows),
            name="ppc64/power5", event_mappings="".join(
                f"event:{group * 16 + at:#x} mmcr0:0x0 mmcr1:{group:#x} mmcra:0x0\n" for _, group, at in rows)))
        for specs, names in [("A", "A_GRP1"), ("A_GRP2", "A_GRP2"), ("A C", "A_GRP2 C_GRP2"), ("A D", "A_GRP1 D_GRP3")]:
            self.assertEqual([row["name"] for row in evcc_json("encode", tree, *specs.split())], names.split())
