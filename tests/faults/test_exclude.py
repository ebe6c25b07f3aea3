"""evcc --exclude."""

import json
import re

from support import EVENTS, ZERO_MASK, Test, evcc, event, run

MASKS = ZERO_MASK + "name:two type:bitmask default:hit\n\t0x1 extra: hit Hits\n\t0x2 extra: miss Misses\n"
JSON_NAMES = "INST", "INST.ANY", "INST.NOP", "RS.EMPTY", "RS.FULL"

PROGRAM = r"""#include <evcc.h>
#include <stdio.h>
int main(int argc, char **argv)
{
	struct evcc_encoding encoding;
	struct evcc_cpu cpu;

	evcc_cpu_at(evcc_tables(), 0, &cpu);
	while (--argc)
		printf("%x ", evcc_encode(&cpu, *++argv, 0, &encoding) ? 0 : (unsigned)encoding.config);
}
"""


class Exclude(Test):
    def setUp(self):
        super().setUp()
        self.text = self.tree({"i386/atom/events": event("LOADS", 0x10, "two") + event("STORES", 0x11, "two") +
                               event("OTHER", 0x12), "i386/atom/unit_masks": MASKS})
        self.json = self.tree({"x86/lake/a.json": json.dumps(
            [{"EventName": name, "EventCode": "0x10", "UMask": hex(i + 1)} for i, name in enumerate(JSON_NAMES)])}, "json")

    def names(self, tree, options):
        header = evcc(tree, *options.split(), "--constants", "--name", "P", "-o", "-").stdout
        return " ".join(re.findall(r"^#define P_(\w+)_CODE ", header, re.M))

    def test_row_33_an_event_goes_with_its_masks_and_a_mask_alone(self):
        for options, left in (("--exclude loads", "STORES STORES_hit STORES_miss OTHER"),
                              ("--exclude *.miss --exclude OTHER", "LOADS LOADS_hit STORES STORES_hit"),
                              ("--event LOADS --exclude LOADS.hit", "LOADS LOADS_miss"),
                              ("--event LOADS.hit --exclude LOADS.hit", "LOADS LOADS_miss"),
                              ("--event OTHER --exclude LOADS", "OTHER")):
            with self.subTest(options):
                self.assertEqual(self.names(self.text, options), left)

    def test_row_33_a_json_name_goes_alone_and_a_prefix_takes_all(self):
        for options, left in (("--exclude INST.NOP", "INST INST_ANY RS_EMPTY RS_FULL"),
                              ("--exclude INST", "INST_ANY INST_NOP RS_EMPTY RS_FULL"),
                              ("--exclude RS", "INST INST_ANY INST_NOP"),
                              ("--event RS --exclude RS.FULL", "RS_EMPTY")):
            with self.subTest(options):
                self.assertEqual(self.names(self.json, options), left)

    def test_row_33_a_power_name_goes_from_every_group(self):
        left = self.names(EVENTS / "ppc64/power6", "--exclude PM_RUN_CYC")
        self.assertEqual(("PM_RUN_CYC_GRP" in left, "PM_INST_CMPL_GRP" in left), (False, True))

    def test_row_33_linked_tables_lack_the_mask_and_keep_the_default(self):
        evcc(self.text, "--exclude", "LOADS.hit", "-o", self.dir / "t.c")
        (self.dir / "main.c").write_text(PROGRAM)
        program = self.link(self.dir / "main.c", self.dir / "t.c")
        self.assertEqual(run(program, "LOADS.hit", "LOADS.miss", "LOADS", "STORES.hit").stdout, "0 210 110 111 ")

    def test_row_33_an_excluded_defect_is_not_reported(self):
        tree = self.tree({"i386/atom/events": event("WIDE", 0x120) + event("A"), "i386/atom/unit_masks": ZERO_MASK})
        self.assertIn("value-too-wide", evcc(tree, "-o", "-").stderr)
        self.assertEqual(evcc(tree, "--exclude", "WIDE", "-o", "-").stderr, "")

    def test_row_33_a_glob_that_matches_nothing_is_refused(self):
        done = evcc(self.text, "--exclude", "OTHER", "--exclude", "NOPE", "-o", "-", status=2)
        self.assertEqual((done.stdout, done.stderr), ("", "evcc: --exclude 'NOPE' matches no event or mask\n"))
