"""Real mistakes: those that OProfile has had, and those that the corpora still hold."""

import csv

from support import CORPUS, EVENTS, Test, evcc, evcc_json, needs_corpus

OPROFILE = CORPUS / "oprofile-1.5"

# File, line, rule: the mistakes known to be in OProfile 1.5.
STILL_THERE = [
    ("ppc64/power9/events", 901, "overridden-name"),
    ("arm/armv7-ca15/events", 19, "same-encoding"),
    ("ppc/e6500/events", 104, "same-encoding"),
    ("mips/sb1/events", 65, "same-encoding"),
    ("ppc/e6500/events", 213, "conflicting-name"),
    ("mips/sb1/events", 46, "conflicting-name"),
    ("mips/sb1/events", 60, "conflicting-name"),
    ("i386/atom/unit_masks", 104, "value-too-wide"),
    ("i386/core_2/events", 107, "value-too-wide"),
    ("i386/skylake/unit_masks", 224, "default-drops-flags"),
    ("i386/skylake/unit_masks", 242, "duplicate-entry"),
    ("i386/haswell/unit_masks", 246, "same-encoding"),
    ("i386/sandybridge/unit_masks", 170, "same-encoding"),
    ("arm/xscale1/events", 12, "repeated-counter"),
    *(("mips/74K/events", line, "wrong-counter-parity") for line in range(149, 160) if line != 156),
]


def line_set(ranges):
    bounds = [part.split("-") for part in ranges.split(",")]
    return {line for bound in bounds for line in range(int(bound[0]), int(bound[-1]) + 1)}


def hits(findings, rule):
    return sum(1 + sum(note["message"].startswith("also:") for note in finding["notes"])
               for finding in findings if finding["rule"] == rule)


class OwnEvents(Test):
    def test_clean(self):
        self.assertEqual(evcc("check", EVENTS, "-Werror").stdout, "")


@needs_corpus
class History(Test):
    def test_each_past_mistake_is_found_at_its_lines_and_gone_after_its_fix(self):
        with open(CORPUS / "faults/cases.tsv") as table:
            cases = list(csv.DictReader(table, delimiter="\t"))
        self.assertEqual(len(cases), 29)
        for case in cases:
            with self.subTest(case["case"]):
                before, after = ({finding["rule"] for finding in evcc_json("check", tree, "--cpu", case["cpu"])
                                  if finding["file"] == str(tree / case["file"]) and finding["line"] in line_set(case["lines"])}
                                 for tree in (CORPUS / "faults" / case["case"] / side for side in ("before", "after")))
                self.assertTrue(before - after)

    def test_mistakes_still_in_oprofile(self):
        findings = evcc_json("check", OPROFILE)
        found = {(finding["file"], finding["line"], finding["rule"]) for finding in findings}
        self.assertEqual([row for row in STILL_THERE if (str(OPROFILE / row[0]), *row[1:]) not in found], [])
        self.assertEqual([hits(findings, rule) for rule in ("missing-pebs-flag", "default-drops-flags", "glued-description")],
                         [58, 10, 51])
        self.assertLessEqual(len(findings), 350)
        self.assertFalse([finding for finding in findings if "westmere" in finding["file"] or "power7" in finding["file"]])

    def test_linux(self):
        findings = evcc_json("check", CORPUS / "linux-6.12")
        self.assertEqual(hits(findings, "misspelt-key"), 18)
        self.assertEqual({finding["rule"] for finding in findings if finding["level"] != "warning"},
                         {"conflicting-metric", "value-too-wide", "uses-withheld"})

    def test_intel_disagrees_with_oprofile(self):
        caches = {"l2_rqsts.demand_data_rd_hit", "l2_rqsts.rfo_hit", "l2_rqsts.code_rd_hit", "uops_retired.total_cycles"}
        expected = {
            "skylake": caches | {"l2_lines_in_all", "arith_divider_active", "br_inst_retired.all_branches_pebs",
                                 "uops_retired.stall_cycles", "cpu_clk_unhalted.ref_tsc"},
            "haswell": caches | {"l2_rqsts.l2_pf_hit", "uops_retired.core_stall_cycles", "int_misc_recovery_cycles"},
            "silvermont": set(),
        }
        findings = evcc_json("check", OPROFILE, "--against", CORPUS / "intel-perfmon")
        for cpu, names in expected.items():
            own = [each for each in findings if each["rule"] == "different-encoding" and f"/{cpu}/" in each["file"]]
            self.assertEqual({finding["message"].split()[0] for finding in own}, names)
            for finding in own:
                self.assertIn(f"/{cpu}_core.json", finding["notes"][0]["file"])

    def test_a_platform_name_does_not_pair_with_every_pvr(self):
        self.assertIn("no CPU for the same machines",
                      evcc("check", OPROFILE, "--cpu", "ppc64/power6", "--against", CORPUS / "linux-6.12/powerpc", status=2).stderr)

    def test_intel_update(self):
        changes = evcc_json("diff", CORPUS / "intel-update/before.json", CORPUS / "intel-update/after.json")
        self.assertEqual([(each["change"], each["name"], each["old"], each["new"]) for each in changes if each["change"] != "description"],
                         [("encoding", "UOPS_RETIRED.TOTAL_CYCLES", "0xa8001c2", "0x108001c2"),
                          ("added", "BR_MISP_EXEC.INDIRECT", None, "0xe489")])
