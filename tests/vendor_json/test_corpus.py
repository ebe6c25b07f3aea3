"""Every core event of the three vendors' trees, against a second reading."""

import re

from support import TOP, Test, encode, evcc, evcc_json, needs_corpus
from vendor_json import reading
from vendor_json.reading import ARM, LINUX, PERFMON


@needs_corpus
class Corpus(Test):
    def compare(self, tree, cpus, total):
        self.assertEqual([row["cpu"] for row in evcc_json("list", tree)], sorted(cpus))
        self.assertEqual(sum(map(len, cpus.values())), total)
        for cpu, events in cpus.items():
            with self.subTest(cpu):
                self.assertEqual(sorted(row["name"] for row in evcc_json("list", tree, "--cpu", cpu)), sorted(events))
                rows = encode(tree, cpu, events)
                for name, expected in events.items():
                    row = rows[name]
                    self.assertIn("config", row)
                    self.assertEqual(reading.Expected(int(row["config"], 16), int(row["config1"], 16),
                                                      row["precise"] > 0, expected.period and row["period"],
                                                      expected.counters and int(row["counters"], 16)), expected, name)

    def test_linux(self):
        self.compare(LINUX, reading.linux(), 15479 + 1278 + 2723 + 2503 + 250 + 505 + 48)

    def test_perfmon(self):
        self.compare(PERFMON, reading.perfmon(), 7225)

    def test_arm(self):
        cpus = reading.arm()
        self.assertEqual(len(cpus), 6)
        self.compare(ARM, cpus, 506)

    def test_only_json_findings_are_misspelt_keys_and_unpaired_registers(self):
        printed = evcc(LINUX, "-Werror", "-o", self.dir / "t.c", status=1).stderr
        ours = (TOP / "compiler/findings/catalog/vendor.def").read_text()
        rules = [rule for rule in re.findall(r"error: .* \[([\w-]+)\]$", printed, re.M) if f'"{rule}"' in ours]
        self.assertEqual({rule: rules.count(rule) for rule in rules}, {"misspelt-key": 18, "unpaired-list": 7 + 18})

    def test_all_formats_share_one_table(self):
        evcc(LINUX, PERFMON, ARM, LINUX.parent / "oprofile-1.5", "--no-descriptions", "-o", self.dir / "t.c")
        text = (self.dir / "t.c").read_text()
        for name in ("x86/skylake", "intel/skylake", "arm/neoverse-n1", "i386/skylake"):
            self.assertIn(name, text)

    def test_skipped_names_say_why(self):
        for tree, cpu, name, word in ((LINUX, "x86/skylake", "UNC_CLOCK.SOCKET", "uncore"),
                                      (LINUX, "x86/skylake", "tma_retiring", "metric"),
                                      (PERFMON, "intel/haswell", "UNC_CLOCK.SOCKET", "uncore")):
            self.assertIn(word, encode(tree, cpu, [name])[name]["error"])

    def test_one_name_for_both_kinds_of_core(self):
        for tree, cpu in ((LINUX, "x86/alderlake"), (PERFMON, "intel/alderlake")):
            rows = encode(tree, cpu, ["cpu_core/BR_INST_RETIRED.COND/", "cpu_atom/BR_INST_RETIRED.COND/"])
            self.assertEqual([(row["pmu"], row["config"]) for row in rows.values()],
                             [("cpu_core", "0x11c4"), ("cpu_atom", "0x7ec4")])

    def test_any_part_of_a_tree_is_an_input(self):
        for path, cpus in ((LINUX / "x86/skylake", ["x86/skylake"]),
                           (LINUX / "x86/skylake/cache.json", ["x86/skylake"]),
                           (LINUX / "arm64/ampere", [f"arm64/ampere/{n}" for n in ("ampereone", "ampereonex", "emag")]),
                           (LINUX / "arm64/arm/neoverse-n1/l2_cache.json", ["arm64/arm/neoverse-n1"]),
                           (LINUX / "arm64/recommended.json", ["arm64/recommended"]),
                           (LINUX / "arm64/freescale", []),
                           (PERFMON / "SKL", ["intel/skylake"]),
                           (PERFMON / "SKL/events", ["intel/skylake"]),
                           (PERFMON / "NHM-EP/events/NehalemEP_core.json", ["intel/nehalemep"]),
                           (ARM / "common_armv8.json", ["arm/common_armv8"]),
                           (LINUX.parent / "intel-update/after.json", ["intel/after"])):
            with self.subTest(path):
                self.assertEqual([row["cpu"] for row in evcc_json("list", path)], cpus)
                evcc(path, "-o", self.dir / "t.c")
