"""Intel's and Arm's own metric files, against Python's evaluation of their formulas."""

import json
import math
import random
import re

from support import CORPUS, Test, evcc, evcc_json, needs_corpus

INTEL, ARM = CORPUS / "intel-servers", CORPUS / "arm-telemetry"
TOPDOWN = {"RETIRING": "retiring", "BAD_SPECULATION": "bad-spec", "FRONTEND_BOUND": "fe-bound",
           "BACKEND_BOUND": "be-bound", "HEAVY_OPERATIONS": "heavy-ops", "BRANCH_MISPREDICTS": "br-mispredict",
           "FETCH_LATENCY": "fetch-lat", "MEMORY_BOUND": "mem-bound"}
TERMS = {"c": "cmask", "e": "edge", "i": "inv", "u": "umask", "ocr_msr_val=": "offcore_rsp"}
MODIFIERS = {"sup": "k", "user": "u", "retire_latency": "R", "perf_metrics": "", "one_unit": ""}
SOCKETS, BOXES, CORES, SECONDS, HERTZ = 2, 5, 12, 2.5, 2.1e9


def perf_label(name):
    """What one would give to perf stat -e for one of Intel's names."""
    if name.startswith("PERF_METRICS."):
        return "topdown-" + TOPDOWN[name.split(".")[1]]
    name, *suffixes = name.lower().split(":")
    modifiers = "".join(MODIFIERS.get(suffix, "") for suffix in suffixes)
    names = {"c": "thresh"} if name.startswith("unc_") else TERMS
    terms = ",".join(f"{names[match[1]]}={match[2]}" for suffix in suffixes if suffix not in MODIFIERS
                     for match in [re.fullmatch(r"(\D+)(\d\w*)", suffix)])
    if terms:
        return f"{name}/{terms}/" if name.startswith("unc_") else f"cpu/{name},{terms}/{modifiers}"
    return f"{name}:{modifiers}" if modifiers else name


class Boxes(float):
    """A count that is summed over all boxes. Index 0 is the first of each socket."""

    def __getitem__(self, _):
        return self / BOXES


def intel_value(record, counts, smt):
    constants = {"HYPERTHREADING_ON": smt, "THREADS_PER_CORE": 1 + smt, "SOCKET_COUNT": SOCKETS, "20": 20,
                 "DURATIONTIMEINMILLISECONDS": SECONDS * 1000, "CHAS_PER_SOCKET": BOXES,
                 "SYSTEM_TSC_FREQ": HERTZ * (SECONDS if record["Category"] == "TMA" else 1),
                 "system.sockets[0].cpus.count * system.socket_count": CORES * (1 + smt)}
    names = {"DURATIONTIMEINSECONDS": SECONDS, **{item["Alias"]: constants[item["Name"]] for item in record["Constants"]}}
    for item in record["Events"]:
        share = BOXES * SOCKETS if "one_unit" in item["Name"] else 1
        names[item["Alias"]] = Boxes(counts[perf_label(item["Name"])] / share)
    try:
        return eval(record["Formula"].replace("> =", ">=").replace("#NA", "None"), names)
    except ZeroDivisionError:
        return None


def intel_verdict(record, values):
    threshold = record["Threshold"]
    names = {item["Alias"]: values[item["Value"]] for item in threshold["ThresholdMetrics"]}
    return bool(eval(threshold["Formula"].replace("&", "and").replace("|", "or"), names))


def values_of(tree, cpu, counts, *settings):
    text = "".join(f"{count},,{label},1000,100.00,,\n" for label, count in counts.items())
    rows = evcc_json("metric", tree, "--cpu", cpu, "--counts", "-", *(f"--set={item}" for item in settings), "*", input=text)
    return {row["metric"]: row for row in rows}


@needs_corpus
class Corpus(Test):
    def compare_intel(self, directory, name, smt):
        records = json.loads((INTEL / directory / "metrics" / f"{name}_metrics.json").read_text())["Metrics"]
        records = [record for record in records if not re.search("percore|FREERUN_", str(record["Events"]))]
        chance = random.Random(smt)
        counts = {perf_label(item["Name"]): chance.randrange(10**6, 10**9) for record in records for item in record["Events"]}
        boxed = [label for label in counts if label in ("unc_cha_clockticks", "unc_p_clockticks")]
        boxed = [label for label in boxed if "cha" in label or any("[0]" in record["Formula"] for record in records)]
        ours = values_of(INTEL, f"intel/{name}", counts, f"smt_on={smt}", f"num_packages={SOCKETS}",
                         f"duration_time={SECONDS}", f"system_tsc_freq={HERTZ}", f"num_cpus_online={CORES * (1 + smt)}",
                         *(f"source_count({label})={BOXES}" for label in boxed))
        values = {record["LegacyName"]: intel_value(record, counts, smt) for record in records}
        self.assertGreater(len(records), 270)
        for record in records:
            row, value = ours[record["MetricName"]], values[record["LegacyName"]]
            if value is None:
                self.assertNotEqual(name, "sapphirerapids")
                continue
            self.assertTrue(row["value"] is not None and math.isclose(row["value"], value, rel_tol=1e-9, abs_tol=1e-9), (row, value))
            if record.get("Threshold", {}).get("Formula"):
                self.assertEqual((row["has_verdict"], row["flagged"]), (True, intel_verdict(record, values)), row)

    def test_intel_agrees_with_python(self):
        for directory, name in ("SPR", "sapphirerapids"), ("ICX", "icelakex"), ("GNR", "graniterapids"):
            for smt in 0, 1:
                with self.subTest(name, smt=smt):
                    self.compare_intel(directory, name, smt)

    def test_arm_agrees_with_python(self):
        for path in sorted(set(ARM.glob("*.json")) - set(ARM.glob("*schema*"))):
            file, chance = json.loads(path.read_text()), random.Random(1)
            counts = {name: chance.randrange(10**6, 10**9) for name in file["events"]}
            ours = values_of(ARM, f"arm/{path.stem}", counts)
            self.assertEqual(ours.keys(), file["metrics"].keys())
            for name, record in file["metrics"].items():
                self.assertTrue(math.isclose(ours[name]["value"], eval(record["formula"], dict(counts)), rel_tol=1e-9), name)
            codes = {name: int(event["code"], 0) for name, event in file["events"].items() if "PMU" in event["accesses"]}
            self.assertEqual({row["spec"]: int(row["config"], 0) for row in evcc_json("encode", path, *codes)}, codes)
            self.assertEqual({row["metric"] for row in evcc_json("metric", path, "TopdownL1")},
                             set(file["methodologies"]["topdown_methodology"]["decision_tree"]["root_nodes"]))

    def test_every_metric_of_intel_compiles_or_has_a_rule(self):
        rows = evcc_json("list", INTEL, "--metrics")
        files = [path for path in INTEL.glob("*/metrics/*_metrics.json") if "hbm" not in path.name]
        self.assertEqual(len(rows), sum(len(json.loads(path.read_text())["Metrics"]) for path in files))
        self.assertEqual({(row["metric"], row["withheld"].split(":")[0]) for row in rows if "withheld" in row},
                         {("Info_System_Power", "uncountable-metric"), ("Info_Thread_Slots_Utilization", "uncountable-metric")})
        self.assertEqual({row["cpu"] for row in rows if "threshold_withheld" in row}, {"intel/sierraforest"})
        alone = evcc_json("list", INTEL / "SPR/metrics/sapphirerapidshbm_metrics.json", "--metrics")
        self.assertEqual((len(alone), sum("withheld" in row for row in alone)), (311, 2))

    def test_intel_tree_and_uncore_specs(self):
        for cpu in "haswellx", "skylakex", "icelakex", "sapphirerapids", "graniterapids", "sierraforest":
            with self.subTest(cpu):
                rows = evcc_json("metric", INTEL, "--cpu", f"intel/{cpu}", "*")
                top = {row["metric"]: row["children"] for row in rows if "TopdownL1" in row["groups"]}
                self.assertEqual(top.keys(), {"Frontend_Bound", "Bad_Speculation", "Backend_Bound", "Retiring"})
                self.assertIn("Core_Bound", top["Backend_Bound"])
                specs = {spec for row in rows for spec in row["events"] if spec.lower().startswith("unc")}
                for row in evcc_json("encode", INTEL, "--cpu", f"intel/{cpu}", *specs):
                    self.assertIn("terms", row)


def intel_metric(name, formula, *events, **more):
    return {"MetricName": name, "Formula": formula, **more,
            "Events": [{"Name": event, "Alias": alias} for alias, event in zip("abc", events)]}


class Intel(Test):
    def perfmon(self, *metrics, text=None):
        core = [{"EventName": "A.B", "EventCode": "0x10", "UMask": "0x1", "Counter": "0,1"}]
        uncore = [{"EventName": "UNC_C_ONE", "Unit": "CBO", "EventCode": "0x35", "UMask": "0x3", "Filter": "CBoFilter1[28:20]"},
                  {"EventName": "UNC_C_TWO", "Unit": "CBO", "EventCode": "0x35", "UMask": "0x43",
                   "Filter": "CBoFilter1[28:20], CBoFilter1[15:0]"}]
        rows = "".join(f"GenuineIntel-6-3F,V1,/haswellx_{kind}.json,{kind}\n" for kind in ("metrics", "core", "uncore"))
        return self.tree({"mapfile.csv": "Family-model,Version,Filename,EventType\n" + rows,
                          "haswellx_core.json": json.dumps({"Events": core}), "haswellx_uncore.json": json.dumps({"Events": uncore}),
                          "haswellx_metrics.json": text or json.dumps({"Metrics": metrics})})

    def test_suffixes(self):
        for name, expected in {"A.B:c2:e1:SUP": "cpu/A.B,cmask=2,edge=1/k", "A.B:c0": "cpu/A.B,cmask=0/", "A.B:USER": "A.B:u",
                               "A.B:retire_latency": "A.B:R", "PERF_METRICS.RETIRING": "topdown-retiring",
                               "UNC_C_ONE:opc=0x182:c1": "uncore_cbox/event=0x35,filter_opc=0x182,thresh=1,umask=3/",
                               "UNC_C_ONE:filter1=0x2": "uncore_cbox/config1=0x200000000,event=0x35,umask=3/",
                               "UNC_C_ONE": "uses-withheld", "UNC_C_TWO:opc=0x182": "uses-withheld", "A.C": "unknown-in-formula",
                               "A.B:z1": "uncountable-metric", "A.B+1": "uncountable-metric", "A.B:": "uncountable-metric"}.items():
            with self.subTest(name):
                (row,) = evcc_json("metric", self.perfmon(intel_metric("m", "a", name)), "m")
                self.assertEqual(row["events"] or [row["withheld"].split(":")[0]], [expected])

    def test_a_hybrid_s_metrics_are_for_one_kind_of_core(self):
        core = json.dumps({"Events": [{"EventName": "A.B", "EventCode": "0x10", "UMask": "0x1", "Counter": "0,1"}]})
        tree = self.tree({"mapfile.csv": "Family-model,Version,Filename,EventType,Core Type,Native Model ID,Core Role Name\n"
                          "GenuineIntel-6-97,V1,/lake_gracemont_core.json,hybridcore,0x20,0x000001,Atom\n"
                          "GenuineIntel-6-97,V1,/lake_goldencove_core.json,hybridcore,0x40,0x000001,Core\n"
                          "GenuineIntel-6-97,V1,/lake_metrics_goldencove_core.json,metrics,0x40,0x000001,Core\n",
                          "lake_gracemont_core.json": core, "lake_goldencove_core.json": core,
                          "lake_metrics_goldencove_core.json": json.dumps({"Metrics": [intel_metric("m", "a", "A.B")]})})
        self.assertEqual([(row["pmu"], row["events"]) for row in evcc_json("metric", tree, "m")], [("cpu_core", ["cpu_core/A.B/"])])

    def test_a_level_as_tools_write_it(self):
        for level in 2, 2.0, " 2 ":
            (row,) = evcc_json("metric", self.perfmon(intel_metric("m", "1", Level=level, ParentCategory="p")), "m")
            self.assertEqual(row["groups"], ["TopdownL2", "p_group"])

    def test_faulty_files_get_a_located_error(self):
        for text in '{"Metrics": [', '{"Metrics": 1}', '{"Metrics": [{"a": 1, "a": 2}]}', '{"Metrics": ' + "[" * 40, '{"Metrics": []}x':
            with self.subTest(text):
                self.assertRegex(evcc(self.perfmon(text=text), "-o", "-", status=1).stderr, r"metrics.json:1:\d+: error: ")

    def test_any_value_may_have_the_wrong_type(self):
        sound = intel_metric("m", "a * k", "A.B", LegacyName="old", Level=2, ParentCategory="p", MetricGroup="g",
                             Constants=[{"Name": "20", "Alias": "k"}],
                             Threshold={"Formula": "a > 1", "ThresholdMetrics": [{"Alias": "a", "Value": "old"}]})
        for changed in with_wrong_types(sound):
            self.assertIn(evcc(self.perfmon(changed), "-o", "-", status=None).returncode, (0, 1), changed)


def with_wrong_types(value):
    yield from (None, "", 1, [], [1], {})
    if isinstance(value, dict):
        yield from ({**value, key: wrong} for key in value for wrong in with_wrong_types(value[key]))
    elif isinstance(value, list):
        yield from ([wrong] for wrong in with_wrong_types(value[0]))


def telemetry(minor=0):
    return {"product_configuration": {"product_name": "Core", "implementer": "0x41", "part_num": "0xd49",
                                      "major_revision": "0", "minor_revision": str(minor)},
            "events": {"CPU_CYCLES": {"code": "0x11", "title": "Cycles", "accesses": ["PMU"]},
                       "TRACED": {"code": "0x12", "accesses": ["ETE"]}},
            "metrics": {"cpu_cycles": {"formula": "CPU_CYCLES * 2", "events": ["CPU_CYCLES"]}, "part": {"formula": "1"}},
            "groups": {"metrics": {"General": {"metrics": ["part"]}}},
            "methodologies": {"topdown_methodology": {"decision_tree": {
                "root_nodes": ["cpu_cycles"], "metrics": [{"name": "cpu_cycles", "next_items": ["part", "General", "cpu_cycles"]}]}}}}


class Arm(Test):
    def test_events_and_tree(self):
        tree = self.tree({"core.json": json.dumps(telemetry())})
        self.assertEqual([row["name"] for row in evcc_json("list", tree, "--cpu", "arm/core")], ["CPU_CYCLES"])
        self.assertEqual({row["metric"]: (row["groups"], row["events"]) for row in evcc_json("metric", tree, "*")},
                         {"cpu_cycles": (["TopdownL1"], ["CPU_CYCLES"]), "part": (["General", "TopdownL2", "cpu_cycles_group"], [])})
        self.assertIn("arm/core", evcc("list", tree, "--cpuid", "0x410fd490").stdout)

    def test_spaces_around_values_change_nothing(self):
        plain = json.dumps(telemetry())
        spaced = re.sub(r'"(?!1")([^" ]+)"(?=[],}])', r'" \1 "', plain).replace('"major_revision": " 0 "', '"major_revision": 0.0')
        self.assertEqual(*(evcc(self.tree({"core.json": text}), "-o", "-").stdout for text in (plain, spaced)))

    def test_no_machine_gets_another_revision_s_file(self):
        tree = self.tree({"core.json": json.dumps(telemetry(2)), "core-r0p3.json": json.dumps(telemetry(3))})
        for midr, cpu in ("0x410fd490", "arm/core"), ("0x410fd493", "arm/core-r0p3"), ("0x411fd490", "arm/core-r0p3"):
            self.assertEqual(evcc("list", tree, "--cpuid", midr).stdout.split()[0], cpu)

    def test_any_value_may_have_the_wrong_type(self):
        for changed in with_wrong_types(telemetry()):
            tree = self.tree({"core.json": json.dumps(changed)})
            self.assertIn(evcc(tree / "core.json", "-o", "-", status=None).returncode, (0, 1), changed)
