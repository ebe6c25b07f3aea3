"""A fatal finding in one CPU stops no query or review of the others."""

import json
import re

from faults.inputs import HEADER, cpus_for, events, findings, hybrid, linux, perfmon
from support import ZERO_MASK, Test, encode, evcc, event

ROWS = [("AuthenticAMD-25-[0-9A-F]", "bad"), ("AuthenticAMD-25-[[:xdigit:]]+", "rest"), ("GenuineIntel-6-5E", "lake")]
FLOOD = json.dumps([{"EventName": f"E{i}", "EventCode": "0xZZ"} for i in range(300)])
FAULTS = (events("0xZZ"), "[{", "[\0", FLOOD, hybrid(cpu_atom="0x1", cpu_core="0xZZ"))


def three(bad, lake="0x12"):
    return linux(ROWS, bad=bad, rest=events(), lake=events(lake))


def oprofile(**cpus):
    """From each CPU's events and descriptor."""
    return {f"i386/{name}/{file}": text for name, (lines, descriptor) in cpus.items()
            for file, text in (("events", lines), ("unit_masks", ZERO_MASK), ("cpu", "scheme: intel\n" + descriptor))}


class Queries(Test):
    def test_row_31_other_machines_are_answered_and_its_own_get_no_table(self):
        for fault in FAULTS:
            with self.subTest(fault[:50]):
                tree = self.tree(three(fault))
                self.assertEqual([cpus_for(tree, machine) for machine in ("GenuineIntel-6-5E-3", "AuthenticAMD-25-11-0", "AuthenticAMD-25-1-0")],
                                 [["x86/lake"], ["x86/rest"], []])
                done = evcc("list", tree, status=1)
                self.assertEqual(re.findall(r"(?m)^\S+", done.stdout), ["x86/lake", "x86/rest"])
                self.assertIn("x86/bad/a.json", done.stderr)
                self.assertEqual(evcc("encode", tree, "--cpu", "x86/bad", "E", status=1).stdout, "")
                evcc(tree, "-o", self.dir / "t.c", status=1)

    def test_row_31_faulty_row_keeps_its_machines_from_a_catch_all(self):
        for row in ("AuthenticAMD-25-[0-9,v1,bad,core", "AuthenticAMD-25-1,v1,bad", "AuthenticAMD-25-1,v1,../bad,core"):
            files = three(events())
            files["x86/mapfile.csv"] = files["x86/mapfile.csv"].replace(f"{ROWS[0][0]},v1,bad,core", row)
            tree = self.tree(files)
            self.assertEqual([cpus_for(tree, machine) for machine in ("AuthenticAMD-25-1-0", "GenuineIntel-6-5E-3")],
                             [[], ["x86/lake"]], row)
            self.assertEqual(encode(tree, "x86/lake", ["E"])["E"]["config"], "0x112")

    def test_row_31_faulty_standard_events_spoil_only_their_architecture(self):
        tree = self.tree({**three(events()), "arm64/common.json": "[{", "arm64/a/a.json": "[]", "arm64/b/a.json": "[]"})
        self.assertEqual(re.findall(r"(?m)^\S+", evcc("list", tree, status=1).stdout), ["x86/bad", "x86/lake", "x86/rest"])

    def test_row_31_faulty_include_spoils_each_cpu_that_has_it(self):
        tree = self.tree(oprofile(a=("event:0xZZ\n", ""), b=("include:i386/a\n", ""), c=(event("E"), "")))
        self.assertEqual(re.findall(r"(?m)^\S+", evcc("list", tree, status=1).stdout), ["i386/c"])

    def test_row_31_faulty_cpu_of_oprofile_does_not_fall_back(self):
        match = "match: x86 GenuineIntel family=6 model={}\n".format
        for lines, model in (("event:0xZZ\n", "0xf1"), ("\0", "0xf1"), (event("E"), "0xZZ")):
            tree = self.tree(oprofile(a=(lines, match(model)), b=(event("E"), match("0xf2")),
                                      c=(event("E"), "fallback: x86 GenuineIntel family=6\n")))
            self.assertEqual([cpus_for(tree, f"GenuineIntel-6-{model}-0") for model in ("F1", "F2")], [[], ["i386/b"]])

    def test_row_31_check_reads_on_after_a_flood(self):
        self.assertIn("value-too-wide", [row[1] for row in findings(self.tree(three(FLOOD, lake="0x112")))])

    def test_row_31_second_source_serves_its_sound_cpus(self):
        ours, other = self.tree(three(events(), lake="0x13")), self.tree(three("[{"), "other")
        self.assertIn("[different-encoding]", evcc("check", ours, "--against", other, "--cpu", "x86/lake").stdout)
        self.assertIn("[different-encoding]", evcc("check", ours, "--against", other, status=2).stdout)


class Diff(Test):
    def diff(self, old, new):
        """The changes, and the CPUs that are named as not compared."""
        self.count = getattr(self, "count", 0) + 1
        done = evcc("diff", self.tree(old, f"old{self.count}"), self.tree(new, f"new{self.count}"), "--format", "json", status=2)
        return ([(row["cpu"], row["change"]) for row in map(json.loads, done.stdout.splitlines())],
                re.findall(r"(?m)not compared: (\S+)$", done.stderr))

    def test_row_32_the_rest_is_compared_whichever_side_is_faulty(self):
        for fault in FAULTS:
            for old, new in ((fault, events()), (events(), fault), (fault, fault)):
                with self.subTest(old=old[:40], new=new[:40]):
                    self.assertEqual(self.diff(three(old), three(new, lake="0x13")), ([("x86/lake", "encoding")], ["x86/bad"]))

    def test_row_32_real_additions_are_still_shown(self):
        self.assertEqual(self.diff(three("[{"), {**three(events()), "x86/new/a.json": events()}), ([("x86/new", "added")], ["x86/bad"]))

    def test_row_32_unreadable_file_is_not_a_removed_cpu(self):
        arm = '{"events": [{"code": 64, "name": "E"}]}'
        rows = "".join(f"GenuineIntel-6-{n},V1,/{n}/m{n}_core_v1.json,core\n" for n in (1, 2, 3))
        intel = {"mapfile.csv": HEADER + rows, **{f"{n}/m{n}_core_v1.json": perfmon() for n in (1, 2, 3)}}
        loose = {f"{name}.json": arm for name in "abc"}
        text = oprofile(**{name: (event("E"), "") for name in "abc"})
        for sound, path, fault in ((loose, "a.json", "\0"), (loose, "a.json", "rubbish"), (loose, "a.json", arm[:-1]),
                                   (intel, "1/m1_core_v1.json", "\0"), (intel, "mapfile.csv", HEADER + rows.replace("/1/", "/1/,")),
                                   (text, "i386/a/events", "\0"), (text, "i386/a/cpu", "match: x86\n")):
            with self.subTest(path=path, fault=fault):
                self.assertEqual(self.diff(sound, {**sound, path: fault})[0], [])
                self.assertEqual(self.diff({**sound, path: fault}, sound)[0], [])

    def test_row_32_faulty_row_is_no_change_of_machines(self):
        new = three(events(), lake="0x13")
        new["x86/mapfile.csv"] = new["x86/mapfile.csv"].replace("F],", "F,")
        self.assertEqual(self.diff(three(events()), new)[0], [("x86/lake", "encoding")])
