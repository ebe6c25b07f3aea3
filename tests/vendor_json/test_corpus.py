"""Every core event of the three vendors' trees, against a second reading."""

import re

from support import STRICT, TOP, Test, encode, evcc, evcc_json, needs_corpus, run
from vendor_json import reading
from vendor_json.reading import ARM, LINUX, NEWER, PERFMON, SERVERS

NO_PERF_CONFIG = -10


@needs_corpus
class Corpus(Test):
    def linked(self, tree):
        """What a program that links the tree's tables gets, by CPU and name."""
        evcc(tree, "-o", self.dir / "t.c", "--no-descriptions")
        printed = run(self.link(*STRICT, TOP / "tests/vendor_json/encode_all.c", self.dir / "t.c")).stdout
        cpus = {}
        for cpu, name, *values in map(str.split, printed.splitlines()):
            cpus.setdefault(cpu, {})[name] = [int(value, 0) for value in values]
        return cpus

    def compare(self, tree, cpus, total):
        linked = self.linked(tree)
        self.assertEqual(sorted(linked), sorted(cpus))
        self.assertEqual(sum(map(len, cpus.values())), total)
        for cpu, events in cpus.items():
            with self.subTest(cpu):
                self.assertEqual(sorted(linked[cpu]), sorted(events))
                for name, expected in events.items():
                    status, config, config1, precise, period, counters = linked[cpu][name]
                    if name == "OFFCORE_RESPONSE":  # it has no filter, and so would count nothing
                        self.assertEqual(status, NO_PERF_CONFIG)
                        continue
                    self.assertEqual((status, reading.Expected(config, config1, precise > 0, expected.period and period,
                                                               expected.counters and counters)), (0, expected), name)

    def test_newer_linux(self):
        self.compare(NEWER, reading.linux(NEWER), 26741)

    def test_intel_servers(self):
        self.compare(SERVERS, reading.perfmon(SERVERS), 6099)

    def test_linux(self):
        self.compare(LINUX, reading.linux(), 15479 + 1278 + 2723 + 2503 + 250 + 505 + 48 + 22)

    def test_perfmon(self):
        self.compare(PERFMON, reading.perfmon(), 7225)

    def test_arm(self):
        cpus = reading.arm()
        self.assertEqual(len(cpus), 6)
        self.compare(ARM, cpus, 507)

    def test_only_json_findings_are_misspelt_keys_and_unpaired_registers(self):
        printed = evcc(LINUX, "-Werror", "-o", self.dir / "t.c", status=1).stderr
        ours = (TOP / "compiler/findings/catalog/vendor.def").read_text()
        rules = [rule for rule in re.findall(r"error: .* \[([\w-]+)\]$", printed, re.M) if f'"{rule}"' in ours]
        self.assertEqual({rule: rules.count(rule) for rule in rules}, {"misspelt-key": 2, "unpaired-list": 1})

    def test_all_formats_share_one_table(self):
        evcc(LINUX, PERFMON, ARM, LINUX.parent / "oprofile-1.5", "--no-descriptions", "-o", self.dir / "t.c")
        text = (self.dir / "t.c").read_text()
        for name in ("x86/skylake", "intel/skylake", "arm/neoverse-n1", "i386/skylake"):
            self.assertIn(name, text)

    def test_a_metric_is_told_from_an_event(self):
        self.assertIn("metric", encode(LINUX, "x86/skylake", ["tma_retiring"])["tma_retiring"]["error"])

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
