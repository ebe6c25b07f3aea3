"""OProfile's real trees, through linked tables, against a reading by other means."""

import csv
import re

from compiler import oracle
from compiler.trees import NO_PERF_CONFIG, WITHHELD, TreeTest
from support import ANSWERS, CORPUS, EVENTS, INCLUDE, STRICT, encode, evcc, evcc_json, needs_corpus, run

LATEST = CORPUS / "oprofile-1.5"

# These stand for fixed counters, whatever code they list.
FIXED = {("i386/skylake", "cpu_clk_unhalted.ref_tsc"): 0x300, ("i386/skylake", "cpu_clk_unhalted.thread_any"): 0x20003c}


def scheme_of(cpu):
    if cpu.startswith("x86-64/") or cpu == "i386/athlon":
        return "amd"
    if cpu.startswith("i386/") and not cpu.startswith("i386/p4"):
        return "intel"
    return "arm" if cpu.startswith("arm/") and not re.search("scorpion|mpcore", cpu) else None


def may_lack_config(cpu, code, mask):
    # From Nehalem on, off-core response, load latency and front-end events need config1.
    older = re.fullmatch("i386/(ppro|pii|piii|p6_mobile|core|core_2|atom)", cpu)
    return scheme_of(cpu) == "intel" and not older and (code in (0xb7, 0xbb) or mask << 8 | code in (0x100b, 0x1cd, 0x1c6))


def known_cpus():
    with open(ANSWERS / "oprofile-cpus.tsv") as file:
        return {row["cpu"]: row for row in csv.DictReader(file, delimiter="\t")}


@needs_corpus
class Corpus(TreeTest):
    def check_name(self, cpu, name, want, row):
        choice, scheme = want.choices[0], scheme_of(cpu)
        too_wide = scheme == "intel" and max(want.code, choice.value) > 0xff
        if want.conflicting or len(want.choices) > 1 or too_wide:
            self.assertEqual((row.found, row.status), (WITHHELD, WITHHELD))
            return
        self.assertEqual((row.found, row.code, row.mask, row.minimum), (0, want.code, choice.value, want.minimum))
        if (cpu, name) in FIXED:
            self.assertEqual((row.status, row.config), (0, FIXED[cpu, name]))
            return
        # Ten 74K lines put an odd-counter code on the even counters; the code decides.
        listed = 0b1010 if cpu == "mips/74K" and want.code & 0x400 and row.counters != 0b0101 else want.counters
        self.assertEqual(row.counters, listed & (1 << row.cpu_counters) - 1)
        self.assertIn(row.status, (0, NO_PERF_CONFIG))
        if scheme == "arm":
            self.assertEqual((row.status, row.type, row.config), (0, 4, want.code))
        elif scheme and want.counters and not (row.status and may_lack_config(cpu, want.code, choice.value)):
            # Intel's manual: precise stores (0x2cd) count only under PEBS.
            config = oracle.x86_config(want.code, choice)
            precise = "pebs" in choice.flags or (cpu, config) == ("i386/sandybridge", 0x2cd)
            self.assertEqual((row.status, row.type, row.config, row.precise), (0, 4, config, 2 * precise))

    def check_tree(self, root, cpu_count):
        tables = self.dumped(root)
        self.assertEqual(len(oracle.cpus_of(root)), cpu_count)
        wrong = []
        for cpu in oracle.cpus_of(root):
            names = oracle.read_cpu(root, cpu)
            self.assertEqual(set(tables[cpu]), set(names), cpu)
            for name, want in names.items():
                try:
                    self.check_name(cpu, name, want, tables[cpu][name])
                except AssertionError as error:
                    wrong.append(f"{cpu} {name}: {str(error).splitlines()[0]}")
        self.assertFalse(wrong, f"{len(wrong)} names:\n" + "\n".join(wrong[:30]))

    def test_every_name_of_oprofile_1_5(self):
        self.check_tree(LATEST, 89)

    def test_every_name_of_oprofile_0_9_9(self):
        self.check_tree(CORPUS / "oprofile-0.9.9", 84)

    def test_every_name_of_the_pasted_silvermont(self):
        self.check_tree(CORPUS / "silvermont-pasted", 2)

    def test_every_name_of_our_own_tree_agrees_with_the_corpus(self):
        shared = [cpu for cpu in oracle.cpus_of(EVENTS) if (LATEST / cpu).is_dir()]
        self.assertLessEqual({"i386/arch_perfmon", "i386/silvermont", "arm/armv8-pmuv3-common"}, set(shared))
        for cpu in shared:
            with self.subTest(cpu):
                ours, theirs = oracle.read_cpu(EVENTS, cpu), oracle.read_cpu(LATEST, cpu)
                self.assertEqual([name for name in theirs if ours.get(name) != theirs[name]], [])
                # Ours also names the masks that have only numbers there, and keeps IBS, which 1.5 dropped.
                added = {name: ours[name].code for name in ours if name not in theirs and "." not in name}
                older = oracle.read_cpu(CORPUS / "oprofile-0.9.9", "x86-64/family12h") if added else {}
                self.assertEqual(added, {name: older[name].code for name in added if name.startswith("IBS_")})

    def test_output_builds_silently_into_constant_data(self):
        for corpus in "oprofile-1.5", "oprofile-0.9.9", "silvermont-pasted":
            evcc(CORPUS / corpus, "-o", self.dir / "t.c")
            self.assertTrue((self.dir / "t.c").read_bytes().isascii())
            for compiler in "gcc", "clang":
                with self.subTest(corpus=corpus, compiler=compiler):
                    done = run(compiler, "-std=c99", *STRICT, *INCLUDE, "-fPIC", "-c", "t.c", cwd=self.dir)
                    self.assertEqual(done.stderr, "")
                    sizes = {name: int(size) for name, size in
                             re.findall(r"^(\.\S+) +(\d+)", run("size", "-A", self.dir / "t.o").stdout, re.M)}
                    self.assertEqual({re.match(r"\.\w+", name)[0] for name, size in sizes.items() if size} -
                                     {".comment", ".eh_frame", ".note", ".llvm_addrsig"}, {".text", ".rodata"})
                    self.assertNotIn(".rodata'", run("readelf", "-r", self.dir / "t.o").stdout)

    def test_output_depends_on_neither_path_nor_locale(self):
        first = evcc(LATEST, "-o", "-").stdout
        self.assertTrue(first == evcc(".", "-o", "-", cwd=LATEST, env={"LC_ALL": "C.UTF-8", "TZ": "Asia/Tokyo"}).stdout)
        self.assertNotIn("oprofile-1.5", first)

    def test_descriptors_agree_with_oprofile_and_every_default_encodes(self):
        ours = {row["cpu"]: row for row in evcc_json("list", LATEST)}
        for cpu, theirs in known_cpus().items():
            with self.subTest(cpu):
                self.assertEqual(ours[cpu]["title"], theirs["title"])
                # POWER6 has two fixed counters, which OProfile does not count.
                if theirs["counters"] != "cpuid" and cpu != "ppc64/power6":
                    self.assertEqual(ours[cpu]["counters"], int(theirs["counters"]))
                self.assertIn("code", encode(LATEST, cpu, [ours[cpu]["default"]])[ours[cpu]["default"]])

    def test_known_faults_get_their_answers(self):
        for cpu, spec, key, value in [
            ("ppc64/power9", "PM_ST_FIN", "code", "0x20016"),
            ("i386/skylake", "machine_clears", "config", "0x10401c3"),
            ("i386/skylake", "machine_clears:2000003:1", "config", "0x10401c3"),
            ("i386/ivybridge", "uops_retired.total_cycles", "config", "0x108001c2"),
            ("i386/skylake", "br_inst_retired.all_branches_pebs", "error", "duplicate-entry"),
            ("ppc/e6500", "L2MMU_MISSES", "error", "conflicting-name"),
            ("i386/core_2", "RS_UOPS_DISPATCHED_NONE", "error", "value-too-wide"),
        ]:
            with self.subTest(spec):
                self.assertRegex(encode(LATEST, cpu, [spec])[spec][key], rf"\b{value}\b")

    def test_machines_find_their_cpus(self):
        intel = {"core_2": "0F 16 17 1D", "core_i7": "1A 1E 1F 2E", "atom": "1C", "westmere": "25 2C 2F",
                 "sandybridge": "2A 2D", "ivybridge": "3A 3E", "haswell": "3C 3F 45 46", "broadwell": "3D 47 4F 56",
                 "skylake": "4E 55 5E 8E 9E", "silvermont": "37 4C 4D", "goldmont": "5C 5F", "goldmontplus": "7A",
                 "knightslanding": "57 85", "arch_perfmon": "97 CF", "ppro": "1", "pii": "3 5", "piii": "6 7 8 A B",
                 "p6_mobile": "9 D"}
        amd = {6: "i386/athlon", 15: "x86-64/hammer", 16: "x86-64/family10", 17: "x86-64/family11h",
               18: "x86-64/family12h", 20: "x86-64/family14h", 21: "x86-64/family15h", 25: "x86-64/generic"}
        others = {"arm/armv6": "0x410fb360 0x410fb560 0x410fb760", "arm/mpcore": "0x410fb020",
                  "arm/armv7-ca5": "0x410fc050", "arm/armv7-ca7": "0x410fc075", "arm/armv7": "0x413fc082",
                  "arm/armv7-ca9": "0x412fc09a", "arm/armv7-ca17": "0x410fc0e0",
                  "arm/armv7-ca15": "0x412fc0f1 0x420f00f0", "arm/armv8-ca53": "0x410fd034 0x420f1000",
                  "arm/armv8-ca57": "0x00000000411fd070", "arm/armv8-thunderx2": "0x420f5160 0x431f0af1",
                  "arm/armv8-xgene": "0x500f0000", "arm/xscale1": "0x69052d00", "arm/xscale2": "0x69054110",
                  "i386/p4": "GenuineIntel-15-2 GenuineIntel-15-6", "x86-64/generic": "HygonGenuine-24-0",
                  "ppc64/power4": "0x00350000 0x00380000", "ppc64/970": "0x00390202 0x003c0300",
                  "ppc64/970MP": "0x00440100", "ppc64/power5": "0x003a0200", "ppc64/power6": "0x003e0300",
                  "ppc64/power7": "0x003f0201 0x004a0201 power7", "ppc64/power8": "0x004b0201 0x004c0100 0x004d0200",
                  "ppc64/power9": "0x004e1202", "ppc64/architected_events_v1": "compat",
                  "s390/z10": "2097 2098", "s390/z196": "2817 2818", "s390/zEC12": "2827 2828",
                  "s390/z13": "2964 IBM,2964,701,N30,1.3,002f", "alpha/ev67": "model:EV67",
                  "mips/24K": "model:MIPS_24Kc_V7.4", "mips/74K": "model:MIPS_74Kc_V5.0"}
        want = {f"GenuineIntel-6-{model}-1": f"i386/{cpu}" for cpu, models in intel.items() for model in models.split()}
        want |= {f"AuthenticAMD-{family}-1": cpu for family, cpu in amd.items()}
        want |= {text.replace("_", " "): cpu for cpu, ids in others.items() for text in ids.split()}
        want |= {"CentaurHauls-6-F": "unknown CPU", "9999": "unknown CPU", "GenuineIntel-5-4": "unknown CPU"}
        evcc(LATEST, "--no-descriptions", "--event", "*CYCLES", "-o", self.dir / "t.c")
        program = self.link(EVENTS.parent / "tests/compiler/match.c", self.dir / "t.c")
        self.assertEqual(dict(zip(want, run(program, *want).stdout.splitlines())), want)
