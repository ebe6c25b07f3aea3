"""The names, units and descriptions of metrics and uncore events stay text in every output of both tools."""

import csv
import io
import json
import os
import re

from linux import common
from machine import simulated
from robustness.test_hostile_text import CONTROLS
from support import BUILD, Test, evcc, run

tearDownModule = simulated.remove_programs

# A name is printable ASCII; a unit or a description may be anything.
NAMES = ["=1+1", "+a", "-a", "@a", 'a"b', "a|b`c", "<b>", "%n%s", "a\\"]
TEXTS = [*NAMES, "a,b;c", "a\tb", "a\n::error::b", "a\r\n# c", "\x1b[2J", "\u009b1m", "\u202ea", "\t=a"]


def files(version):
    records = [{"EventName": "E", "EventCode": "0x10"}]
    for i, text in enumerate(TEXTS):
        name = NAMES[i] if i < len(NAMES) else f"m{i}"
        records += [{"MetricName": name, "MetricExpr": f"page\\-faults + {version}", "ScaleUnit": f"{version} {text}",
                     "MetricGroup": f"All;TopdownL1;{name}_of_{version}", "BriefDescription": f"{text} {version}"},
                    {"MetricName": f"bad{i}", "MetricExpr": f"{text} {version}", "MetricThreshold": text, "MetricGroup": "All"},
                    {"EventName": f"U{i}", "Unit": "box", "EventCode": version, "ScaleUnit": f"{version} {text}",
                     "BriefDescription": f"{text} {version}", "Compat": text if i % 2 else ""}]
    return {"x86/mapfile.csv": "Family-model,Version,Filename,EventType\nGenuineIntel-6-5E,v1,lake,core\n",
            "x86/lake/a.json": json.dumps(records, indent=1),
            "x86/lake/metricgroups.json": json.dumps({"All": "".join(TEXTS) + str(version)})}


class Hostile(Test):
    def assert_is_text(self, printed, is_json=False):
        self.assertTrue(printed)
        self.assertEqual(CONTROLS.findall(printed), [])
        self.assertNotRegex(printed, r"(?m)^\s*(::error::b|# c)")
        return [json.loads(line, parse_constant=self.fail) for line in printed.splitlines()] if is_json else None


class Evcc(Hostile):
    def test_every_command(self):
        old, new = self.tree(files(1), "old"), self.tree(files(2), "new")
        (self.dir / "counts").write_text("5,,page-faults,1,100\n")
        for arguments in [("list", old, "--metrics"), ("list", old, "--cpu", "lake"), ("metric", old, "All"), ("check", old),
                          ("metric", old, "--counts", self.dir / "counts", "All"), ("diff", old, new),
                          ("encode", old, *(f"U{i}" for i in range(len(TEXTS))))]:
            for style in "text", "json":
                with self.subTest((arguments[0], style)):
                    done = evcc(*arguments, "--format", style, status=None)
                    self.assertIn(done.returncode, (0, 1))
                    self.assert_is_text(done.stdout + done.stderr)
                    self.assert_is_text(done.stdout, style == "json")

    def test_markdown(self):
        printed = evcc("diff", self.tree(files(1), "old"), self.tree(files(2), "new"), "--format", "markdown", status=1).stdout
        self.assert_is_text(printed)
        for table in re.findall(r"(?m)(?:^\|.*\n)+", printed):
            self.assertEqual(len({len(re.findall(r"(?<!\\)\|", row)) for row in table.splitlines()}), 1, table)
        self.assertIn("<b>", printed)
        self.assertNotIn("<b>", re.sub(r"(?<![`\\])(`+)(?!`).*?(?<!`)\1(?!`)", "", printed))


@common.needs_linux
class Evprof(Hostile):
    def setUp(self):
        super().setUp()
        # A PMU of the software type opens anywhere; config 2 is page-faults.
        pmu = "sys/bus/event_source/devices/box/"
        aliases = {f"{pmu}events/e{i}{ending}": value for i, text in enumerate(TEXTS)
                   for ending, value in (("", "config=2"), (".unit", text), (".scale", "1e308" if i else "2"))}
        root = self.tree({**common.sysfs({"box": 1}), **aliases}, "root")
        self.variables = {**os.environ, "SYSFS_PATH": f"{root}/sys", "PERF_CPUID": "GenuineIntel-6-5E"}
        self.events = [argument for i in range(len(TEXTS)) for argument in ("-e", f"box/e{i}/u")]
        self.events += [argument for name in NAMES[:4] for argument in ("-e", f"box/config=2,name='{name}'/u")]
        if run(BUILD / "evprof", "stat", "-e", "faults", "true", status=None).returncode:
            self.skipTest("events cannot be opened here")

    def stat(self, evprof, *arguments):
        run(evprof, "stat", "-o", self.dir / "out", *self.events, *arguments, "--", "true", env=self.variables)
        return (self.dir / "out").read_bytes().decode(errors="surrogateescape")

    def test_every_command(self):
        evprof = simulated.evprof(self.tree(files(1)))
        for arguments in ("list",), ("list", "--metrics"), ("stat", "--dry-run", "-M", "All", *self.events):
            for style in "text", "json":
                self.assert_is_text(run(evprof, *arguments, "--format", style, env=self.variables).stdout, style == "json")
        self.assert_is_text(self.stat(evprof, "-M", "All"))
        self.assert_is_text(self.stat(evprof, "--topdown"))
        rows = self.assert_is_text(self.stat(evprof, "-M", "All", "-r2", "--format", "json"), True)
        self.assertEqual([row["unit"] for row in rows[:len(TEXTS)]], TEXTS)
        for separator in ",; \tx":
            with self.subTest(separator):
                printed = self.stat(evprof, "-M", "All", "-x", separator)
                self.assert_is_text(printed)
                rows = list(csv.reader(io.StringIO(printed), delimiter=separator))
                self.assertEqual([len(row) for row in rows], [7] * (3 * len(TEXTS) + 4))
                self.assertEqual([field for row in rows for field in row if re.match(r"\s*[-=+@]", field)], [])
