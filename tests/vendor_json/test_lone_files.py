"""Files out of their tree, and events that share a register."""

import json

from support import Test, encode, evcc, evcc_json


def intel(name, code, **more):
    return {"EventName": name, "EventCode": code, "UMask": "0x1", "Counter": "0,1,2,3", "SampleAfterValue": "1003", **more}


class LoneFiles(Test):
    def file(self, name, contents):
        return self.tree({name: json.dumps(contents)}) / name

    def test_a_kind_of_core_keeps_its_pmu(self):
        for stem, pmu in (("alderlake_gracemont", "cpu_atom"), ("alderlake_goldencove", "cpu_core"), ("goldmont", None)):
            path = self.file(f"{stem}_core.json", {"Header": {}, "Events": [intel("A.B", "0xc4")]})
            self.assertEqual(encode(path, None, ["A.B"])["A.B"].get("pmu"), pmu)

    def test_a_value_that_is_spelt_like_a_key_tells_nothing(self):
        path = self.file("model.json", [{"EventName": "A", "EventCode": "0x12", "BriefDescription": "UMask"}])
        self.assertEqual([row["cpu"] for row in evcc_json("list", path)], ["json/model"])

    def test_only_the_cores_of_one_hybrid_are_one_model(self):
        events = json.dumps({"Header": {}, "Events": [intel("A.B", "0xc4")]})
        tree = self.tree({f"{stem}_core.json": events for stem in ("a_goldencove", "a_gracemont", "b_skymont")})
        rows = evcc_json("encode", tree, "--cpu", "intel/a_*", "cpu_core/A.B/", "cpu_atom/A.B/")
        self.assertEqual([row["pmu"] for row in rows], ["cpu_core", "cpu_atom"])
        refusal = evcc("encode", tree, "--cpu", "*cove", "--cpu", "*skymont", "A.B", status=2).stderr
        self.assertIn("there are 2 CPUs here", refusal)

    def test_the_name_of_a_file_does_not_make_it_intels(self):
        path = self.file("my_core.json", [{"EventName": "PM_X", "EventCode": "0x4001e"}])
        self.assertEqual(encode(path, None, ["PM_X"])["PM_X"]["code"], "0x4001e")

    def test_one_register_cannot_hold_two_filters(self):
        events = [intel(name, code, MSRIndex=register, MSRValue=value) for name, code, register, value in (
            ("FRONT.A", "0xc6", "0x3f7", "0x11"), ("FRONT.B", "0xc6", "0x3f7", "0x13"), ("FRONT.C", "0xc6", "0x3f7", "0x11"),
            ("OCR.A", "0xb7", "0x1a6", "0x1"), ("OCR.B", "0xbb", "0x1a7", "0x2"))]
        path = self.file("skylake_core.json", {"Header": {}, "Events": events})
        for specs, fit in (("FRONT.A FRONT.B", False), ("FRONT.A FRONT.C", True), ("FRONT.A OCR.A OCR.B", True)):
            rows = evcc_json("encode", path, "--allocate", *specs.split())
            self.assertEqual("error" not in rows[0], fit, specs)
            if not fit:
                self.assertIn("register", rows[0]["error"])

    def test_early_arm_cores_have_no_mode_filter(self):
        for part, filters in (("0x41c09", False), ("0x41c0f", True)):
            path = self.file("core.json", {"architecture": "armv7-a", "cpuid": part, "events": [{"code": 8, "name": "A"}]})
            self.assertEqual("config" in encode(path, None, ["A:u"])["A:u"], filters)

    def test_two_codes_that_differ_withhold_the_event(self):
        path = self.file("model.json", [{"EventName": "A", "EventCode": "0x12", "ConfigCode": "0x13"}])
        self.assertIn("contradictory-fields", encode(path, None, ["A"])["A"]["error"])

    def test_a_pattern_lists_the_events_of_the_only_cpu(self):
        path = self.file("skylake_core.json", {"Header": {}, "Events": [intel("A.B", "0xc4"), intel("C.D", "0xc5")]})
        self.assertEqual([row["name"] for row in evcc_json("list", path, "a.b")], ["A.B"])
