"""Searching with evcc list. evprof shares the matching and the ranking."""

import json

from support import CORPUS, Test, evcc, evcc_json, needs_corpus

EVENTS = {
    "A_FAR.THING": ("Something else", "It rises after a mispredicted jump"),
    "BR_MISP_RETIRED.ALL_BRANCHES": ("All mispredicted branch instructions retired", ""),
    "BR_MISP_RETIRED.AA_CALL": ("Mispredicted calls", ""),
    "CLEARS.COUNT": ("Clears that follow a misprediction", ""),
    "DTLB.WALK": ("Loads that miss the DTLB", ""),
    "L2.HIT": ("Reads served by the second level", ""),
    "L2.HIT_MORE": ("More", ""),
    "STORES.ANY": ("An architectural count of STLB stores", ""),
}
UNCORE = {"EventName": "UNC_M_CAS.RD", "EventCode": "0x4", "Unit": "iMC", "BriefDescription": "Reads of DRAM"}
METRIC = {"MetricName": "bad_guesses", "MetricExpr": "CLEARS.COUNT / L2.HIT", "MetricGroup": "Speculation;Summary",
          "BriefDescription": "Mispredicts for each hit"}


def first_column(done):
    return [line.split()[0] for line in done.stdout.splitlines()]


class MadeUp(Test):
    def setUp(self):
        super().setUp()
        events = [{"EventName": name, "EventCode": hex(0x10 + number), "BriefDescription": brief,
                   **({"PublicDescription": long} if long else {})}
                  for number, (name, (brief, long)) in enumerate(EVENTS.items())]
        self.input = self.tree({"x86/mapfile.csv": "Family-model,Version,Filename,EventType\nGenuineIntel-6-55,v1,m,core\n",
                                "x86/m/all.json": json.dumps([*events, UNCORE, METRIC])})

    def found(self, *words):
        return first_column(evcc("list", self.input, "--cpu", "m", *words))

    def refusal(self, *words, status=1):
        done = evcc("list", self.input, "--cpu", "m", *words, status=status)
        self.assertEqual(done.stdout, "")
        return done.stderr

    def test_names_come_before_descriptions_and_those_before_long_ones(self):
        self.assertEqual(self.found("mispredict"), ["BR_MISP_RETIRED.ALL_BRANCHES", "BR_MISP_RETIRED.AA_CALL",
                                                    "CLEARS.COUNT", "bad_guesses", "A_FAR.THING"])

    def test_the_whole_name_comes_first(self):
        for words in (["l2.hit"], ["L2", "hit"]):
            self.assertEqual(self.found(*words), ["L2.HIT", "L2.HIT_MORE"])

    def test_every_word_must_match_in_any_order_case_and_ending(self):
        for words in (["dtlb", "miss"], ["MISSES", "Dtlb"], ["loads dtlb"], ["dtlb*", "missing"]):
            self.assertEqual(self.found(*words), ["DTLB.WALK"], words)

    def test_a_short_word_is_not_found_inside_a_plain_one(self):
        self.assertNotIn("STORES.ANY", self.found("hit"))
        self.assertEqual(self.found("tlb"), ["DTLB.WALK", "STORES.ANY"])

    def test_uncore_events_are_found_by_description_and_pmu(self):
        self.assertEqual(self.found("reads"), ["L2.HIT", "UNC_M_CAS.RD"])
        self.assertEqual(self.found("imc", "reads"), ["UNC_M_CAS.RD"])

    def test_globs_match_whole_names_in_the_tables_order(self):
        self.assertEqual(self.found("*.[wh]*"), ["DTLB.WALK", "L2.HIT", "L2.HIT_MORE"])
        self.assertEqual(self.found("--metrics", "spec*"), ["bad_guesses"])
        self.assertIn("whole name", self.refusal("mispredicted*"))

    def test_metrics_are_marked_in_text_and_apart_in_json(self):
        self.assertRegex(evcc("list", self.input, "summary").stdout, r"^bad_guesses +\[metric\] Mispredicts")
        self.assertEqual([row["name"] for row in evcc_json("list", self.input, "mispredict")],
                         [name for name in self.found("mispredict") if name != "bad_guesses"])
        self.assertEqual([(row["metric"], row["groups"]) for row in evcc_json("list", self.input, "--metrics", "mispredict")],
                         [("bad_guesses", ["Speculation", "Summary"])])

    def test_no_match_says_what_to_try(self):
        self.assertIn("did you mean 'mispredicted calls'?", self.refusal("mispredcited", "calls"))
        self.assertIn("nothing matches 'zebra'", self.refusal("calls", "zebra"))
        self.assertIn("try fewer", self.refusal("calls", "dram"))
        self.assertIn("32 words", self.refusal("a " * 33, status=2))

    def test_odd_words_are_only_text(self):
        for word in ("%s%n", "\x1b[2J", "é", "x" * 5000, "\\"):
            self.assertNotIn("\x1b", self.refusal(word))
        self.assertEqual(self.found(""), self.found())


@needs_corpus
class Vendors(Test):
    def test_the_general_event_comes_first(self):
        for cpu, words, wanted in (("graniterapids", "mispredict", "BR_MISP_RETIRED.ALL_BRANCHES"),
                                   ("amdzen5", "mispredict", "ex_ret_brn_misp"),
                                   ("neoverse-n2-v2", "mispredict", "BR_MIS_PRED_RETIRED"),
                                   ("power10", "mispredict", "PM_BR_MPRED_CMPL"),
                                   ("skylake", "instructions", "INST_RETIRED.ANY"),
                                   ("skylake", "branches", "BR_INST_RETIRED.ALL_BRANCHES"),
                                   ("skylake", "cycles", "CPU_CLK_UNHALTED.THREAD"),
                                   ("amdzen5", "branches", "ex_ret_brn")):
            with self.subTest(cpu=cpu, words=words):
                self.assertEqual(first_column(evcc("list", CORPUS / "linux-2026-02", "--cpu", cpu, words))[0], wanted)

    def test_a_hybrids_lines_name_their_kind(self):
        lines = evcc("list", CORPUS / "linux-2026-02", "--cpu", "alderlake", "mispredict").stdout.splitlines()
        self.assertCountEqual([line.split()[:2] for line in lines[:2]],
                              [["BR_MISP_RETIRED.ALL_BRANCHES", kind] for kind in ("[cpu_core]", "[cpu_atom]")])
