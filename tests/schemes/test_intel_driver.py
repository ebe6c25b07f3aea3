"""Every Intel core encoding of every corpus, held against the tables in arch/x86/events/intel/core.c."""

import re
import unittest

from schemes import intel_driver
from support import CORPUS, EVENTS, Test, encode, evcc_json, needs_corpus

# How many events have filter bits that the driver refuses with EINVAL. docs/encodings.md lists them too.
REFUSED = {
    "linux-6.12": {"x86/knightslanding": 54},
    "linux-2026-02": {"x86/knightslanding": 54, "x86/alderlake/cpu_atom": 2, "x86/alderlaken": 2},
    "intel-perfmon": {"intel/knightslanding": 54, "intel/alderlake_gracemont": 2},
}
# The CPUs that are newer than the driver. It has no extra register for them, and no field for config1.
UNKNOWN = {
    "linux-2026-02": {"x86/arrowlake/cpu_lowpower", "x86/clearwaterforest", "x86/pantherlake/cpu_atom", "x86/pantherlake/cpu_core"},
    "intel-perfmon": {"intel/arrowlake_crestmont"},
}


@needs_corpus
@unittest.skipUnless(intel_driver.SOURCE.exists(), "linux-source-6.12 is not installed")
class IntelDriver(Test):
    def refused_among(self, rows, driver):
        refused = 0
        for name, row in rows.items():
            if "error" in row:
                self.assertIn("withheld", row["error"])
            elif "config" not in row:
                self.assertIn(int(row["code"], 16) | int(row["mask"], 16) << 8, driver.extra, name)
            else:
                event, config1 = int(row["config"], 16) & 0xffff, int(row["config1"], 16)
                if row["counter"] >= 32 or not event & 0xff:
                    self.assertEqual(driver.fixed.get(event), row["counter"] - 32, name)
                self.assertEqual(event in driver.extra, config1 != 0 or name.endswith("LATENCY_ABOVE_THRESHOLD_0"), name)
                self.assertTrue(row["precise"] or driver.extra.get(event) != 0xffff or event == 0x1b7 or event == 0x1bb, name)
                refused += bool(config1 & ~driver.extra.get(event, 0))
        return refused

    def check(self, tree, cpu_count):
        cpus = [row["cpu"] for row in evcc_json("list", tree)
                if re.match("(x86|intel|i386)/", row["cpu"]) and not re.search(intel_driver.NOT_INTEL_CORES, row["cpu"])]
        refused, unknown = {}, set()
        for cpu in cpus:
            driver = intel_driver.driver_of(cpu)
            if not driver.knows_the_cpu:
                unknown.add(cpu)
                continue
            with self.subTest(cpu):
                names = [row["name"] for row in evcc_json("list", tree, "--cpu", cpu) if "terms" not in row]
                refused[cpu] = self.refused_among(encode(tree, cpu, names), driver)
        self.assertEqual({cpu: count for cpu, count in refused.items() if count}, REFUSED.get(tree.name, {}))
        self.assertEqual((len(cpus), unknown), (cpu_count, UNKNOWN.get(tree.name, set())))

    def test_linux(self):
        self.check(CORPUS / "linux-6.12", 40)
        self.check(CORPUS / "linux-2026-02", 46)

    def test_intel(self):
        self.check(CORPUS / "intel-perfmon", 15)
        self.check(CORPUS / "intel-servers", 11)

    def test_oprofile(self):
        self.check(CORPUS / "oprofile-1.5", 20)
        self.check(CORPUS / "oprofile-0.9.9", 14)
        self.check(EVENTS, 2)
