"""What counters share. The codes are laid out as arch/powerpc/perf/isa207-common.h says."""

from support import EVENTS, ZERO_MASK, Test, evcc, evcc_json, event


class SharedFields(Test):
    def fits(self, tree, *specs):
        return "error" not in evcc_json("encode", tree, "--allocate", *specs)[0]

    def test_power8_has_one_of_each_field(self):
        for first, second, fit in ((0x20 << 32, 0x21 << 32, False), (0x20 << 32, 0x20 << 32, True), (0x20 << 32, 0, True),
                                   (0x1000100, 0x2000100, False), (0x1000100, 0, True),
                                   (0x600000, 0x500000, False), (0x600000, 0x400000, False), (0x600000, 0x600000, True)):
            events = event("A", first | 0x10050, counters="0") + event("B", second | 0x20050, counters="1")
            tree = self.tree({"ppc64/power8/events": events, "ppc64/power8/unit_masks": ZERO_MASK})
            self.assertEqual(self.fits(tree, "A", "B"), fit, (hex(first), hex(second)))

    def test_power_has_one_set_of_modes(self):
        self.assertFalse(self.fits(EVENTS / "ppc64/power6", "PM_CYC:u", "PM_INST_CMPL:k"))
        self.assertTrue(self.fits(EVENTS / "ppc64/power6", "PM_CYC:u", "PM_INST_CMPL:u"))

    def test_perf_is_not_given_an_event_that_only_a_filter_makes(self):
        self.assertIn("filter", evcc("encode", EVENTS / "x86-64/family12h", "--format", "perf", "IBS_OP_BRANCH_RETIRED",
                                     status=1).stderr)
