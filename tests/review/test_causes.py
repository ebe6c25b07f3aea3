"""Hits with one cause are one finding, yet each is named, waived and compared with the base by itself."""

import json

from support import Test, evcc, evcc_json

NAMES = [f"UNC_WIDE.N{number}" for number in range(30)]


def entries(finding):
    return [finding["entry"], *(note["entry"] for note in finding["notes"] if "entry" in note)]


class Causes(Test):
    def too_wide(self, names, folder="new", waivers=""):
        events = [{"EventName": name, "Unit": "iMC", "EventCode": "0x4", "UMask": hex(0x100 + NAMES.index(name))}
                  for name in names]
        return self.tree({"x86/mapfile.csv": "Family-model,Version,Filename,EventType\nGenuineIntel-6-55,v1,skylakex,core\n",
                          "x86/skylakex/core.json": '[{"EventName": "A", "EventCode": "0x3c"}]',
                          "x86/skylakex/uncore.json": json.dumps(events, indent=1),
                          "x86/skylakex/waivers": waivers}, folder)

    def test_json_names_every_entry_and_text_a_few(self):
        tree = self.too_wide(NAMES)
        self.assertEqual([entries(finding) for finding in evcc_json("check", tree)], [NAMES])
        for form in "text", "github":
            printed = evcc("check", tree, "--format", form, status=1).stdout
            self.assertEqual(printed.count("also: "), 4)
            self.assertIn("(and 25 more)", printed)

    def test_each_hit_is_waived_by_itself(self):
        tree = self.too_wide(NAMES, waivers=f'value-too-wide {NAMES[0]} known\nvalue-too-wide "{NAMES[7]}" known\n')
        self.assertEqual([entries(finding) for finding in evcc_json("check", tree)], [NAMES[1:7] + NAMES[8:]])

    def test_a_new_hit_of_an_old_cause_is_reported(self):
        old = self.too_wide(NAMES[:9] + NAMES[10:], "old")
        self.assertEqual([entries(finding) for finding in evcc_json("check", self.too_wide(NAMES), "--base", old)],
                         [[NAMES[9]]])

    def test_the_summary_says_that_it_counts_old_hits(self):
        tree = self.too_wide(NAMES)
        self.assertIn("; 30 hits already in the base;", evcc("check", tree, "--base", tree).stderr)
