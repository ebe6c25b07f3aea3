"""Spellings, faults and layouts that the vendors' trees of today do not have."""

import json
import random
import re

from support import Test, encode, evcc, evcc_json

MAP = "Family-model,Version,Filename,EventType\nGenuineIntel-6-5E,v1,lake,core\nAuthenticAMD-25-1,v1,zen,core\n"


def events(*records):
    return json.dumps([{"EventName": "E", "EventCode": "0x24", **record} for record in records], indent=1)


class Reader(Test):
    def row(self, record, model="lake", spec=None):
        record = {key: value for key, value in {"EventName": "E", "EventCode": "0x24", **record}.items() if value != ...}
        tree = self.tree({"x86/mapfile.csv": MAP, f"x86/{model}/a.json": json.dumps([record])})
        return encode(tree, f"x86/{model}", [spec or record["EventName"]]).popitem()[1]

    def findings(self, text):
        printed = evcc(self.tree({"a.json": text}) / "a.json", "-Werror", "-o", self.dir / "t.c", status=1).stderr
        return re.findall(r"a\.json:(\d+:\d+): error: .* \[([\w-]+)\]$", printed, re.M)

    def test_intel_fields(self):
        fixed = {"EventCode": ..., "EventName": "INST_RETIRED.ANY", "UMask": "0x1"}
        for record, config, config1 in (
                ({"CounterMask": "10"}, 0xa000024, 0), ({"CounterMask": 16, "Invert": True}, 0x10800024, 0),
                ({"UMask": "0X1 ", "UMaskExt": "0x02"}, 0x20000000124, 0), ({"UMask2": "0x80"}, 0x800000000024, 0),
                ({"UMask": "0x201"}, 0x20000000124, 0), ({"Equal": "1", "CounterMask": "2"}, 0x1002000024, 0),
                ({"UMask": "0x1,0x2,0x4,0x8", "MSRIndex": "0x3E0,0x3E1,0x3E2,0x3E3", "MSRValue": "0x5",
                  "ProgrammingRestriction": "MSRIndex-UMask"}, 0x124, 5),
                ({"UMask": "0x1,0x2,0x4,0x8", "MSRIndex": "0x3E2", "MSRValue": "0x5"}, 0x424, 5),
                ({"EventCode": "0xB7, 0xBB", "MSRIndex": "0x1a7", "MSRValue": "0x8000000000000001"}, 0xbb, 2**63 + 1),
                ({"Filter": "null", "Errata": None}, 0x24, 0), (fixed, 0xc0, 0),
                ({**fixed, "Counter": "32"}, 0xc0, 0), ({**fixed, "EventName": "INST_RETIRED.PREC_DIST"}, 0x100, 0),
                ({**fixed, "EventName": "NEW", "UMask": "0x8", "Counter": "fixed counter 7"}, 0x800, 0)):
            with self.subTest(record):
                row = self.row(record)
                self.assertEqual((row.get("config"), row.get("config1")), (hex(config), hex(config1)), row)

    def test_doubt_withholds(self):
        for model, record, rule in (
                ("lake", {"UMask3": "0"}, "unknown-key"), ("lake", {"umask": "0x1"}, "unknown-key"),
                ("lake", {"Novel": {"a": [1]}}, "unknown-key"), ("lake", {"PortMask": "0x1"}, "unknown-key"),
                ("lake", {"Uint": "CHA"}, "unknown-key"), ("lake", {"ProgrammingRestriction": "New"}, "unknown-key"),
                ("lake", {"EventCode": "0x124"}, "value-too-wide"), ("lake", {"CounterMask": "256"}, "value-too-wide"),
                ("lake", {"Invert": "2"}, "value-too-wide"), ("lake", {"UMask": "0x10000"}, "value-too-wide"),
                ("lake", {"MSRIndex": "0x3F6", "MSRValue": "0x10000"}, "value-too-wide"),
                ("lake", {"MSRIndex": "0x3F8", "MSRValue": "0x1"}, "unknown-register"),
                ("lake", {"UMask": "0x101", "UMaskExt": "0x2"}, "contradictory-fields"),
                ("lake", {"ConfigCode": "0x1"}, "unsupported-flag"), ("lake", {"Counter": "0,64"}, "no-such-counter"),
                ("lake", {"EventCode": ..., "Counter": "Fixed counter 1"}, "missing-code"),
                ("zen", {"UMask": "0x100"}, "value-too-wide"), ("zen", {"EventCode": "0x1000"}, "value-too-wide"),
                ("zen", {"MSRValue": "0x1"}, "unsupported-flag"), ("zen", {"AnyThread": "1"}, "unsupported-flag")):
            with self.subTest(record):
                self.assertIn(rule, self.row(record, model).get("error", ""))

    def test_other_architectures_take_only_a_code(self):
        for arch, record, rule in (("arm64", {"UMask": "0x1"}, "unsupported-flag"),
                                   ("arm64", {"EventCode": "0x10000"}, "value-too-wide"),
                                   ("riscv", {"EventCode": hex(1 << 48)}, "value-too-wide"),
                                   ("arm64", {"ArchStdEvent": "e", "EventCode": "0x25"}, "conflicting-name")):
            tree = self.tree({f"{arch}/std.json": events({}), f"{arch}/m/a.json": events(record)}, f"for-{arch}")
            self.assertIn(rule, encode(tree, None, ["E"])["E"]["error"])

    def test_power_code_names_its_counter(self):
        tree = self.tree({"powerpc/power10/a.json": events({"EventCode": "0x300f4"}, {"EventName": "F"})})
        self.assertEqual([row["counters"] for row in encode(tree, None, ["E", "F"]).values()], ["0x4", "0xf"])

    def test_suggested_period_yields_to_the_users(self):
        self.assertEqual([self.row({"SampleAfterValue": "2000003"}, spec=spec)["period"] for spec in ("E", "E:5")],
                         [2000003, 5])

    def test_counters_that_the_cpu_lacks(self):
        tree = self.tree({"x86/lake/a.json": events({"Counter": "4,5"}, {"EventName": "F", "Counter": "3,4"}),
                          "x86/lake/counter.json": '[{"Unit": "core", "CountersNumGeneric": 4}]'})
        rows = encode(tree, None, ["E", "F"])
        self.assertIn("no-such-counter", rows["E"]["error"])
        self.assertEqual(rows["F"]["counters"], "0x8")

    def test_name_with_two_encodings_across_files(self):
        tree = self.tree({"x86/lake/a.json": events({}, {"EventName": "E.B"}), "x86/lake/b.json": events({"UMask": "1"})})
        rows = encode(tree, None, ["E", "E.B"])
        self.assertIn("conflicting-name", rows["E"]["error"])
        self.assertEqual(rows["E.B"]["config"], "0x24")

    def test_event_without_unit_is_on_every_kind_of_core(self):
        tree = self.tree({"x86/lake/a.json": events({}, {"EventName": "A", "Unit": "cpu_atom"},
                                                    {"EventName": "L", "Unit": "cpu_lowpower"})})
        self.assertEqual([(row["cpu"], row["name"]) for row in evcc_json("list", tree, "--cpu", "x86/lake")],
                         [("x86/lake/cpu_atom", "A"), ("x86/lake/cpu_atom", "E"),
                          ("x86/lake/cpu_lowpower", "E"), ("x86/lake/cpu_lowpower", "L")])

    def test_fatal_faults_have_places(self):
        start = '[{"EventName": "E",\n'
        for text, place, rule in (
                (start + ' "EventCode": "0x24g"}]', "2:16", "bad-number"),
                (start + ' "EventCode": "0x10000000000000000"}]', "2:16", "bad-number"),
                (start + ' "EventCode": -1}]', "2:15", "bad-number"),
                (start + ' "EventCode": "\\u0030xg"}]', "2:16", "bad-number"),
                (start + ' "EventCode": ["1"]}]', "2:15", "bad-value"),
                (start + ' "EventCode": "1", "Event\\u0043ode": "1"}]', "2:21", "repeated-tag"),
                (start + ' "EventCode": "1",}]', "2:19", "syntax"), (start + ' "EventCode": 1', "2:16", "syntax"),
                (start + ' "EventCode": "1"}] x', "2:21", "syntax"), ("[1]", "1:2", "syntax"), ("", "1:1", "syntax"),
                ("7", "1:1", "syntax"), ("{}", "1:1", "syntax"), ('[{"EventCode": "1"}]', "1:2", "missing-field"),
                ('[{"Offmodule": ' + "[" * 40, "1:46", "over-limit"),
                ('[{"ScaleUnit": "' + "x" * 65537 + '"}]', "1:17", "over-limit"),
                ('[{"EventName": "' + "x" * 256 + '"}]', "1:17", "over-limit")):
            with self.subTest(text[:70]):
                self.assertEqual(self.findings(text), [(place, rule)])

    def test_file_as_people_save_it(self):
        clean = events(*({"EventName": f"E{i}", "UMask": "1", "BriefDescription": 'a "b"\n c'} for i in range(900)))
        outputs = {evcc(self.tree({"a.json": text}) / "a.json", "-o", "-").stdout
                   for text in (clean, "\ufeff" + clean.replace("\n", "\r\n"), clean.replace("\n", ""))}
        self.assertEqual(len(outputs), 1)

    def test_layouts(self):
        perfmon = events({"Offcore": "0"})
        arm = '{"events": [{"code": 36, "name": "E"}, {"description": "a bus signal"}], "cpuid": "0x41d0c"}'
        for number, (files, below, cpu) in enumerate((
                ({"tools/perf/pmu-events/arch/x86/mapfile.csv": MAP, "tools/perf/pmu-events/arch/x86/lake/a.json": events({}),
                  "tools/perf/pmu-events/arch/test/soc/a.json": "[", "arch/x86/Makefile": ""}, "", "x86/lake"),
                ({"arch/x86/mapfile.csv": MAP, "arch/x86/lake/a.json": events({})}, "", "x86/lake"),
                ({"copy/mapfile.csv": MAP, "copy/lake/a.json": events({})}, "copy", "x86/lake"),
                ({"lake/a.json": events({"Counter": "0"})}, "lake", "x86/lake"),
                ({"mapfile.csv": MAP, "other/lake_core_v9.json": perfmon}, "other/lake_core_v9.json", "intel/lake"),
                ({"mapfile.csv": "GenuineIntel-6-1,V1,/A/a_core.json,core\nGenuineIntel-6-2,V1,/B/b_core.json,core",
                  "B/b_core.json": perfmon}, "", "intel/b"),
                ({"arm64/data/n1.json": arm}, "arm64/data", "arm/n1"),
                ({"x86/lake_core.json": perfmon}, "x86/lake_core.json", "intel/lake"),
                ({"pmu/n1.json": arm, "pmu/pmu-schema.json": "{}", "cpus.json": "{}"}, "", "arm/n1"))):
            with self.subTest(files):
                tree = self.tree(files, f"t{number}") / below
                self.assertEqual([row["cpu"] for row in evcc_json("list", tree)], [cpu])
                self.assertEqual(encode(tree, None, ["E"])["E"]["config"], "0x24")

    def test_file_alone_is_encoded_only_if_its_vendor_shows(self):
        def row(record):
            return encode(self.tree({"a.json": events({"EventCode": "0x28f", **record})}) / "a.json", None, ["e"])["e"]

        self.assertEqual(row({"EventName": "e", "UMask": "0x3"})["config"], "0x20000038f")
        self.assertNotIn("config", row({"EventName": "e"}))

    def test_only_the_chosen_cpu_is_read(self):
        tree = self.tree({"x86/mapfile.csv": MAP, "x86/lake/a.json": events({}), "x86/zen/a.json": "[\0"})
        self.assertEqual(encode(tree, "x86/lake", ["E"])["E"]["config"], "0x24")
        self.assertRegex(evcc(tree, "-o", self.dir / "t.c", status=1).stderr, r"zen/a\.json:1:2: error: .*NUL")

    def test_link_out_of_the_tree_is_refused(self):
        tree = self.tree({"x86/mapfile.csv": MAP, "x86/lake/a.json": events({})})
        (tree / "x86/lake/b.json").symlink_to(self.tree({"b.json": "[]"}, "outside") / "b.json")
        self.assertIn("[unsafe-path]", evcc(tree, "-o", self.dir / "t.c", status=1).stderr)

    def test_damaged_files_never_crash(self):
        dice = random.Random(5)
        files = {"x86/mapfile.csv": MAP.replace("5E", "(5[C-E]|4{2})-[[:xdigit:]]+"), "x86/std.json": events({}),
                 "x86/lake/a.json": events({"ArchStdEvent": "e", "BriefDescription": 'a\\"\n'},
                                           {"EventName": "F", "Counter": "Fixed counter 1", "X": [{"a": 1}, None]})}
        for _ in range(150):
            path = dice.choice(list(files))
            text = list(files[path])
            for _ in range(dice.randint(1, 3)):
                at = dice.randrange(len(text))
                text[at:at + dice.randint(0, 2)] = dice.choice(["", *'"\\[]{}(),:|-*0'])
            done = evcc(self.tree({**files, path: "".join(text)}), "-Werror", "-o", self.dir / "t.c", status=None)
            self.assertIn(done.returncode, (0, 1), done.stderr)
