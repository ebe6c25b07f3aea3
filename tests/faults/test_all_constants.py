"""--constants on every published CPU, and on names that collide in C."""

import json
import re

from support import CC, CORPUS, STRICT, Test, evcc, evcc_json, needs_corpus, run

TREES = ("arm-data", "intel-perfmon", "intel-servers", "intel-update/before.json", "intel-update/after.json",
         "linux-6.12", "linux-2026-02", "oprofile-0.9.9", "oprofile-1.5", "silvermont-pasted")


class AllConstants(Test):
    @needs_corpus
    def test_row_33_every_cpu_of_every_corpus_gives_a_header_that_compiles(self):
        header = self.dir / "events.h"
        for tree in TREES:
            with self.subTest(tree):
                for cpu in [row["cpu"] for row in evcc_json("list", CORPUS / tree, status=0)]:
                    with self.subTest(cpu):
                        evcc(CORPUS / tree, "--cpu", cpu, "--constants", "-o", header)
                        macros = re.findall(r"^#define (\w+) 0x", header.read_text(), re.M)
                        self.assertEqual(len(macros), len(set(macros)))
                        run(CC[0], "-std=c99", *STRICT, "-fsyntax-only", "-include", header, "-xc", "-",
                            input=f"const unsigned long long all[] = {{{', '.join(['0', *macros])}}};\n")

    @needs_corpus
    def test_row_33_an_alias_shares_its_macros(self):
        """In Intel's file both have event 0xa5, mask 7, EdgeDetect, Invert and CounterMask 1."""
        header = evcc(CORPUS / "intel-perfmon", "--cpu", "intel/sapphirerapids", "--constants", "--name", "P", "-o", "-")
        self.assertEqual(re.findall(r"#define P_RS_EMPTY_COUNT_CONFIG (\w+)", header.stdout), ["0x18407a5ULL"])

    def test_row_33_names_that_differ_in_meaning_never_share_a_macro(self):
        tree = self.tree({"x86/lake/a.json": json.dumps([
            {"EventName": "A.B_C", "EventCode": "0x10", "UMask": "0x1"},
            {"EventName": "A_B.C", "EventCode": "0x10", "UMask": "0x1", "CounterMask": "1", "Deprecated": "1"}])})
        command = tree, "--constants", "--name", "P", "-o", "-"
        self.assertIn("--exclude", evcc(*command, status=1).stderr)
        self.assertIn("P_A_B_C_CONFIG 0x110ULL", evcc(*command, "--exclude", "A_B.C").stdout)
        self.assertIn("P_A_B_C_CONFIG 0x1000110ULL", evcc(*command, "--exclude", "A.B_C").stdout)
