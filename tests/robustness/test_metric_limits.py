"""Metrics and specs at and past each limit, and chains that double at each step, under the caps of test_limits."""

import json
import os

from linux import common
from machine import simulated
from metrics.test_formulas import CORE, MetricTest, metric
from robustness.test_limits import caps
from support import BUILD, evcc, evcc_json, run

tearDownModule = simulated.remove_programs
DEPTH = 90


def ladder(leaf, step):
    """Two metrics on each rung, which both use both of the rung below: 2 ** DEPTH paths."""
    return {"a0": leaf, "b0": f"1 * {leaf}", **{f"{name}{i}": step.format(f"{name}{i - 1}", f"{other}{i - 1}")
                                                for i in range(1, DEPTH + 1) for name, other in ("ab", "ba")}}


def below(name):
    return [f"{other}{int(name[1:]) - 1}" for other in "ab"] if name[1:] != "0" else []


def linux(formulas):
    return {"x86/mapfile.csv": "Family-model,Version,Filename,EventType\nGenuineIntel-6-5E,v1,lake,core\n",
            "x86/lake/a.json": json.dumps(CORE + [
                metric(name, formula, MetricThreshold=" & ".join(f"{other} > 0" for other in [name, *below(name)]),
                       MetricGroup=";".join(f"{other}_group" for other in below(name)), ScaleUnit="100%")
                for name, formula in formulas.items()])}


def intel(formulas):
    return {"mapfile.csv": "Family-model,Version,Filename,EventType\nGenuineIntel-6-55,V1,/x_core.json,core\n"
                           "GenuineIntel-6-55,V1,/x_metrics.json,metrics\n",
            "x_core.json": json.dumps({"Events": CORE}),
            "x_metrics.json": json.dumps({"Metrics": [
                {"MetricName": name, "LegacyName": f"old_{name}", "Formula": formula.replace("E.A", "e"),
                 "Events": [{"Name": "E.A", "Alias": "e"}], "Threshold": {"Formula": "x > 0 & y > 0", "ThresholdMetrics": [
                     {"Alias": alias, "Value": f"old_{other}"} for alias, other in zip("xy", below(name) or [name, name])]}}
                for name, formula in formulas.items()]})}


def arm(formulas, events=("EA",)):
    return {"core.json": json.dumps({
        "product_configuration": {"implementer": "0x41", "part_num": "0xd49"}, "events": {"EA": {"code": "0x11"}},
        "metrics": {name: {"formula": formula.replace("E.A", "EA"), "events": events} for name, formula in formulas.items()},
        "methodologies": {"topdown_methodology": {"decision_tree": {
            "root_nodes": [f"a{DEPTH}"], "metrics": [{"name": name, "next_items": below(name)} for name in formulas]}}}})}


class Doubling(MetricTest):
    # Each rung doubles the value.
    STEP = "({0} + {1} if {0} > 0 else {1} - {0})"

    def test_every_command_of_evcc(self):
        for form in linux, intel, arm:
            with self.subTest(form.__name__):
                old = self.tree(form(ladder("E.A", self.STEP)), f"{form.__name__}-old")
                new = self.tree(form({**ladder("E.A", self.STEP), "a0": "2 * E.A"}), f"{form.__name__}-new")
                self.assertEqual(evcc(old, "--metric", f"a{DEPTH}", "-o", "-", preexec_fn=caps()).stderr, "")
                evcc("check", old, preexec_fn=caps())
                for style in "text", "json", "markdown":
                    self.assertIn("a0", evcc("diff", old, new, "--format", style, status=1, preexec_fn=caps()).stdout)
                self.assertLess(len(evcc("metric", old, f"a{DEPTH}", preexec_fn=caps()).stdout), 100000)
                (row,) = evcc_json("metric", old, "--counts", "-", f"a{DEPTH}", input="3  E.A\n3  EA\n", preexec_fn=caps())
                self.assertEqual(row["value"], 3 * 2.0**DEPTH * (100 if form is linux else 1))

    def test_a_fault_at_the_bottom(self):
        for leaf in "NO.SUCH", f"a{DEPTH}":
            tree = self.tree(linux(ladder(leaf, self.STEP)))
            evcc("check", tree, status=1, preexec_fn=caps())
            self.assertIn("withheld", evcc_json("metric", tree, f"a{DEPTH}", preexec_fn=caps())[0])

    @common.needs_linux
    def test_the_meter(self):
        evprof = simulated.evprof(*(self.tree(form(ladder("E.A", self.STEP)), form.__name__) for form in (linux, intel, arm)))
        root = self.tree(common.sysfs({"cpu": 4}), "root")
        for cpuid in "GenuineIntel-6-5E", "GenuineIntel-6-55", "0x410fd490":
            variables = {**os.environ, "SYSFS_PATH": f"{root}/sys", "PROCFS_PATH": f"{root}/proc", "PERF_CPUID": cpuid}
            printed = run(evprof, "stat", "--dry-run", "-M", f"a{DEPTH}", env=variables, preexec_fn=caps()).stdout
            self.assertRegex(printed, rf"\Agroup 0 +E\.?A\b.*\nmetric a{DEPTH}\n\Z")


class Formulas(MetricTest):
    def assert_limit(self, within, past, words, files=lambda formula: linux({"a0": formula})):
        self.assertNotIn("withheld", evcc_json("metric", self.tree(files(within)), "a0", preexec_fn=caps())[0])
        done = evcc("metric", self.tree(files(past)), "a0", preexec_fn=caps())
        self.assertRegex(done.stdout, "withheld +metric-over-limit")
        self.assertIn(f"limit of {words}", done.stderr)

    def test_length(self):
        self.assert_limit(*("1" + "+1".rjust(length - 1) for length in (49152, 49153)), "49152 bytes")

    def test_depth(self):
        self.assert_limit(*("(" * depth + "1" + ")" * depth for depth in (200, 201)), "200 levels")
        self.assert_limit("1 if 1 else " * 200 + "1", "1 if 1 else " * 4000 + "1", "200 levels")

    def test_references(self):
        others = {f"r{i}": "1" for i in range(256)}
        self.assert_limit("+".join(list(others)[:255]), "+".join(others), "255", lambda formula: arm({"a0": formula, **others}))

    def test_terms(self):
        self.assert_limit(*("box@" + "\\,".join(f"t{i}\\=1" for i in range(count)) + "@" for count in (16, 17)), "16 terms")
        self.assert_limit(*("box@" + "n" * (length - 5) + "@" for length in (512, 513)), "16 terms or 512 bytes")

    def test_events_of_one_of_arms_metrics(self):
        self.assert_limit(1024, 1025, "1,024", lambda count: arm({"a0": "E.A"}, ["EA"] * count))

    def test_members_of_groups(self):
        groups = ";".join(f"g{i}" for i in range(99))
        for count in 320, 321:
            tree = self.lake([metric(f"m{i}", "1", MetricGroup=groups) for i in range(count)])
            said = evcc(tree, "-o", self.dir / "t.c", preexec_fn=caps()).stderr
            self.assertEqual("limit of 32000 metrics and members of groups" in said, count == 321)


@common.needs_linux
class Specs(MetricTest):
    def plan(self, root, spec, status):
        done = run(BUILD / "evprof", "stat", "--dry-run", "-e", spec, status=status, preexec_fn=caps(),
                   env={**os.environ, "SYSFS_PATH": f"{root}/sys", "PROCFS_PATH": f"{root}/proc"})
        return done.stdout + done.stderr

    def test_events_in_a_group(self):
        root = self.tree(common.sysfs({}))
        self.assertEqual(self.plan(root, "{" + ",".join(["cs"] * 2048) + "}", 0).count("group 0 "), 2048)
        self.assertIn("limit of 2,048 events", self.plan(root, "{" + ",".join(["cs"] * 2049) + "}", 1))

    def test_terms(self):
        root = self.tree(common.sysfs({"box": 20}))
        self.assertIn("config=0x1", self.plan(root, "box/" + ",".join(["config=1"] * 40) + "/", 0))
        self.assertIn("over 40 terms", self.plan(root, "box/" + ",".join(["config=1"] * 41) + "/", 1))

    def test_boxes(self):
        root = self.tree(common.sysfs({"box_0": 20}))
        devices = root / "sys/bus/event_source/devices"
        for number in range(16382):
            os.link(devices / "box_0/type", devices / f"other{number}")
        self.assertIn("type=20", self.plan(root, "box/config=1/", 0))
        (devices / "last").touch()
        self.assertIn("limit of 16384 PMUs", self.plan(root, "box/config=1/", 1))
