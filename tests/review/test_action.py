"""The GitHub action, run as a runner would: its own steps, in a shallow clone of a local repository."""

import json
import re
import shutil
import textwrap
import unittest

from review.repositories import LINUX, GitTest, linux_tree
from support import TOP, ZERO_MASK, event, run

ACTION = (TOP / "action.yml").read_text()
BUILD_STEP, REVIEW_STEP = re.findall(r"(?m)^ +run: (.*)", ACTION)
OLD = ("OLD", "0x100")
NO_COMMIT = "0" * 40


def commands(log):
    """The lines that the runner would obey."""
    token, rest = re.match(r"(?s)::stop-commands::(\w{32})\n(.*)", log).groups()
    return rest.split(f"::{token}::\n")[1].splitlines()


class Action(GitTest):
    def commit(self, files):
        self.tree(files)
        self.git("add", ".")
        self.git("commit", "--allow-empty", "-m", "Change")
        return self.git("rev-parse", "HEAD").stdout.strip()

    def review(self, status, context=None, environment=None, **inputs):
        """Review a clone of the current branch. `context` is github.event, by dotted paths."""
        self.clone = self.dir / "clone"
        shutil.rmtree(self.clone, ignore_errors=True)
        self.git("clone", "--depth=1", self.repository.as_uri(), self.clone)
        values = {**{f"inputs.{name.replace('_', '-')}": value for name, value in inputs.items()},
                  **{f"github.event.{name}": value for name, value in (context or {}).items()}}
        variables = {name: next((values[part] for part in expression.split(" || ") if part in values), "")
                     for name, expression in re.findall(r"(\w+): \$\{\{ (.*) \}\}", ACTION)}
        summary = self.dir / "summary"
        summary.write_text("")
        self.log = run("bash", "-ec", REVIEW_STEP, cwd=self.clone, status=status, env={
            **self.environment, **variables, "GITHUB_ACTION_PATH": str(TOP), "GITHUB_STEP_SUMMARY": str(summary),
            "GITHUB_REF": self.git("symbolic-ref", "HEAD").stdout.strip(), **(environment or {})}).stdout
        self.summary = summary.read_text()
        self.assertEqual(self.git("status", "--porcelain", cwd=self.clone).stdout, "")
        return commands(self.log)

    def assert_blames(self, annotations, *names):
        """Each annotation is on the code of one of these events, in the Linux tree."""
        lines = (self.clone / LINUX / "x86/lake/a.json").read_text().splitlines()
        places = [re.match(rf"::error file={LINUX}/x86/lake/a.json,line=(\d+),", line) for line in annotations]
        self.assertEqual([lines[int(place[1]) - 2].split('"')[3] for place in places], list(names))

    def diverge(self):
        """A topic that adds a mistake, from a main that has since mended one and made another."""
        fork = self.commit(linux_tree(OLD, ("A", "0x1"), ("B", "0x2"), ("C", "0x3")))
        target = self.commit(linux_tree(("LATER", "0x300"), ("A", "0x1"), ("B", "0x2"), ("C", "0x3")))
        self.git("checkout", "-b", "topic", fork)
        self.commit({"README": "Text"})
        return fork, target, self.commit(linux_tree(OLD, ("A", "0x1"), ("B", "0x2"), ("C", "0x3"), ("NEW", "0x200")))

    def test_pull_request(self):
        fork, target, head = self.diverge()
        self.assert_blames(self.review(1, {"pull_request.base.sha": target, "pull_request.head.sha": head}), "NEW")
        self.assertIn(fork, self.summary)
        self.git("checkout", "-b", "merged", "main")
        self.git("merge", "topic")
        self.assert_blames(self.review(1, {"pull_request.base.sha": fork, "pull_request.head.sha": head}), "NEW")
        self.assertRegex(self.summary, rf"(?s){target}.*\[value-too-wide\].*## Changes.*NEW")
        self.git("checkout", "main")
        self.review(2, {"pull_request.base.sha": target, "pull_request.head.sha": head}, {"GITHUB_EVENT_NAME": "pull_request_target"})

    def test_push(self):
        fork, _, _ = self.diverge()
        for before in fork, NO_COMMIT, "1" * 40:
            self.assert_blames(self.review(1, {"before": before, "repository.default_branch": "main"}), "NEW")
        self.assert_blames(self.review(1, base="main"), "OLD", "NEW")

    def test_no_base(self):
        empty = self.commit({"README": "Text"})
        self.commit(linux_tree(OLD))
        for context in {"before": NO_COMMIT, "repository.default_branch": "main"}, {"before": empty}, {}:
            self.assert_blames(self.review(1, context), "OLD")
            self.assertIn("no earlier version", self.summary)

    def test_oprofile_and_perfmon_are_found(self):
        def perfmon(code):
            return {"mapfile.csv": "Family-model,Version,Filename,EventType\nGenuineIntel-6-FE,V1,/L/events/lake_core.json,core\n",
                    "L/events/lake_core.json": json.dumps({"Header": {}, "Events": [{"EventName": "A", "EventCode": hex(code)}]})}

        def oprofile(code):
            return {"events/i386/atom/events": event("A", code), "events/i386/atom/unit_masks": ZERO_MASK}

        for files, path in (oprofile, "events/i386/atom/events"), (perfmon, "L/events/lake_core.json"):
            before = self.commit(files(0x10))
            self.commit(files(0x11))
            self.assertEqual(self.review(0, {"before": before}), [])
            self.assertRegex(self.summary, "(?s)## Changes.*0x11")
            self.commit(files(0x111))
            self.assertRegex(self.review(1, {"before": before})[0], f"^::error file={path},")

    def test_fail_on(self):
        context = {"before": self.commit(linux_tree(("A", "0x10")))}
        self.commit(linux_tree(("A", "0x10"), ("B", "0x10")))
        self.assertRegex(self.review(1, context)[0], "^::warning .*same-encoding")
        self.review(0, context, fail_on="error")
        self.commit(linux_tree(OLD))
        self.review(1, context, fail_on="error")
        self.review(0, context, fail_on="never")

    def test_a_cpu_that_cannot_be_compared(self):
        context = {"before": self.commit({**linux_tree(("A", "0x10")), f"{LINUX}/x86/bay/a.json": "[{"})}
        self.commit(linux_tree(("A", "0x11")))
        self.assertIn("Not every CPU could be compared", self.review(2, context, fail_on="never")[0])
        self.assertRegex(self.summary, "(?s)## Changes.*x86/bay.*0x11")
        self.assertEqual(self.review(0, context, exclude_cpus="*/bay\nx86/b*"), [])

    def test_the_most_serious_fill_the_annotations(self):
        files = {"events/i386/atom/unit_masks": ZERO_MASK, "events/i386/atom/events": "".join(
            [event(f"W{i}", i + 1, counters="0,0") for i in range(12)] + [event(f"D{i}", 0x100 + i) for i in range(12)]),
            "events/i386/core/unit_masks": "rubbish\n", "events/i386/core/events": ""}
        self.commit(files)
        annotations = self.review(1)
        self.assertEqual([line.split()[0] for line in annotations], ["::error"] * 10 + ["::warning"] * 10 + ["::notice"])
        self.assertIn("file=events/i386/core/unit_masks", annotations[0])
        self.assertIn("annotate: 5.", annotations[-1])
        for text in self.log, self.summary:
            self.assertEqual((text.count("[repeated-counter]"), text.count("[value-too-wide]")), (12, 12))

    def test_a_huge_report_fits_the_summary(self):
        cpu = "long" * 60 + "/i386/atom"
        self.commit({f"{cpu}/unit_masks": ZERO_MASK, f"{cpu}/events": "".join(event(f"D{i}", 0x100 + i) for i in range(3000))})
        self.review(1, path="long" * 60)
        self.assertLess(len(self.summary), 1 << 20)
        self.assertRegex(self.summary, r"The log has \d+ more lines")
        self.assertEqual(self.log.count("title=value-too-wide"), 3000)

    def test_names_and_inputs_stay_text(self):
        self.assertNotIn("${{", BUILD_STEP + REVIEW_STEP)
        folder = "-a $(touch ran) b"
        files = {f"{folder}/i386/atom/unit_masks": ZERO_MASK, f"{folder}/i386/atom/events": event("A")}
        before = self.commit(files)
        self.commit({f"{folder}/i386/atom/events": event("A", 0x100, text="``` ##[error]<b>")})
        [annotation] = self.review(1, {"before": before}, path=folder)
        self.assertRegex(annotation, rf"^::error file={re.escape(folder)}/i386/atom/events,")
        self.assertRegex(self.summary, r"(?m)^    .*``` ##\[error\]<b>")
        for inputs in ({"base": "--upload-pack=touch ran"}, {"base": "main:other"}, {"base": "a\n::error::b"}, {"fail_on": "$(touch ran)"},
                       {"path": "absent\n::error::b"}, {"path": ".."}, {"exclude_cpus": "`touch ran`"}):
            for annotation in self.review(2, **{"path": folder, **inputs}):
                self.assertRegex(annotation, "^::error title=evcc::The ")

    def test_build_step(self):
        """Compiling is left to the rest of the tests: here make only asks ninja what it would do."""
        tools = self.tree({"make": '#!/bin/sh\nninja -t commands "$@"\n'}, "bin")
        (tools / "make").chmod(0o755)
        done = run("bash", "-ec", BUILD_STEP, cwd=self.repository, env={
            **self.environment, "PATH": f"{tools}:{self.environment['PATH']}", "CC": "no-such-compiler",
            "GITHUB_ACTION_PATH": str(TOP), "RUNNER_TEMP": str(self.dir), "GITHUB_PATH": str(self.dir / "path")})
        self.assertRegex(done.stdout, r"(?m)^cc .* -o build/evcc$")
        self.assertEqual((self.dir / "path").read_text(), f"{self.dir}/evcc/build\n")

    @unittest.skipUnless(shutil.which("actionlint"), "actionlint is not on PATH")
    def test_actionlint(self):
        """actionlint reads only workflows, so the action's steps are also given to it as one."""
        manual = re.search(r"(?s)```yaml\n(.*?)```", (TOP / "docs/contributing-events.md").read_text())[1]
        inputs, steps = re.search(r"(?s)\ninputs:\n(.*)runs:\n  using: composite\n(.*)", ACTION).groups()
        typed = textwrap.indent(inputs.replace("    default:", "    type: string\n    default:"), "    ")
        self.tree({".github/evcc/action.yml": ACTION, ".github/workflows/manual.yml": manual, ".github/workflows/steps.yml":
                   f"on:\n  workflow_call:\n    inputs:\n{typed}jobs:\n  steps:\n    runs-on: ubuntu-latest\n{textwrap.indent(steps, '  ')}"})
        run("actionlint", cwd=self.repository)
