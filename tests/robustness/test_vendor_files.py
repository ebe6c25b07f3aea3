"""Vendor JSON and map files: limits under a cap on memory and CPU time, odd files, and forms that tools save."""

import json
import os
import random

from compiler.trees import findings
from robustness.test_limits import MIB, Capped

HEADER = "Family-model,Version,Filename,EventType\n"
EVENT = {"EventName": "A", "EventCode": "0x10"}
LIST = json.dumps([EVENT])

# Each dialect's files, and the one that holds its events.
LINUX = {"x86/mapfile.csv": HEADER + "GenuineIntel-6-5E,v1,lake,core\n", "x86/lake/a.json": LIST}
PERFMON = {"mapfile.csv": HEADER + "GenuineIntel-6-5E,V1,/L/lake_core.json,core\n",
           "L/lake_core.json": '{"Header": {"Info": "Lake"}, "Events": %s}' % LIST}
ARM = {"pmu/one.json": '{"cpu": "One", "cpuid": "0x41d03", "events": [{"name": "A", "code": 16}]}'}
DIALECTS = (LINUX, "x86/lake/a.json"), (PERFMON, "L/lake_core.json"), (ARM, "pmu/one.json")
EVERY_FILE = *DIALECTS, (LINUX, "x86/mapfile.csv"), (PERFMON, "mapfile.csv")


def edited(files, path, old, new):
    assert old in files[path]
    return {**files, path: files[path].replace(old, new)}


def with_field(files, path, field):
    return edited(files, path, '"A",', f'"A", {field},')


def prose_key(files):
    return '"description"' if files is ARM else '"BriefDescription"'


class Limits(Capped):
    def test_file_size(self):
        self.compile({**LINUX, "x86/lake/a.json": LIST.ljust(64 * MIB)}, 0)
        for files, path in EVERY_FILE:
            with self.subTest(path):
                tree = self.fresh(files)
                os.truncate(tree / path, 64 * MIB + 1)
                self.assert_refused(tree, "over-limit", "64 MiB", memory=48 * MIB)

    def test_string_length(self):
        for files, path in DIALECTS:
            with self.subTest(path):
                self.compile(with_field(files, path, f'{prose_key(files)}: "{"x" * 65536}"'), 0)
                for field in f'{prose_key(files)}: "{"x" * 65537}"', '"%s": 1' % ("\\n" * 4 * MIB):
                    self.assert_refused(with_field(files, path, field), "over-limit", "64 KiB")

    def test_map_file_line_length(self):
        self.assert_refused(edited(LINUX, "x86/mapfile.csv", "v1", "v" * 10 * MIB), "over-limit", "64 KiB")

    def test_depth(self):
        def nested(depth):
            return with_field(LINUX, "x86/lake/a.json", '"Offmodule": ' + "[" * (depth - 2) + "]" * (depth - 2))

        self.compile(nested(32), 0)
        for depth in 33, 5000000:
            self.assert_refused(nested(depth), "over-limit", "32 levels")

    def test_name_length(self):
        for files, path in DIALECTS:
            with self.subTest(path):
                self.assertEqual(self.compile(edited(files, path, '"A"', f'"{"A" * 255}"'), 0), "")
                self.assert_refused(edited(files, path, '"A"', f'"{"A" * 256}"'), "over-limit", "255 bytes")

    def test_names_in_a_cpu(self):
        events = ",\n".join('{"name":"E%d","code":1}' % i for i in range(1000001))
        self.assert_refused({"one.json": '{"events": [%s]}' % events}, "over-limit", "1,000,000", seconds=10,
                            memory=1024 * MIB)

    def test_a_flood_of_errors_stops(self):
        events = json.dumps([{"EventName": f"E{i}", "EventCode": "x"} for i in range(50000)])
        for path, text in ("x86/lake/a.json", events), ("x86/mapfile.csv", "rubbish\n" * 1000000):
            self.assertEqual(len(findings(self.compile({**LINUX, path: text}, 1))), 200)


class Shapes(Capped):
    def replaced(self, make):
        """Each kind of file in turn, with what `make` puts in its place."""
        for files, path in EVERY_FILE:
            tree = self.fresh(files)
            (tree / path).unlink()
            make(tree / path, files[path])
            yield path, tree

    def assert_each_refused(self, make, rule, words):
        for path, tree in self.replaced(make):
            with self.subTest(path):
                self.assertNotIn("PRIVATE", self.assert_refused(tree, rule, words))

    def test_a_fifo_is_not_opened(self):
        self.assert_each_refused(lambda path, _: os.mkfifo(path), "unsafe-path", "not a regular file")

    def test_a_link_that_leaves_the_tree(self):
        outside = self.tree({"file": "PRIVATE"}, "outside") / "file"
        self.assert_each_refused(lambda path, _: path.symlink_to(outside), "unsafe-path", "outside the tree")

    def test_nul_bytes_and_utf16(self):
        self.assert_each_refused(lambda path, text: path.write_text(text + "\0"), "not-text", "NUL")
        self.assert_each_refused(lambda path, text: path.write_text(text, "utf-16"), "not-text", "UTF-16")

    def test_a_map_file_cannot_reach_outside(self):
        outside = self.tree({"a.json": "PRIVATE", "lake_core.json": "PRIVATE"}, "outside")
        trees = [self.fresh(edited(PERFMON, "mapfile.csv", "/L/", "/../outside/")),
                 self.fresh({**PERFMON, "mapfile.csv": PERFMON["mapfile.csv"] + "GenuineIntel-6-5E,V1,/U/a.json,uncore"}),
                 self.fresh(LINUX)]
        (trees[1] / "U").symlink_to(outside)
        (trees[2] / "x86/bay").symlink_to(outside)
        for tree in trees:
            self.assertNotIn("PRIVATE", self.assert_refused(tree, "unsafe-path", "outside the tree"))

    def test_links_back_up_the_tree_end(self):
        for files, directory in (LINUX, "x86/lake"), (PERFMON, "L"):
            tree = self.fresh(files)
            for number in range(8):
                (tree / directory / f"up{number}").symlink_to("..")
            self.compile(tree, None)


class Forms(Capped):
    def test_order_changes_no_byte(self):
        dice = random.Random(7)
        events = [{"EventName": f"E{i % 9}.M{i}", "EventCode": hex(i % 9 + 1), "UMask": hex(i), "Counter": f"{i % 4}",
                   "BriefDescription": f"Number {i % 50}"} for i in range(120)]
        outputs = set()
        for parts in 1, 2, 7, 30:
            mixed = [dict(dice.sample(list(event.items()), len(event))) for event in dice.sample(events, len(events))]
            outputs.add(self.compiled({"x86/mapfile.csv": LINUX["x86/mapfile.csv"], **{
                f"x86/lake/{dice.random()}.json": json.dumps(mixed[part::parts]) for part in range(parts)}}))
        self.assertEqual(len(outputs), 1)

    def test_whole_numbers_with_a_point(self):
        self.assert_configs(edited(ARM, "pmu/one.json", "16", "160.0"), {"A": 160}, "arm/one")
        self.assert_refused(edited(ARM, "pmu/one.json", "16", "16.5"), "bad-number", "16.5")

    def test_null_in_a_header_is_absent(self):
        for field in '"cpu": "One"', '"cpuid": "0x41d03"':
            self.assertEqual(self.compiled(edited(ARM, "pmu/one.json", field, field.split()[0] + " null")),
                             self.compiled(edited(ARM, "pmu/one.json", field + ",", "")))

    def test_map_file_columns_that_perf_would_misread(self):
        text = LINUX["x86/mapfile.csv"]
        for changed, words in ((text.replace(",", ";"), "semicolons"), (text.replace(",", "\t"), "tabs"),
                               ("Version,Family-model,Filename,EventType\nv1,GenuineIntel-6-5E,lake,core\n", "column")):
            printed = self.assert_refused({**LINUX, "x86/mapfile.csv": changed}, "syntax", words)
            self.assertEqual(len(findings(printed)), 1)
