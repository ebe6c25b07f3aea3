"""Files out of their tree, and events that share a register."""

import json

from support import Test, encode, evcc_json


def intel(name, code, **more):
    return {"EventName": name, "EventCode": code, "UMask": "0x1", "Counter": "0,1,2,3", "SampleAfterValue": "1003", **more}


class LoneFiles(Test):
    def file(self, name, contents):
        return self.tree({name: json.dumps(contents)}) / name

    def test_a_kind_of_core_keeps_its_pmu(self):
        for stem, pmu in (("alderlake_gracemont", "cpu_atom"), ("alderlake_goldencove", "cpu_core"), ("goldmont", None)):
            path = self.file(f"{stem}_core.json", {"Header": {}, "Events": [intel("A.B", "0xc4")]})
            self.assertEqual(encode(path, None, ["A.B"])["A.B"].get("pmu"), pmu)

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
