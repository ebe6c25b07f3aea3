"""evcc diff on the keys of vendor JSON, uncore events, metrics and the files around them"""

import json

from review.diffing import CORE, MAP, UNCORE, DiffTest, edited, linux, metric
from support import evcc


class Keys(DiffTest):
    def check(self, record, kind, name, cases):
        """Each case is on a record of its own name, so that one run serves for all."""
        def tree(which):
            return linux(*(edited(record, **{name: f"N{i}"}, **case[which]) for i, case in enumerate(cases)))

        rows = self.rows(tree(0), tree(1))
        for i, (old, new, expected) in enumerate(cases):
            with self.subTest(old=old, new=new):
                own = [row for row in rows if row["name"] == f"N{i}"]
                self.assertEqual([(row["kind"], row["change"]) for row in own], [(kind, each) for each in expected.split()])
                self.assertTrue(all(row["old"] != row["new"] for row in own))

    def test_core_events(self):
        offcore = {"EventCode": "0xB7, 0xBB", "UMask": "0x1", "MSRIndex": "0x1a6,0x1a7", "MSRValue": "0x10"}
        self.check(CORE[0], "event", "EventName", [
            ({"PEBScounters": "0,1"}, {"PEBScounters": "0"}, "constraints"),
            ({"PEBScounters": "0"}, {}, "constraints"),
            ({"CounterHTOff": "0,1,2"}, {"CounterHTOff": "0,1"}, "constraints"),
            ({}, {"Data_LA": "1"}, "precision"),
            ({"PEBS": "1"}, {"PEBS": "2"}, "precision"),
            ({"PEBS": "1"}, {}, "precision"),
            ({"PEBS": "1"}, {"UMask": "0x4"}, "encoding"),
            (offcore, {**offcore, "EventCode": "0xB7, 0xBC"}, "encoding"),
            (offcore, {**offcore, "MSRIndex": "0x1a6"}, "encoding"),
            ({"Errata": "SKL1"}, {"Errata": "SKL2"}, "description"),
            ({}, {"RetirementLatencyMean": 2.5}, "default"),
            ({}, {"Novel": "0"}, "encoding"),
            ({"Novel": {"a": [1, {"b": 2}]}}, {"Novel": {"a": [1, {"b": 3}]}}, "encoding"),
            ({"UMask": "0x10000"}, {"UMask": "0x20000"}, "encoding"),
            ({"PublicDescription": "An event. More"}, {"PublicDescription": "an event. More"}, "description"),
            (offcore, {**offcore, "EventCode": "0xb7,187", "MSRIndex": "0x1A6, 0x01a7"}, ""),
            ({"CounterHTOff": "0,1"}, {"CounterHTOff": "1, 0"}, ""),
            ({}, {"Data_LA": "0", "Errata": "null", "Invert": 0, "Deprecated": False, "PDISTCounter": "NA"}, ""),
            ({"UMask": "0x102"}, {"UMaskExt": "0x1"}, ""),
            ({}, {"PublicDescription": " An  event"}, ""),
            ({}, {"Unit": "cpu"}, "")])

    def test_uncore_events(self):
        self.check(UNCORE, "uncore", "EventName", [
            *(({}, {key: "0x1"}, "encoding") for key in ("EventCode", "UMask", "PortMask", "CounterMask", "ExtSel", "Novel")),
            ({}, {"Unit": "iMC"}, "encoding"),
            ({}, {"PerPkg": None}, "encoding"),
            ({}, {"Compat": "x"}, "encoding"),
            ({"ScaleUnit": "64Bytes"}, {"ScaleUnit": "32Bytes"}, "encoding"),
            ({"ScaleUnit": "64Bytes"}, {"ScaleUnit": "64Bits"}, "encoding"),
            ({"Filter": "config1=0x1"}, {"Filter": "config1=0x2"}, "encoding"),
            ({"Filter": "rubbish"}, {"Filter": "nonsense"}, "encoding"),
            ({}, {"Counter": "0"}, "constraints"),
            ({}, {"Experimental": "1"}, "description"),
            ({}, {"Deprecated": "1"}, "description"),
            ({}, {"BriefDescription": "Another"}, "description"),
            ({}, {"EventCode": 53, "UMask": "0X021", "Unit": "cha", "PerPkg": True, "Counter": "1,0", "FCMask": "0x00"}, ""),
            ({"Unit": "CBO"}, {"Unit": "CBOX"}, ""),
            ({"ScaleUnit": "64Bytes"}, {"ScaleUnit": "6.4e1Bytes"}, ""),
            ({"Filter": "filter_opc=0x182,filter_nc=1"}, {"Filter": "filter_nc=0x1, filter_opc=386"}, ""),
            ({"PortMask": "0x4"}, {"Filter": "ch_mask=4"}, "")])

    def test_metrics(self):
        self.check(metric("", "A.X / B.X"), "metric", "MetricName", [
            ({}, {"ScaleUnit": "100%"}, "formula"),
            ({}, {"AggregationMode": "PerChip"}, "formula"),
            ({}, {"Novel": "1"}, "formula"),
            ({"MetricThreshold": "A.X > 1"}, {"MetricThreshold": "A.X > 2"}, "threshold"),
            ({}, {"MetricThreshold": "A.X > 2"}, "threshold"),
            ({"MetricGroup": "G"}, {"MetricGroup": "G;H"}, "constraints"),
            *(({}, {key: "NO_GROUP_EVENTS"}, "constraints") for key in ("MetricConstraint", "MetricgroupNoGroup", "Compat", "Unit")),
            ({}, {"DefaultMetricgroupName": "G"}, "default"),
            ({}, {"PublicDescription": "Words"}, "description"),
            ({"MetricExpr": "A.X:p"}, {"MetricExpr": "A.X:P"}, "formula"),
            ({"MetricExpr": "A.X"}, {"MetricExpr": "A.X:R"}, "formula"),
            ({"MetricExpr": "min(A.X, B.X)"}, {"MetricExpr": "min(B.X, A.X)"}, "formula"),
            ({"MetricExpr": "NO.SUCH + 1"}, {"MetricExpr": "NO.SUCH + 2"}, "formula"),
            ({"MetricExpr": "A.X >= 1"}, {"MetricExpr": "A.X >= 2"}, "formula"),
            ({"MetricExpr": "A.X >= 1"}, {"MetricExpr": "A.X>=1"}, ""),
            ({"MetricExpr": "NO.SUCH + 1000"}, {"MetricExpr": "1e3 + no.such"}, ""),
            ({"MetricExpr": "cpu@A.X\\,cmask\\=10\\,inv@ > #SMT_on"}, {"MetricExpr": "#smt_on < cpu@a.x\\,inv\\=1\\,cmask\\=0xa@"}, ""),
            ({"MetricGroup": "G;H"}, {"MetricGroup": "H; G;"}, ""),
            ({"MetricConstraint": "NO_NMI_WATCHDOG"}, {"MetricConstraint": "NO_GROUP_EVENTS_NMI"}, ""),
            ({"ScaleUnit": "100%"}, {"ScaleUnit": "1e2%", "MetricGroup": ""}, "")])

    def test_a_config_that_is_only_the_code_is_not_repeated(self):
        old, new = (linux({"EventName": "BARE", "EventCode": code}) for code in ("0xc5", "0xc4"))
        self.assertEqual(self.printed(old, new), "encoding    x86/lake BARE: EventCode 0xc5 -> 0xc4\n")

    def test_fields_are_shown(self):
        old, new = linux(UNCORE), linux(edited(UNCORE, UMask="0x22"), core=[edited(CORE[0], UMask=None), *CORE[1:]])
        self.assertEqual(self.printed(old, new), "encoding    x86/lake A.X: UMask 0x2 -> 0x0 (0x224 -> 0x24)\n"
                                                 "encoding    x86/lake UNC_U (uncore_cha): UMask 0x21 -> 0x22\n")
        self.assertEqual(self.rows(old, new)[1], {
            "cpu": "x86/lake", "name": "UNC_U", "change": "encoding", "kind": "uncore", "pmu": "uncore_cha",
            "old": "uncore_cha/event=0x35,umask=0x21/", "new": "uncore_cha/event=0x35,umask=0x22/",
            "fields": [{"field": "UMask", "old": "0x21", "new": "0x22"}]})


class Names(DiffTest):
    def test_they_come_go_and_change(self):
        old = linux(UNCORE, edited(UNCORE, EventName="UNC_GONE", UMask="1"), metric("gone", "A.X"), metric("was", "B.X + 1"))
        new = linux(edited(UNCORE, EventName="UNC_V"), edited(UNCORE, EventName="UNC_NEW", UMask="2"), metric("new", "C.X"),
                    metric("is", "1+(B.X)"))
        self.assertEqual(self.named(old, new), ["removed uncore UNC_GONE", "removed metric gone", "renamed uncore UNC_V",
                                                "renamed metric is", "added uncore UNC_NEW", "added metric new"])
        self.assertEqual(self.named(old, new, "--change", "added"), ["added uncore UNC_NEW", "added metric new"])
        self.assertEqual(self.named(old, new, "--change", "added", "--change", "removed", "--change", "metric"),
                         ["removed metric gone", "added metric new"])
        evcc("diff", *self.pair(old, new), "--change", "encoding", status=0)
        self.assertIn("'codes' is no kind", evcc("diff", *self.pair(old, new), "--change", "codes", status=2).stderr)

    def test_second_definitions(self):
        first, second = metric("m", "A.X"), metric("m", "B.X")
        self.assertEqual(self.named(linux(first, second), linux(metric("m", "(B.X)"), metric("m", "(A.X)"))), [])
        self.assertEqual(self.named(linux(first, UNCORE), linux(first, UNCORE, first, UNCORE, CORE[0])), [])
        self.assertEqual(self.named(linux(first, second), linux(first, metric("m", "C.X"))), ["formula metric m"])
        self.assertEqual([row["new"] for row in self.rows(linux(first), linux(second, first))], ["a second definition: B.X"])
        self.assertEqual(self.named(linux(UNCORE, edited(UNCORE, UMask="1")), linux(UNCORE, edited(UNCORE, UMask="2"))),
                         ["encoding uncore UNC_U"])

    def test_a_name_that_is_refused(self):
        bad = edited(UNCORE, EventName="UNC U")
        self.assertEqual(self.named(linux(bad), linux(edited(bad, UMask="1"))), ["encoding uncore UNC U"])

    def test_a_record_that_is_an_event_and_a_metric(self):
        both = {**UNCORE, **metric("m", "UNC_U * 64")}
        self.assertEqual(self.named(linux(both), linux(edited(both, UMask="1"))), ["encoding uncore UNC_U"])
        self.assertEqual(self.named(linux(both), linux(edited(both, MetricExpr="UNC_U"))), ["formula metric m"])


class Formulas(DiffTest):
    def test_the_part_that_changed_and_its_events(self):
        start = "1 + 2 + 3 + 4 + 5 + "
        row, = self.rows(linux(metric("m", start + "A.X * (B.X)"), metric("n", "1")),
                         linux(metric("m", start + "a.x*(C.X - n)"), metric("n", "1")))
        self.assertEqual(row["difference"], "... 5 + a.x * [-B.X-] {+(C.X - n)+}")
        self.assertEqual([row[key] for key in ("events_added", "events_removed", "metrics_added")], [["C.X"], ["B.X"], ["n"]])

    def test_an_event_reaches_metrics_through_others(self):
        metrics = [metric("direct", "cpu@a.x\\,cmask\\=1@"), metric("second", "2 * DIRECT"), metric("third", "second + third + A.XY"),
                   metric("broken", "second >= 1"), metric("other", "B.X + UNC_U")]
        old = linux(UNCORE, *metrics)
        rows = self.rows(old, linux(*metrics, core=[edited(CORE[0], UMask="1"), *CORE[1:]]))
        self.assertEqual([(row["change"], row["reaches"]) for row in rows],
                         [("encoding", ["broken", "direct", "second", "third"]), ("removed", ["other"])])
        self.assertIn("; still used by 1 metric: other\n", self.printed(old, linux(*metrics)))

    def test_a_hybrid_s_event_reaches_its_own_core_s_metrics(self):
        def tree(mask):
            return linux(metric("big", "A.X", Unit="cpu_core"), metric("small", "A.X", Unit="cpu_atom"),
                         metric("borrows", "cpu_atom@A.X@", Unit="cpu_core"), metric("both", "A.X"), edited(UNCORE, UMask=mask),
                         core=[edited(CORE[0], Unit="cpu_core"), edited(CORE[0], Unit="cpu_atom", UMask=mask)])

        self.assertEqual([(row["cpu"], row.get("reaches")) for row in self.rows(tree("1"), tree("4"))],
                         [("x86/lake/cpu_atom", ["borrows", "both", "small"]), ("x86/lake", None)])
        self.assertEqual(self.named(tree("1"), tree("4"), "--cpu", "x86/lake/cpu_core"), ["encoding uncore UNC_U"])

    def test_intel_s_letters_stand_for_their_names(self):
        def tree(formula, threshold="a > 1", **letters):
            record = {"MetricName": "m", "LegacyName": "metric_m", "Formula": formula, "Constants": [],
                      "Events": [{"Name": name, "Alias": letter} for letter, name in letters.items()],
                      "Threshold": {"Formula": threshold, "ThresholdMetrics": [{"Alias": threshold[0], "Value": "metric_m"}]}}
            return {"mapfile.csv": "GenuineIntel-6-55,V1,/L/lake_core.json,core\nGenuineIntel-6-55,V1,/L/lake_metrics.json,metrics\n",
                    "L/lake_core.json": json.dumps({"Header": {}, "Events": CORE}), "L/lake_metrics.json": json.dumps({"Metrics": [record]})}

        old = tree("a / b", a="A.X", b="B.X:c1")
        self.assertEqual(self.rows(old, tree("(b) / c", "z > 1.0", c="B.X:c1", b="A.X")), [])
        self.assertEqual([(row["old"], row["new"]) for row in self.rows(old, tree("a / b", b="A.X", a="B.X:c1"))],
                         [("A.X / B.X:c1", "B.X:c1 / A.X")])
        self.assertEqual(self.named(old, tree("a / b", a="A.X", b="B.X:c2")), ["formula metric m"])
        self.assertEqual(self.named(old, tree("a / b", "a > 2", a="A.X", b="B.X:c1")), ["threshold metric m"])


class OtherFiles(DiffTest):
    def test_groups_and_totals(self):
        old = linux(metricgroups={"G": "One text"}, counter=[{"Unit": "CHA", "CountersNumGeneric": "4"}])
        new = linux(metricgroups={"G": "Another text"}, counter=[{"Unit": "CHA", "CountersNumGeneric": 2}])
        self.assertEqual(self.printed(old, new), "constraints x86/lake (uncore_cha): CountersNumGeneric 4 -> 2\n"
                                                 "description x86/lake G (group): [-One-] {+Another+} text\n")

    def test_system_tables_standard_events_and_common_metrics(self):
        def tree(n):
            device = {"Unit": "imx8_ddr", "Compat": "i.MX8"}
            return {"arm64/mapfile.csv": "0x00000000410fd030,v1,arm/x,core\n",
                    "arm64/std.json": json.dumps([{"EventName": "USED", "EventCode": 0x40 + n}, {"EventName": "IDLE", "EventCode": n},
                                                  metric("shared", f"USED * {n}")]),
                    "arm64/arm/x/e.json": json.dumps([{"ArchStdEvent": "used"}, {"ArchStdEvent": "shared"}]),
                    "arm64/nxp/sys/e.json": json.dumps([{"EventName": "ddr.read", "EventCode": n, **device},
                                                        metric("bytes", "ddr.read * 4", **device)]),
                    "common/common/metrics.json": json.dumps([metric("ipc", f"instructions / {n}")])}

        self.assertEqual([(row["cpu"], row["name"], row.get("reaches")) for row in self.rows(tree(1), tree(2))],
                         [("arm64/arm/x", "USED", ["shared"]), ("arm64/nxp/sys", "ddr.read", ["bytes"]), ("arm64", "IDLE", None),
                          ("arm64/arm/x", "shared", None), ("common/common", "ipc", None)])
        self.assertEqual({row["cpu"] for row in self.rows(tree(1), tree(2), "--cpu", "arm64/arm/x")}, {"arm64/arm/x"})

    def test_intel_s_files_that_no_cpu_reads(self):
        def tree(n):
            return {"mapfile.csv": "GenuineIntel-6-55,V1,/L/lake_core.json,core\n",
                    "L/lake_core.json": json.dumps({"Header": {"Version": n}, "Events": CORE}),
                    "L/lake_retire_latency.json": json.dumps({"Data": {"A.X": {"MEAN": n + 0.5}}}),
                    "L/perf/lake_metrics_perf.json": json.dumps([metric("m", f"A.X / {n}")])}

        self.assertEqual([(row["change"], row["cpu"]) for row in self.rows(tree(1), tree(2))],
                         [("formula", "L/perf/lake_metrics_perf.json"), ("default", "L/lake_retire_latency.json")])

    def test_arm_s_telemetry(self):
        def tree(slots=5, formula="A / 5", members=("m",), roots=("m",), units="percent"):
            return {"core.json": json.dumps({
                "product_configuration": {"implementer": "0x41", "part_num": "0xd49", "num_slots": slots},
                "events": {"A": {"code": "0x40"}},
                "metrics": {"m": {"formula": formula, "units": units, "events": ["A"]}, "n": {"formula": "A"}},
                "groups": {"metrics": {"G": {"metrics": members}}},
                "methodologies": {"topdown_methodology": {"decision_tree": {"root_nodes": roots}}}})}

        for keys, expected in (({"formula": "(a)/5.0"}, []), ({"formula": "A / 4"}, ["formula metric m"]),
                               ({"units": "MPKI"}, ["formula metric m"]), ({"members": ["m", "n"]}, ["constraints metric G"]),
                               ({"roots": ["n"]}, ["constraints metric root_nodes"]), ({"slots": 4}, ["constraints cpu"])):
            self.assertEqual(self.named(tree(), tree(**keys)), expected)

    def test_a_new_cpu_is_summed_up(self):
        new = {**linux(), "x86/mapfile.csv": MAP + "GenuineIntel-6-A[AC],v1,pond,core\n",
               "x86/pond/all.json": json.dumps([*CORE, UNCORE, metric("m", "A.X")])}
        self.assertEqual(self.printed(linux(), new), "added       x86/pond: a CPU with 4 names, 1 uncore event on 1 PMU, 1 metric, "
                                                     "for GenuineIntel-6-A[AC]\n")

    def test_one_record_may_mean_other_terms_in_another_generation(self):
        text = json.dumps({"Header": {}, "Events": [edited(UNCORE, Unit="PCU", UMask="0x40", PerPkg=None)]})
        old, new = self.pair({"haswellx_uncore.json": text}, {"skylakex_uncore.json": text})
        self.assertIn("uncore_pcu/event=0x35,occ_sel=0x1/ -> uncore_pcu/event=0x35,umask=0x40/",
                      evcc("diff", f"{old}/haswellx_uncore.json", f"{new}/skylakex_uncore.json", status=1).stdout)

    def test_a_file_of_metrics_moves_to_the_other_kind_of_core(self):
        def perfmon(core):
            events = json.dumps({"Header": {}, "Events": CORE})
            metrics = [{"MetricName": "m", "Formula": "a", "Events": [{"Name": "A.X", "Alias": "a"}]}]
            return {"mapfile.csv": "GenuineIntel-6-97,V1,/L/lake_gracemont_core.json,hybridcore,0x20,0x000001,Atom\n"
                                   "GenuineIntel-6-97,V1,/L/lake_goldencove_core.json,hybridcore,0x40,0x000001,Core\n"
                                   f"GenuineIntel-6-97,V1,/L/lake_metrics_{core}_core.json,metrics,,,\n",
                    "L/lake_gracemont_core.json": events, "L/lake_goldencove_core.json": events,
                    f"L/lake_metrics_{core}_core.json": json.dumps({"Header": {}, "Metrics": metrics})}

        self.assertIn("m (metric): core cpu_core -> cpu_atom", self.printed(perfmon("goldencove"), perfmon("gracemont")))

    def test_between_formats(self):
        def perfmon(mask):
            return {"mapfile.csv": "GenuineIntel-6-55,V1,/L/lake_core.json,core\nGenuineIntel-6-55,V1,/L/lake_more.json,uncore\n",
                    "L/lake_core.json": json.dumps({"Header": {}, "Events": CORE}),
                    "L/lake_more.json": json.dumps({"Events": [edited(UNCORE, UMaskExt=mask, PerPkg=None), {"MetricName": "m"}]})}

        old = linux(edited(UNCORE, UMask="0x121"), metric("m", "A.X"))
        self.assertIn("metrics are not compared", evcc("diff", *self.pair(old, perfmon("0x1"))).stderr)
        self.assertEqual(self.named(old, perfmon("0x2")), ["encoding uncore UNC_U"])
