"""Uncore and system events from Linux's JSON, through the tables."""

import collections
import json
import re

from errata.compiled import errata, lacks_extsel
from support import CC, STRICT, TOP, Test, evcc, evcc_json, needs_corpus, run
from vendor_json import uncore_reading
from vendor_json.reading import LINUX, NEWER

DUMP = TOP / "tests/vendor_json/uncore_all.c"
MAP = "Family-model,Version,Filename,EventType\nGenuineIntel-6-F0,v1,lake,core\n"
CORE = {"EventName": "CYCLES", "EventCode": "0x3c", "BriefDescription": "Cycles"}


def box(**keys):
    record = {"EventName": "UNC_A.B", "Unit": "BOX", "EventCode": "0x12", "BriefDescription": "Things", **keys}
    return {key: value for key, value in record.items() if value is not ...}


class Base(Test):
    def linked(self, tree, *options):
        """What uncore_all.c prints, keyed as the second reading is, and the rules that withhold any."""
        evcc(tree, *options, "-o", self.dir / "t.c")
        events, withheld = {}, {}
        for line in run(self.link(*STRICT, DUMP, self.dir / "t.c")).stdout.split("\n")[:-1]:
            cpu, name, pmu, compat, scale, unit, per_package, deprecated, why, text, terms = line.split("\t")
            key = (re.sub(r"/cpu_\w+$", "", cpu), name, pmu, compat)
            events[key] = uncore_reading.Uncore(scale, unit, per_package == "1", deprecated == "1", text,
                                                {term: int(value) for term, value in re.findall(r"(\w+)=(\d+)", terms)})
            if why:
                withheld[key] = why.split(":")[0]
        return events, withheld


@needs_corpus
class Corpus(Base):
    def compare(self, tree, total):
        expected = uncore_reading.linux(tree)
        events, withheld = self.linked(tree)
        self.assertEqual(len(expected), total)
        self.assertEqual(set(events) ^ set(expected), set())
        corrections = collections.defaultdict(list)
        for cpu, name, field, *values in errata():
            if field != "WholeExpr":  # a metric may share an event's name
                corrections[cpu, name].append((field, *values))
        for key, event in expected.items():
            for field, wrong, right in corrections[key[:2]]:
                if event.terms.get(field, 0) == int(wrong, 0):
                    event.terms[field] = int(right, 0)
            event = event._replace(terms={term: value for term, value in event.terms.items() if value})
            if lacks_extsel(key[2], event.terms) and key[0] in ("x86/jaketown", "x86/ivytown"):
                self.assertEqual(withheld.pop(key), "value-too-wide")
            else:
                self.assertEqual(events[key]._replace(terms={term: value for term, value in events[key].terms.items() if value}), event, key)
        self.assertEqual(withheld, {})

    def test_linux(self):
        self.compare(LINUX, 26102)

    def test_newer_linux(self):
        self.compare(NEWER, 26782)

    def test_generic_events_are_counted_and_are_no_boxes(self):
        for tree in NEWER, NEWER / "common/common":
            self.assertIn("skipped 43 generic events", evcc(tree, "-o", self.dir / "t.c").stderr)
            self.assertNotRegex((self.dir / "t.c").read_text(), "uncore_tool|uncore_software")


class MadeUp(Base):
    def machine(self, *records, system=()):
        files = {"x86/mapfile.csv": MAP, "x86/lake/core.json": json.dumps([CORE]),
                 "x86/lake/uncore.json": json.dumps(records, indent=1)}
        if system:
            files["x86/board/sys/ddr.json"] = json.dumps(system, indent=1)
        return self.tree(files)

    def rows(self, tree, *arguments, cpu="x86/lake"):
        return [row for row in evcc_json("list", tree, "--cpu", cpu, *arguments) if "pmu" in row]

    def test_terms(self):
        for keys, terms in (
                ({"EventCode": ...}, {}), ({"UMask": "0"}, {"event": 0x12}), ({"ExtSel": "1"}, {"event": 0x112}),
                ({"UMask": "0x7fffffffff"}, {"event": 0x12, "umask": 2**39 - 1}),
                ({"EventCode": "0x7c7", "UMask": 56}, {"event": 0x7c7, "umask": 56}),
                ({"EventCode": ..., "ConfigCode": "0xffffffffffffffff"}, {"config": 2**64 - 1}),
                ({"EventCode": ..., "EventidCode": "3", "NodeType": "5"}, {"eventid": 3, "type": 5}),
                ({"UMask": "0xc001ff01", "UMaskExt": "0xc001ff"}, {"event": 0x12, "umask": 0xc001ff01}),
                ({"CounterMask": "10", "Invert": "1", "EdgeDetect": True}, {"event": 0x12, "cmask": 10, "inv": 1, "edge": 1}),
                ({"PortMask": "1", "FCMask": "7", "Filter": "ch_mask=0x1f"}, {"event": 0x12, "ch_mask": 0x1f, "fc_mask": 7}),
                ({"Filter": "a=1, b = 0x2,c=0"}, {"event": 0x12, "a": 1, "b": 2}), ({"Filter": "na"}, {"event": 0x12}),
                ({"EventCode": "0xff", "Counter": "FIXED"}, {"event": 0xff}),
                ({"MetricName": "m", "MetricExpr": "1"}, {"event": 0x12})):
            with self.subTest(keys):
                row, = self.rows(self.machine(box(**keys)))
                self.assertEqual((row["terms"], row.get("withheld")), ({k: hex(v) for k, v in terms.items()}, None))

    def test_units_and_scales(self):
        for unit, pmu in (("iMC", "uncore_imc"), ("UPI LL", "uncore_upi"), ("PAI-EXT", "pai_ext"),
                          ("hisi_sccl,l3c", "hisi_sccl,l3c")):
            self.assertEqual(self.rows(self.machine(box(Unit=unit)))[0]["pmu"], pmu)
        for text, scale, unit in (("64Bytes", "64", "Bytes"), ("6.1E-5 MB/sec", "6.1E-5", "MB/sec"),
                                  ("2events", "2", "events"), ("4", "4", None)):
            row, = self.rows(self.machine(box(ScaleUnit=text)))
            self.assertEqual((row["scale"], row.get("unit")), (scale, unit))

    def test_mistakes_withhold_one_event_and_have_places(self):
        bad = "bad-uncore-field"
        for keys, rule in (
                ({"EventCode": "0x1,0x2"}, bad), ({"UMask": "0x10000000000000000"}, bad), ({"PortMask": "all"}, bad),
                ({"FCMask": [1]}, bad), ({"PerPkg": "yes"}, bad), ({"Filter": "CBoFilter[31:23]"}, bad),
                ({"Filter": "a=1,"}, bad), ({"Filter": ",".join(f"t{n}=1" for n in range(12))}, bad),
                ({"ScaleUnit": "Bytes"}, bad), ({"ScaleUnit": "0B"}, bad), ({"ScaleUnit": "1e999B"}, bad),
                ({"UMaskExt": "1"}, bad), ({"MSRValue": "1"}, bad), ({"Unit": "a/b"}, bad), ({"Compat": "(a"}, bad),
                ({"ExtSel": "2"}, "value-too-wide"), ({"Novel": "0"}, "unknown-key"), ({"FILTER_VALUE": "1"}, "unknown-key"),
                ({"ConfigCode": "1"}, "contradictory-fields"), ({"Counter": "FIXED"}, "contradictory-fields"),
                ({"PortMask": "2", "Filter": "ch_mask=1"}, "contradictory-fields")):
            with self.subTest(keys):
                tree = self.machine(box(**keys), box(EventName="UNC_Z"))
                self.assertEqual([row.get("withheld", "").split(":")[0] for row in self.rows(tree)], [rule, ""])
                printed = evcc(tree, "-o", self.dir / "t.c").stderr
                self.assertRegex(printed, rf"(?s)uncore\.json:\d+:\d+: .*\[{rule}\].*1 entry is withheld")
                self.assertNotIn(rule, evcc(tree, "--event", "UNC_Z", "-o", self.dir / "t.c").stderr)

    def test_a_name_that_no_spec_could_hold(self):
        tree = self.machine(box(EventName="a b"))
        self.assertIn("[bad-uncore-field]", evcc(tree, "-o", self.dir / "t.c").stderr)
        self.assertEqual(self.rows(tree), [])

    def test_namesakes(self):
        tree = self.machine(box(), box(), box(Unit="TIN", EventName="unc_a.b"), box(EventName="UNC_A"),
                            box(EventName="TWICE"), box(EventName="twice", UMask="1"),
                            system=[box(Compat="v1"), box(Compat="v2", UMask="2")])
        events, withheld = self.linked(tree)
        self.assertEqual(list(events), [
            ("x86/lake", "TWICE", "uncore_box", ""), ("x86/lake", "UNC_A", "uncore_box", ""),
            ("x86/lake", "UNC_A.B", "uncore_box", ""), ("x86/lake", "unc_a.b", "uncore_tin", ""),
            ("-", "UNC_A.B", "uncore_box", "v1"), ("-", "UNC_A.B", "uncore_box", "v2")])
        self.assertEqual(list(withheld.values()), ["conflicting-name"])

    def test_a_system_table_is_no_cpu(self):
        tree = self.machine(system=[box(Compat="v1"), box(EventName="UNC_NO_ID"), box(EventName="Z", Compat="v1", Unit=...)])
        self.assertEqual([row["cpu"] for row in evcc_json("list", tree)], ["x86/lake"])
        self.assertEqual([("compat" in row, "withheld" in row) for row in self.rows(tree, cpu="x86/board/sys")],
                         [(True, False), (False, True), (True, True)])
        self.assertEqual(len(self.linked(tree, "--cpu", "*/sys")[0]), 3)
        self.assertEqual(self.linked(tree, "--cpu", "x86/lake")[0], {})

    def test_choosing(self):
        tree = self.machine(box(), box(EventName="UNC_A.C"), box(EventName="UNC_D"))
        for options, names in ((["--event", "unc_a"], ["UNC_A.B", "UNC_A.C"]), (["--exclude", "UNC_A"], ["UNC_D"]),
                               (["--event", "UNC_*", "--exclude", "*.B"], ["UNC_A.C", "UNC_D"]),
                               (["--event", "CYCLES"], []), (["--no-uncore"], [])):
            self.assertEqual([key[1] for key in self.linked(tree, *options)[0]], names, options)
        self.assertEqual(evcc(tree, "-o", self.dir / "t.c").stderr, "")
        self.assertIn("skipped 3 uncore events", evcc(tree, "--no-uncore", "-o", self.dir / "t.c").stderr)
        self.assertNotIn("UNC_", evcc(tree, "--constants", "-o", "-").stdout)

    def test_what_a_core_lookup_says(self):
        evcc(self.machine(box(EventName="UNC_READS.LOCAL")), "-o", self.dir / "t.c")
        (self.dir / "say.c").write_text("""#include <evcc.h>
            #include <stdio.h>
            int main(int argc, char **argv) {
                struct evcc_cpu cpu;
                char text[300];
                evcc_cpu_at(evcc_tables(), 0, &cpu);
                evcc_explain(&cpu, argv[argc - 1], 0, text, sizeof(text));
                return puts(text) < 0;
            }""")
        program = self.link(self.dir / "say.c", self.dir / "t.c")
        for name, words in (("unc_reads.local", "uncore event, of uncore_box"),
                            ("UNC_READS", "such as UNC_READS.LOCAL"), ("UNC_RAEDS.LOCAL", "did you mean UNC_READS.LOCAL?"),
                            ("CYCLS", "did you mean CYCLES?")):
            self.assertIn(words, run(program, name).stdout)

    def test_standalone_has_the_code_only_with_the_events(self):
        for options in [], ["--no-uncore"]:
            evcc(self.machine(box()), *options, "--standalone", "-o", self.dir / "s.c")
            for level in "-Os", "-O2":
                run(*CC, *STRICT, "-std=c99", level, "-c", self.dir / "s.c", "-o", self.dir / "s.o")
                self.assertEqual("evcc_uncore_find" in run("nm", self.dir / "s.o").stdout, not options)

    def test_evprof_lists_those_whose_pmu_is_here(self):
        tree = self.machine(box(), box(EventName="UNC_ABSENT", Unit="BO"),
                            system=[box(EventName="mine", Unit="imx8_ddr", Compat="v1.*"),
                                    box(EventName="other", Unit="imx8_ddr", Compat="v")])
        evcc(tree, "-o", self.dir / "t.c")
        tools = TOP / "runtime/tools"
        evprof = self.link("-D_GNU_SOURCE", "-I", tools, *tools.glob("evprof/**/*.c"), *tools.glob("common/*.c"), self.dir / "t.c")
        sysfs = self.tree({"bus/event_source/devices/uncore_box_3/type": "20\n",
                           "bus/event_source/devices/imx8_ddr0/identifier": "v12\n"}, "sys")
        printed = run(evprof, "list", "--format", "json", env={"SYSFS_PATH": sysfs, "PERF_CPUID": "GenuineIntel-6-F0-0"}).stdout
        self.assertEqual([(row["name"], row["pmu"]) for row in map(json.loads, printed.splitlines())
                          if row["description"] == "Things"], [("UNC_A.B", "uncore_box"), ("mine", "imx8_ddr")])
