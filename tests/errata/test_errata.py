"""The errata, and the comparison of uncore events that they come from."""

import csv
import json
import re
import sys

from errata import intel_reading
from errata.compiled import ERRATA, errata, compiled, lacks_extsel
from support import ANSWERS, CORPUS, EVCC, TOP, Test, evcc, evcc_json, needs_corpus, run

TREES = [CORPUS / "linux-6.12", CORPUS / "linux-2026-02"]
NAME = "UNC_Q_TxL_FLITS_G1.HOM_REQ"


class Errata(Test):
    def linux(self, tree="tree", model="haswellx", **fields):
        event = {"EventName": NAME, "Unit": "QPI", "UMask": "0x2", "BriefDescription": "Flits", **fields}
        return self.tree({"x86/mapfile.csv": f"Family-model,Version,Filename,EventType\nGenuineIntel-6-3F,v1,{model},core\n",
                          f"x86/{model}/uncore.json": json.dumps([event])}, tree)

    def test_form_of_the_file(self):
        rows = list(errata())
        self.assertEqual(len({row[:4] for row in rows}), len(rows))
        wrongs = {row[:4] for row in rows}
        for cpu, name, field, wrong, right in rows:
            value = {"ScaleUnit": r"\d+%", "MetricExpr": r"\S+@"}.get(field, "0x[0-9a-f]{1,16}")
            self.assertRegex(f"{name} {field} {wrong} {right}",
                             r" [*/] duration_time$" if field == "WholeExpr" else rf"^[\w.]+ \w+( {value}){{2}}$")
            self.assertNotIn((cpu, name, field, right), wrongs)

    def test_applies_only_to_the_wrong_value_on_its_cpu(self):
        for tree, code, applies in ((self.linux("a"), 0x100, True), (self.linux("b", EventCode="0x100"), 0x100, False),
                                    (self.linux("c", EventCode="1"), 1, False), (self.linux("d", "haswell"), 0, False)):
            with self.subTest(tree.name):
                self.assertEqual("evcc: applied 1 erratum " in evcc(tree, "-o", self.dir / "t.c").stderr, applies)
                (events,) = compiled(self, tree).values()
                self.assertEqual(events[NAME].terms.get("event", 0), code)

    def test_check_sees_the_files_as_written(self):
        wrong, right = self.linux("wrong"), self.linux("right", EventCode="0x100")
        self.assertEqual([finding["message"] for finding in evcc_json("check", wrong, "--against", right)],
                         [f"{NAME} is uncore_qpi/umask=0x2/ here, but uncore_qpi/event=0x100,umask=0x2/ in x86/haswellx"])
        self.assertEqual(len(evcc_json("check", right, "--against", wrong)), 1)
        self.assertIn("; 1 name compared", evcc("check", right, "--against", right, "-Werror").stderr)

    def test_another_pmu_is_a_difference(self):
        self.assertEqual(len(evcc_json("check", self.linux("a"), "--against", self.linux("b", Unit="HA"))), 1)


@needs_corpus
class Corpus(Test):
    def test_no_tree_differs_from_intel(self):
        intel = intel_reading.read_tree(CORPUS / "intel-servers")
        for tree in TREES:
            linux, compared = compiled(self, tree / "x86"), 0
            for cpu, events in intel.items():
                ours = linux[cpu.replace("intel/", "x86/")]
                for name in events.keys() & ours.keys():
                    (pmu, terms, rule), event = events[name], ours[name]
                    if event.rule == "value-too-wide" and lacks_extsel(pmu, terms):
                        continue
                    own = {key: value for key, value in event.terms.items() if not (rule and key.startswith("filter_"))}
                    self.assertEqual((event.pmu, own, event.rule), (pmu, terms, None), f"{tree.name} {cpu} {name}")
                    compared += 1
            self.assertGreater(compared, 20_000)

    def test_file_is_what_the_script_derives(self):
        done = run(sys.executable, ERRATA.with_name("derive.py"), EVCC, CORPUS / "intel-servers", *TREES)
        self.assertEqual((done.stdout, done.stderr), (ERRATA.read_text(), ""))

    def test_known_mistakes_are_covered(self):
        covered = {row[:2] for row in errata()}
        with open(ANSWERS / "linux-6.12-mistakes.tsv") as table:
            for kind, cpu, name, *_ in csv.reader(table, delimiter="\t"):
                if kind.endswith(("-lost", "too-wide", "filter-unshifted", "percent-twice")):
                    self.assertIn((cpu, name), covered)

    def test_metrics_that_perf_gets_right_are_left_alone(self):
        with open(ANSWERS / "perf-metrics.tsv") as table:
            sound = {("x86/" + row[0], row[1]) for row in csv.reader(table, delimiter="\t")}
        # perf's answers are for one second, where the duration makes no difference.
        self.assertEqual({row[:2] for row in errata() if row[2] != "WholeExpr"} & sound, set())

    def test_a_rate_is_for_any_duration(self):
        row, = evcc_json("metric", TREES[0], "--cpu", "x86/sapphirerapids", "--set", "duration_time=10", "--counts", "-",
                         "tma_info_system_upi_data_transmit_bw", input="9000000000,,UNC_UPI_TxL_FLITS.ALL_DATA,1,100.00,,\n")
        self.assertAlmostEqual(row["value"], 9e9 * 64 / 9 / 1e6 / 10)

    def test_a_filter_by_thread_is_enabled(self):
        # SNBEP_CBO_PMON_CTL_TID_EN is bit 19.
        self.assertIn(f" config={1 << 19 | 0x135:#x} ",
                      evcc("encode", TREES[0], "--cpu", "x86/broadwellx", "LLC_REFERENCES.PCIE_WRITE").stdout)

    def test_what_perf_opens_rightly_is_left_alone(self):
        with open(ANSWERS / "perf-uncore.tsv") as table:
            sound = {("x86/" + row[0], row[1]) for row in csv.reader(table, delimiter="\t")}
        listed = {row[:2] for row in errata()} & sound
        # These are for the newer tree, and restore what 6.12 has.
        self.assertEqual({cpu for cpu, _ in listed}, {"x86/skylakex"})
        self.assertNotIn("applied", evcc(TREES[0], "--cpu", "x86/skylakex", "--no-metrics", "-o", self.dir / "t.c").stderr)
