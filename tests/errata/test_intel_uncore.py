"""Intel's own uncore files."""

import json
import shutil

from errata import intel_reading
from errata.compiled import compiled, lacks_extsel
from support import CORPUS, Test, evcc_json, needs_corpus


class Reader(Test):
    def file(self, *events, name="lake"):
        events = [{"EventName": f"UNC_{i}", "Unit": "CHA", "EventCode": "1", "BriefDescription": f"Event {i}", **event}
                  for i, event in enumerate(events)]
        return self.tree({f"{name}_uncore.json": json.dumps({"Events": events})}) / f"{name}_uncore.json"

    def test_generation_decides_the_clock_and_the_occupancy_field(self):
        events = {"Unit": "NCU", "Counter": "FIXED"}, {"Unit": "PCU", "UMask": "0xc0"}
        for name, clock, term in (("icelake", "clock", {"umask": 0xc0}), ("meteorlake", "cncu", {"umask": 0xc0}),
                                  ("haswellx", "ncu", {"occ_sel": 3})):
            with self.subTest(name):
                found = compiled(self, self.file(*events, name=name))[f"intel/{name}_uncore"]
                self.assertEqual(found["UNC_0"][:2], ("uncore_" + clock, {"event": 0xff}))
                self.assertEqual(found["UNC_1"].terms, {"event": 1, **term})

    def test_doubtful_events_are_withheld(self):
        for rule, event in (("contradictory-fields", {"Unit": "IIO", "PortMask": "1", "UMaskExt": "0x20"}),
                            ("contradictory-fields", {"UMask": "0x101", "UMaskExt": "2"}),
                            ("value-too-wide", {"UMaskExt": "0x100000000"}),
                            ("bad-uncore-field", {"Filter": "Filter0", "FILTER_VALUE": "1"}),
                            ("bad-uncore-field", {"Filter": "Filter1", "FILTER_VALUE": "0x100000000"}),
                            ("bad-uncore-field", {"Filter": "Filter1", "FILTER_VALUE": "x"}),
                            ("missing-filter", {"Unit": "IIO", "Filter": "fc, chnl", "PortMask": "1"}),
                            ("unknown-counter", {"CounterType": "OTHER"}),
                            ("unknown-key", {"UMaskExt2": "1"})):
            with self.subTest(event):
                self.assertEqual([finding["rule"] for finding in evcc_json("check", self.file(event))], [rule])


@needs_corpus
class Corpus(Test):
    def compare(self, found, expected):
        self.assertEqual(sorted(found), sorted(expected))
        for name, (pmu, terms, rule) in expected.items():
            event = found[name]
            if event.rule == "value-too-wide" and lacks_extsel(pmu, terms):
                continue
            self.assertEqual((event.pmu, event.rule, event.per_package), (pmu, rule, True), name)
            if not rule:
                self.assertEqual(event.terms, terms, name)

    def test_every_event_agrees_with_a_second_reading(self):
        for tree, total in ("intel-servers", 21_100), ("intel-perfmon", 32):
            found, expected = compiled(self, CORPUS / tree), intel_reading.read_tree(CORPUS / tree)
            self.assertEqual(sorted(found), sorted(expected))
            self.assertEqual(sum(map(len, expected.values())), total)
            for cpu in expected:
                with self.subTest(cpu):
                    self.compare(found[cpu], expected[cpu])

    def test_one_file_in_its_tree_or_outside(self):
        for path in "intel-perfmon/HSW/events/haswell_uncore.json", "intel-servers/JKT/events/Jaketown_uncore.json":
            for given in CORPUS / path, shutil.copy(CORPUS / path, self.dir):
                with self.subTest(given):
                    (found,) = compiled(self, given).values()
                    self.compare(found, intel_reading.read_file(CORPUS / path))
