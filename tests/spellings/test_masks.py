"""Masks from JSON combine where they are bits of one event, and nowhere else."""

import collections
import json

from spellings import oracle
from support import CORPUS, TOP, Test, encode, evcc, needs_corpus


def config_of(row):
    return int(row["config"], 16) if "config" in row else None


class Rule(Test):
    """On files made for it."""

    def combine(self, masks, specs, vendor="GenuineIntel-6-5E", **keys):
        """Encode specs of the event E, with these masks, in the counting form."""
        events = [{"EventName": f"E.{name}", "EventCode": "0x10", "UMask": hex(mask), "BriefDescription": "d",
                   **keys.get(name, {})} for name, mask in masks.items()]
        tree = self.tree({"x86/mapfile.csv": f"Family-model,Version,Filename,EventType\n{vendor},v1,chip,core\n",
                          "x86/chip/events.json": json.dumps(events)})
        rows = encode(tree, "x86/chip", specs, "--counting")
        return [config_of(rows[spec]) for spec in specs]

    def test_intel_needs_a_sum_in_the_file(self):
        self.assertEqual(self.combine({"A": 1, "B": 2, "C": 4}, ["E:A", "E:A:B", "E:3"]), [0x110, None, None])
        self.assertEqual(self.combine({"A": 1, "B": 2, "C": 4, "D": 8, "SOME": 7},
                                      ["E:A:C", "E:B+C", "E.A+B", "E:5", "E:A:SOME", "E:A:D", "E:9"]),
                         [0x510, 0x610, 0x310, 0x510, 0x710, None, None])

    def test_amd_needs_none(self):
        self.assertEqual(self.combine({"a": 1, "b": 2}, ["E:a:b", "E:3", "E:7"], "AuthenticAMD-25-1"),
                         [0x310, 0x310, None])

    def test_signs_of_an_enumeration(self):
        for why, more in {"zero is a value": {"NONE": 0}, "a bit qualifies another": {"A_AT_RETIREMENT": 0x81},
                          "the values count up": {"F": 3, "G": 5, "H": 6, "J": 9}}.items():
            with self.subTest(why):
                self.assertEqual(self.combine({"A": 1, "B": 2, "C": 4, "D": 8, "SOME": 15, **more},
                                              ["E:A", "E:C:D", "E:0xc"]), [0x110, None, None])

    def test_flags_and_counters(self):
        masks = {"A": 1, "B": 2, "C": 4, "SOME": 7}
        for keys in {"CounterMask": "1", "Invert": "1"}, {"EdgeDetect": "1"}, {"Counter": "1"}:
            with self.subTest(keys):
                self.assertEqual(self.combine(masks, ["E:B:C"], B=keys, C=keys), [None])


@needs_corpus
class Corpus(Test):
    def configs(self, cpu, specs, *options):
        return {spec: config_of(row) for spec, row in encode(oracle.LINUX, cpu, specs, *options).items()}

    def test_bits(self):
        wanted = {"FP_ARITH_INST_RETIRED:SCALAR_DOUBLE:SCALAR_SINGLE": 0x3c7,
                  "FP_ARITH_INST_RETIRED.SCALAR_DOUBLE+128B_PACKED_DOUBLE": 0x5c7,
                  "FP_ARITH_INST_RETIRED:100003:0x15": 0x15c7, "skl::FP_ARITH_INST_RETIRED:0x15": 0x15c7}
        self.assertEqual(self.configs("x86/skylake", wanted), wanted)
        wanted = {"ls_dispatch:0x3": 0x329, "ls_dispatch:ld_dispatch:store_dispatch": 0x329, "ls_dispatch:0x9": None}
        self.assertEqual(self.configs("x86/amdzen4", wanted, "--counting"), wanted)

    def test_enumerations(self):
        for cpu, spec in (("skylake", "L2_RQSTS:DEMAND_DATA_RD_MISS:RFO_HIT"),
                          ("skylake", "MEM_INST_RETIRED:STLB_MISS_LOADS:SPLIT_STORES"),
                          ("skylake", "FRONTEND_RETIRED:L1I_MISS:L2_MISS"),
                          ("goldmont", "BR_INST_RETIRED:JCC:CALL"), ("westmereex", "BR_INST_EXEC:COND:TAKEN"),
                          ("amdzen4", "fp_ops_retired_by_type:scalar_add:scalar_sub"),
                          ("amdzen5", "fp_ret_sse_avx_ops:bfloat16_flops:scalar_single_flops"),
                          ("amdzen5", "fp_ret_sse_avx_ops:mult_flops:scalar_single_flops")):
            with self.subTest(spec):
                self.assertIn("exclusive values", encode(oracle.LINUX, f"x86/{cpu}", [spec])[spec]["error"])

    def test_a_combination_is_not_named_after_a_part(self):
        spec = "ls_dispatch:ld_dispatch:store_dispatch"
        self.assertEqual(encode(oracle.LINUX, "x86/amdzen4", [spec])[spec]["name"], "")

    def test_decode_gives_only_the_name(self):
        for config in "0x3c7", "r0x3c7":
            self.assertEqual(evcc("decode", oracle.LINUX, "--cpu", "x86/skylake", config).stdout,
                             "FP_ARITH_INST_RETIRED.SCALAR\n")

    def test_agreement_with_libpfm4(self):
        """Where both combine a pair they agree, and docs/libpfm4.md has the counts."""
        counts = collections.Counter()
        for cpu in oracle.PMUS:
            for spec, ours, theirs in oracle.compare_pairs(cpu):
                counts["AMD" if cpu.startswith("amd") else "Intel", bool(ours), bool(theirs)] += 1
                if ours and theirs:
                    self.assertEqual(ours, theirs, spec)
        for vendor in "AMD", "Intel":
            cells = (f"{counts[vendor, ours, theirs]:,}" for ours, theirs in ((1, 1), (0, 0), (1, 0), (0, 1)))
            self.assertIn(f"| {vendor} | {' | '.join(cells)} |", (TOP / "docs/libpfm4.md").read_text().splitlines())


@needs_corpus
class Names(Test):
    def test_a_sum_of_oprofiles_masks_keeps_its_events_name(self):
        # The Pentium 4's scheme finds the kernel's code by that name.
        for cpu, spec in ("i386/p4", "UOPS_RETIRED:200003:0x3"), ("i386/core_2", "ESP:200003:0x3"):
            row = encode(CORPUS / "oprofile-1.5", cpu, [spec])[spec]
            self.assertEqual((row["name"], "config" in row), (spec.split(":")[0], True))
