"""Detection, on the CPUID leaves and /proc files of other machines."""

import collections
import pathlib
import re

import support
from linux import common

tearDownModule = common.remove_programs

INTEL = "0=20,756e6547,6c65746e,49656e69"
AMD = "0=10,68747541,444d4163,69746e65"


@common.needs_linux
class Detect(support.Test):
    def identify(self, files, *arguments):
        root = [] if files is None else [self.tree(files, f"root{len(list(self.dir.iterdir()))}")]
        lines = collections.defaultdict(list)
        for line in support.run(common.driver("identify"), *root, *arguments).stdout.splitlines():
            lines[line.split(" ")[0]].append(line.split(" ", 1)[1])
        return lines

    def test_this_machine_agrees_with_the_kernel(self):
        facts = dict(re.findall(r"^(.*?)\s*: (.*)$", pathlib.Path("/proc/cpuinfo").read_text(), re.M))
        if "cpu family" not in facts:
            self.skipTest("this is no x86")
        name, *numbers = self.identify(None)["id"][0].split("|")
        self.assertEqual([name, *(str(int(number, 16)) for number in numbers[:3])],
                         [facts[key] for key in ("vendor_id", "cpu family", "model", "stepping")])

    def test_intel(self):
        found = self.identify({}, INTEL, "1=30678", "a=07280203,4")
        self.assertEqual(found["id"], ["GenuineIntel|6|37|8|3|1"])
        self.assertEqual(found["cpu"], ["i386/silvermont||2|7fffff84|0"])
        self.assertEqual(found["leaf"], ["0", "1", "a"])

    def test_an_unknown_intel_needs_a_pmu_for_the_fallback(self):
        self.assertEqual(self.identify({}, INTEL, "1=806f8", "a=08300805")["cpu"], ["i386/arch_perfmon||8|ffffff00|0"])
        self.assertEqual(self.identify({}, INTEL, "1=806f8")["one"], ["unknown CPU"])

    def test_a_guest_with_no_pmu_keeps_the_tables_counters(self):
        self.assertEqual(self.identify({}, INTEL, "1=30678")["cpu"], ["i386/silvermont||2|0|0"])

    def test_a_leaf_past_the_last_is_not_read(self):
        self.assertEqual(self.identify({}, INTEL.replace("0=20", "0=2"), "1=6d8", "a=07280203")["leaf"], ["0", "1"])

    def test_pentium_4_threads(self):
        for leaves, threads in ((["1=f29,20000,0,10000000"], 2), (["1=f29,20000"], 1),
                                (["1=f47,20000,0,10000000", "4=4000121"], 1)):  # the last has two cores
            self.assertEqual(self.identify({}, INTEL, *leaves)["id"][0].split("|")[-1], str(threads))

    def test_amd(self):
        for leaves, expected in (
                (["1=300f10", "80000001=0,0,400", "8000001b=ff"], "x86-64/family12h||4|0|ff"),
                (["1=500f10", "80000001=0,0,400"], "x86-64/family14h||4|0|7"),
                (["1=830f10", "80000001=0,0,800400", "8000001b=3ff"], "x86-64/generic||6|80000000|3ff"),
                (["1=a10f11", "80000001=0,0,800000", "80000022=1,5"], "x86-64/generic||5|80000000|0"),
                (["1=f48"], "x86-64/hammer||4|0|0")):
            self.assertEqual(self.identify({}, AMD, *leaves)["cpu"], [expected])

    def test_a_hybrid_on_the_fallback_has_a_cpu_for_each_kind(self):
        found = self.identify(common.sysfs({"cpu_atom": (10, "16-23"), "cpu_core": (4, "0-15")}),
                              INTEL, "1=90672", "a=07300605")
        self.assertEqual(found["one"], ["several kinds of core"])
        self.assertEqual([cpu.split("|")[:2] for cpu in found["cpu"]],
                         [["i386/arch_perfmon", "cpu_core"], ["i386/arch_perfmon", "cpu_atom"]])

    def test_arm(self):
        found = self.identify({**common.arm_cpuinfo(0xd07, 0xd07), **common.sysfs({"armv8_pmuv3": (8, "0-1")})})
        self.assertEqual((found["id"], found["cpu"]), (["|41|d07|40|0|1"], ["arm/armv8-ca57||6|0|0"]))
        self.assertEqual(self.identify(common.arm_cpuinfo(0xc09, architecture=7))["id"], ["|41|c09|20|0|1"])

    def test_big_little(self):
        found = self.identify({**common.arm_cpuinfo(*[0xd03] * 200, 0xd07, 0xd03),
                               **common.sysfs({"armv8_cortex_a57": (9, "200"), "armv8_cortex_a53": (8, "0-199,201")})})
        self.assertEqual(found["one"], ["several kinds of core"])
        self.assertEqual(found["cpu"], ["arm/armv8-ca53|armv8_cortex_a53|6|0|0", "arm/armv8-ca57|armv8_cortex_a57|6|0|0"])

    def test_power(self):
        files = {"proc/cpuinfo": "processor\t: 0\ncpu\t\t: POWER6 (raw)\nrevision\t: 3.1 (pvr 003e 0301)\n"}
        real, compat = ["|3e|301|0|0|0"], ["compat|ff|ffff|0|0|0"]
        for platforms, expected in (((), real), (("power6", "power6"), real), (("power7", "power7+"), real),
                                    (("power7", "power8"), real), (("power8", "power9"), real),
                                    (("power6", "power7"), compat), (("power9", "power10"), compat)):
            self.assertEqual(self.identify(files, *platforms)["id"], expected, platforms)
        self.assertRegex(self.identify(files)["cpu"][0], r"^ppc64/power6\|")
        self.assertRegex(self.identify(files, "power6", "power7")["cpu"][0], r"^ppc64/architected_events_v1\|")

    def test_s390(self):
        found = self.identify({
            "proc/cpuinfo": "vendor_id       : IBM/S390\n# processors    : 2\n"
                            "processor 0: version = FF,  identification = 0133E8,  machine = 3931\n",
            "proc/service_levels": "VM: z/VM Version 7\nCPU-MF: Counter facility: version=3.7 authorization=002f\n"})
        self.assertEqual(found["id"], [f"|{3931:x}|3|7|0|0"])

    def test_other_architectures(self):
        for text, expected in (
                ("hart\t\t: 1\nmvendorid\t: 0x489\nmarchid\t\t: 0x8000000000000007\nmimpid\t\t: 0x4210427\n",
                 "|489|8000000000000007|4210427|0|0"),
                ("system type\t\t: Atheros\nprocessor\t\t: 0\ncpu model\t\t: MIPS 24Kc V7.4\n", "MIPS 24Kc V7.4|0|0|0|0|0"),
                ("cpu\t\t\t: Alpha\ncpu model\t\t: EV67", "EV67|0|0|0|0|0"),
                ("x" * 9000 + "\ncpu model : " + "M" * 100, "M" * 47 + "|0|0|0|0|0")):
            self.assertEqual(self.identify({"proc/cpuinfo": text})["id"], [expected])

    def test_no_answer(self):
        for files in ({}, {"proc/cpuinfo": ""}, {"proc/cpuinfo": "CPU part : zz\nrevision : (pvr 12"}):
            self.assertEqual(self.identify(files), {"one": ["unknown CPU"]})

    def test_detection_links_no_heap_stdio_or_sampling(self):
        if support.SANITIZED:
            self.skipTest("the sanitizers bring their own")
        symbols = support.run("nm", self.link(self.tree({"main.c": "#include <evcc.h>\nint main(void) { struct evcc_cpu c;"
                                                         "return evcc_cpu_detect(0, &c); }"}) / "main.c")).stdout
        self.assertIn("evcc_cpu_detect", symbols)
        self.assertNotRegex(symbols, "alloc|printf|fopen|opendir|evcc_sampler|evcc_counters_open")
