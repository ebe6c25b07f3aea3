"""docs/agreement.md states the agreement with libpfm4 as it is."""

from schemes import agreement, libpfm4
from schemes.corpus import NEW, encode_names
from support import EVENTS, TOP, Test, needs_corpus


@needs_corpus
class Agreement(Test):
    def test_the_page_has_each_row_and_explains_each_difference(self):
        page = (TOP / "docs/agreement.md").read_text()
        for tally in agreement.tallies(self.dir):
            with self.subTest(tally.cpu):
                self.assertIn(str(tally), page)
                for difference in tally.differences:
                    event = difference.split()[0].split(".")[0].split(":")[0].upper()
                    self.assertTrue(event in page.upper() or event.startswith("BUS_TRANS_"), difference)

    def test_no_derived_power_code_differs(self):
        for cpu in "ppc64/power6", "ppc64/power7":
            self.assertEqual(agreement.compare_power(cpu).differences, [])

    def test_our_power6_gives_the_same_codes(self):
        ours, theirs = encode_names(EVENTS, "ppc64/power6"), encode_names(NEW, "ppc64/power6")
        shared = ours.keys() & theirs.keys()
        self.assertGreater(len(shared), 780)
        self.assertEqual({name: ours[name].get("config") for name in shared},
                         {name: theirs[name].get("config") for name in shared})

    def test_a_power_name_with_any_certain_group_has_a_config(self):
        rows = encode_names(NEW, "ppc64/power6")
        self.assertEqual({int(rows["PM_LD_REF_L1_GRP47"]["config"], 16)},
                         libpfm4.power_codes("ppc64/power6")["PM_LD_REF_L1"])
        self.assertEqual(rows["PM_LD_REF_L1_GRP47"]["registers"]["mmcr1"], "0x80000000368aa63a")
        self.assertNotIn("config", rows["PM_DERAT_MISS_4K_GRP135"])
