"""What `check` says of uncore events and metrics: seeded mistakes, their sound neighbours, and Linux's own."""

import collections
import csv
import json
import re

from support import ANSWERS, CORPUS, SHARED, Test, evcc, evcc_json, needs_corpus

CORE = [{"EventName": "RS.EMPTY", "EventCode": "0xa5", "UMask": "0x7"},
        {"EventName": "RS.LONG", "EventCode": "0xa5", "UMask": "0x7", "CounterMask": "6"},
        {"EventName": "OCR.MISS", "EventCode": "0xb7", "UMask": "0x1", "MSRIndex": "0x1a6", "MSRValue": "0x10003"}]
TOR = {"EventName": "UNC_TOR.MISS", "Unit": "CHA", "EventCode": "0x35", "UMask": "0x21"}


def hits(findings):
    """(rule, file, entry) for each finding, and for each hit that is folded into one."""
    return [(finding["rule"], part["file"], part["entry"])
            for finding in findings for part in (finding, *finding["notes"]) if "entry" in part]


class Seeded(Test):
    def model(self, name, records):
        return self.tree({"x86/mapfile.csv": f"Family-model,Version,Filename,EventType\nGenuineIntel-6-55,v1,{name},core\n",
                          f"x86/{name}/core.json": json.dumps(CORE),
                          f"x86/{name}/more.json": json.dumps(records, indent=1)}, name)

    def rules_by_entry(self, name, records):
        found = collections.defaultdict(list)
        for rule, _, entry in hits(evcc_json("check", self.model(name, records))):
            found[entry].append(rule)
        return found

    def assert_events(self, model, cases):
        """Each case is the keys that differ from TOR's, and the rule that they break, if any."""
        for keys, rule in cases:
            with self.subTest(keys):
                self.assertEqual(self.rules_by_entry(model, [TOR | keys]), {TOR["EventName"]: [rule]} if rule else {})

    def assert_metrics(self, model, cases, events=(TOR,), **keys):
        """Each case is a formula, and the rules that it breaks."""
        found = self.rules_by_entry(model, [*events, *({"MetricName": f"m{number}", "MetricExpr": formula, **keys}
                                                      for number, formula in enumerate(cases))])
        self.assertEqual({formula: " ".join(sorted(found[f"m{number}"])) for number, formula in enumerate(cases)}, cases)

    def test_units_and_fields(self):
        self.assert_events("skylakex", [({}, None), ({"Unit": "QPI LL"}, "no-driver"), ({"Unit": "BOGUS"}, "no-driver"),
                                        ({"UMask": "21"}, "decimal-code"),
                                        ({"CounterMask": "1"}, "bad-term"), ({"Filter": "thresh=1"}, None),
                                        ({"ScaleUnit": "64"}, "scale-without-unit"), ({"ScaleUnit": "64Bytes"}, None)])
        self.assert_events("skylake", [({"Unit": "ARB", "CounterMask": "1"}, None)])

    def test_a_unit_that_may_be_new_is_only_named(self):
        for model in "graniterapids", "futurelake":
            done = evcc("check", self.model(model, [TOR | {"Unit": "NOVEL"}]), "-Werror")
            self.assertRegex(done.stderr, f"not examined: .*x86/{model} uncore_novel")
        for unit, expected in ("CHAA", {"UNC_B": ["no-driver"]}), ("CHA2", {"UNC_B": ["no-driver"]}), ("CHA_2", {}):
            self.assertEqual(self.rules_by_entry("graniterapids", [TOR, TOR | {"EventName": "UNC_B", "Unit": unit}]), expected)

    def test_filters(self):
        """As skx_cha_hw_config, hswep_cbox_hw_config and spr_cha_hw_config mask them."""
        self.assert_events("skylakex", [({"Filter": "config1=0x40433"}, "masked-filter"),
                                        ({"Filter": "config1=0x4043300000000"}, None),
                                        ({"Filter": "filter_opc0=0x202", "EventCode": "0x37"}, "masked-filter"),
                                        ({"Filter": "filter_state=1", "EventCode": "0x34", "UMask": "0x11"}, None),
                                        ({"Filter": "filter_state=1", "EventCode": "0x34"}, "masked-filter"),
                                        ({"Filter": "config1=1", "Unit": "iMC"}, "masked-filter")])
        for model, unit in ("haswellx", "CBO"), ("sapphirerapids", "CHA"):
            self.assert_events(model, [({"Unit": unit, "Filter": "filter_tid=0x3e"}, "masked-filter"),
                                       ({"Unit": unit, "Filter": "filter_tid=0x3e,tid_en=1"}, None)])

    def test_events_that_encode_alike(self):
        first = TOR | {"BriefDescription": "Requests that found no line"}
        for keys, is_mistake in [({}, True), ({"EventName": "UNC_OTHER"}, True), ({"EventName": "UNC_TOR.ALL"}, True),
                                 ({"UMask": "0x11"}, False), ({"Unit": "iMC"}, False), ({"Deprecated": "1"}, False),
                                 ({"ScaleUnit": "64Bytes"}, False), ({"BriefDescription": "Requests that found no line"}, False),
                                 ({"EventName": "UNC_TOR_MISS"}, False), ({"EventName": "UNC_TOR"}, False),
                                 ({"BriefDescription": "This event is alias to UNC_TOR.MISS"}, False)]:
            with self.subTest(keys):
                found = self.rules_by_entry("skylakex", [first, TOR | {"EventName": "UNC_TOR.HIT", "BriefDescription": "Hits"} | keys])
                self.assertEqual(list(found.values()), [["same-encoding"]] * is_mistake)
        lost = [first | {"EventName": name, "UMask": "0"} for name in ("UNC_TOR.A", "UNC_TOR.B")]
        self.assertEqual(self.rules_by_entry("skylakex", lost), {"UNC_TOR.B": ["same-encoding"]})

    def test_a_suffix_in_one_of_intels_metrics_that_is_too_wide(self):
        names = ["RS.EMPTY:c255", "RS.EMPTY:c256", "RS.EMPTY:e2", "RS.EMPTY:u0x1"]
        tree = self.tree({
            "mapfile.csv": "Family-model,Version,Filename,EventType\nGenuineIntel-6-55,V1,/SKX/events/skylakex_core.json,core\n"
                           "GenuineIntel-6-55,V1,/SKX/metrics/skylakex_metrics.json,metrics\n",
            "SKX/events/skylakex_core.json": json.dumps({"Events": CORE}),
            "SKX/metrics/skylakex_metrics.json": json.dumps({"Metrics": [
                {"MetricName": f"m{number}", "Formula": "a", "Events": [{"Name": name, "Alias": "a"}]}
                for number, name in enumerate(names)]})})
        self.assertEqual([(rule, entry) for rule, _, entry in hits(evcc_json("check", tree))], [("bad-term", "m1"), ("bad-term", "m2")])

    def test_syntax(self):
        """What perf's build makes of these is from running ParsePerfJson in its pmu-events/metric.py."""
        misread = ["cycles > 1 & slots > 2", "1 < cycles < 9", "cycles | slots > 1", "-cycles", "2 * -(cycles + 1)",
                   "1e-3 * cycles", "2 * (cycles>slots)", "(cycles if -slots else 1)"]
        refused = [f"cycles {sign} 1" for sign in (">=", "<=", "==", "!=", "&&", "||", "**", "=", "and")] + ["!cycles", "~cycles"]
        sound = ["(cycles > 1) & (slots > 2)", "cycles > 1 if slots > 2 else cycles < 3", "min(cycles > 1, slots > 2)",
                 "-1 * cycles", "cycles - slots", "cycles-1", "1e3 * cycles", r"topdown\-retiring - 1", "cycles & slots | 1"]
        self.assert_metrics("skylakex", dict.fromkeys(misread, "misread-formula") | dict.fromkeys(refused, "bad-formula")
                            | dict.fromkeys(sound, ""))

    def test_thresholds(self):
        for threshold, rules in {"m0 > 1 & m0 < 2": "", "m0 > #num_cores-1": "misread-formula", "m0 >= 1": "bad-formula",
                                 "m0 > 1 & gone > 2": "unknown-in-formula"}.items():
            self.assert_metrics("skylakex", {"cycles": rules}, MetricThreshold=threshold)

    def test_names_in_formulas(self):
        self.assert_metrics("skylakex", {
            "GONE.A / GONE.B + #gone": "unknown-in-formula unknown-in-formula unknown-in-formula",
            "(RS.EMPTY / GONE.A": "bad-formula unknown-in-formula",
            r"topdown\-retirin": "absent-event", r"LLC\-load\-mises": "absent-event", "cpu@nothing@": "absent-event",
            r"LLC\-load\-misses + cycles\-t + ref\-cycles + context\-switches": "",
            "msr@tcs@": "absent-event", r"power@energy\-package@": "absent-event", r"power@energy\-pkg@ + TSC": "",
            r"cstate_core@c1\-residency@": "absent-event", r"cstate_module@c6\-residency@": "absent-event",
            r"cstate_core@c1\-residency@ if has_event(cstate_core@c1\-residency@) else 0": "",
            r"qpi@event\=1@": "absent-event", r"upi_0@event\=1@": "", "imc@UNC_TOR.MISS@": "absent-event",
            "cha_3@UNC_TOR.MISS@": "", "m6 + 1": "absent-event", "m16 + 1": "absent-event"})

    def test_terms_in_formulas(self):
        self.assert_metrics("skylakex", {
            r"cpu@RS.EMPTY\,umask\=1@": "ored-term", r"cpu@RS.EMPTY\,umask\=0xf@": "", r"RS.LONG@cmask\=1@": "ored-term",
            r"cpu@RS.EMPTY\,cmask\=1\,inv@": "", r"cpu@OCR.MISS\,offcore_rsp\=0x10001@": "ored-term",
            r"cpu@event\=1\,umask\=1\,umask\=2@": "ored-term", r"cha@UNC_TOR.MISS\,umask\=0x11@": "ored-term",
            r"cpu@RS.EMPTY\,cmask\=0x100@": "bad-term", r"cpu@RS.EMPTY\,thresh\=1@": "bad-term",
            r"cpu@RS.EMPTY\,cmsk\=1@": "bad-term", r"UNC_TOR.MISS@cmask\=1@": "bad-term", r"UNC_TOR.MISS@thresh\=1@": "",
            r"cha@UNC_TOR.MISS\,config1\=0x40433@": "masked-filter", r"cha@UNC_TOR.MISS\,config1\=0x4043300000000@": ""})

    def test_percentages(self):
        twice = ["100 * cycles / slots", "cycles / slots * 100.0", "1e2 * d_ratio(cycles, slots)", "100 - 100 * cycles / slots",
                 "max(100 * cycles / slots, 0)", "m0 / 2", "(100 * cycles / slots if #SMT_on else 0)"]
        once = ["cycles / slots", "cycles * 20 / 100 / slots", "m0 / 100", "(100 * cycles + slots) / slots", "m0 / m1"]
        self.assert_metrics("skylakex", dict.fromkeys(twice, "percent-twice") | dict.fromkeys(once, ""), ScaleUnit="100%")
        self.assert_metrics("skylakex", dict.fromkeys(twice, ""), ScaleUnit="1%")

    def test_rates(self):
        self.assert_metrics("skylakex", {"64 * UNC_TOR.MISS / 1e6": "missing-duration", "m0 / duration_time": "",
                                         "UNC_TOR.MISS / TSC * #system_tsc_freq": ""}, BriefDescription="Reads [MB / sec]")

    def test_a_name_with_a_blank_can_be_waived(self):
        tree = self.model("skylakex", [{"MetricName": "a b", "MetricExpr": "cycles"}])
        evcc("check", tree, "-Werror", status=1)
        (tree / "x86/skylakex/waivers").write_text('separator-in-name "a b" scripts use it\n')
        evcc("check", tree, "-Werror")


@needs_corpus
class Published(Test):
    RULES = {"blank-in-name": {"separator-in-name"}, "duplicate-metric": {"repeated-metric", "conflicting-metric"},
             "extsel-lost": {"different-encoding"}, "umaskext-lost": {"different-encoding"},
             "portmask-lost": {"different-encoding"}, "filter-unshifted": {"masked-filter"},
             "metric-does-not-open": {"absent-event", "bad-term", "uses-withheld"}, "no-pmu": {"no-driver"},
             "percent-twice": {"percent-twice"}, "scale-without-unit": {"scale-without-unit"},
             "term-ored": {"ored-term"}, "too-wide": {"value-too-wide"}}

    def test_every_known_mistake_of_linux_is_reported(self):
        findings = evcc_json("check", CORPUS / "linux-6.12", "--against", CORPUS / "intel-servers")
        found = collections.defaultdict(set)
        for rule, file, entry in hits(findings):
            found[rule].add((re.search(r"linux-6.12/(.*)/", file)[1], entry))
        known = collections.defaultdict(set)
        with open(ANSWERS / "linux-6.12-mistakes.tsv", encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                known[row["kind"]].add((row["cpu"], row["name"]))
        self.assertEqual(set(known), set(self.RULES))
        for kind, rules in self.RULES.items():
            with self.subTest(kind):
                reported = set().union(*(found[rule] for rule in rules))
                self.assertEqual(known[kind] - reported, set())
                # These rules find more than the list has.
                if not rules & {"different-encoding", "masked-filter", "separator-in-name"}:
                    self.assertEqual(reported - known[kind], set())
        counts = collections.Counter(finding["rule"] for finding in findings)
        self.assertEqual(counts["value-too-wide"], len({cpu for cpu, _ in known["too-wide"]}))
        self.assertLess(counts["no-driver"], 20)

    def test_each_mistake_of_a_file_with_several_is_reported(self):
        found = hits(evcc_json("check", SHARED / "cases/unexamined/arch"))
        self.assertEqual(sorted((rule, entry) for rule, _, entry in found),
                         [("bad-formula", "m"), ("bad-uncore-field", "UNC_A"), ("conflicting-name", "UNC_A"),
                          ("unknown-in-formula", "m")])
