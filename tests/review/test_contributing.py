"""The hook and the CI job, run as the contributor's page has them."""

import os
import re
import textwrap

from support import BUILD, TOP, ZERO_MASK, Test, event, run

PAGE = (TOP / "docs/contributing-events.md").read_text()
OLD_MISTAKE = event("OLD", counters="0,0")


class Contributing(Test):
    def setUp(self):
        super().setUp()
        self.repository = self.tree({"events/i386/atom/events": OLD_MISTAKE, "events/i386/atom/unit_masks": ZERO_MASK})
        self.events = self.repository / "events/i386/atom/events"
        self.environment = {**{name: value for name, value in os.environ.items() if not name.startswith("GIT_")},
                            "PATH": f"{BUILD}:{os.environ['PATH']}", "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        self.git("init")
        self.git("add", ".")

    def git(self, *arguments, **options):
        return run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", *arguments,
                   cwd=self.repository, env=self.environment, **options)

    def test_hook(self):
        hook = self.repository / ".git/hooks/pre-commit"
        hook.parent.mkdir(exist_ok=True)
        hook.write_text(re.search(r"(?s)```bash\n(.*?)```", PAGE)[1])
        hook.chmod(0o755)
        self.assertIn("[repeated-counter]", self.git("commit", "-m", "First", status=1).stderr)
        self.git("commit", "-m", "First", "--no-verify")

        self.events.write_text(event("NEW", 0x111) + OLD_MISTAKE)
        self.git("add", ".")
        self.events.write_text(event("NEW", 0x11) + OLD_MISTAKE)
        refusal = self.git("commit", "-m", "Mended, but not staged", status=1).stderr
        self.assertRegex(refusal, r"(?m)^events/i386/atom/events:1:.*\[value-too-wide\]")
        self.assertNotIn("repeated-counter", refusal)
        self.git("commit", "-a", "-m", "Mended")

    def test_ci_job(self):
        script = textwrap.dedent(re.search(r"(?s)run: \|\n(.*?)```", PAGE)[1])
        summary = self.dir / "summary"
        self.git("commit", "-m", "First")
        self.environment.update(BASE=self.git("rev-parse", "HEAD").stdout.strip(), RUNNER_TEMP=str(self.dir),
                                GITHUB_STEP_SUMMARY=str(summary))
        for code, status, annotations in ((0x11, 0, []), (0x111, 1, ["::error file=events/i386/atom/events,line=1"])):
            self.events.write_text(event("NEW", code) + OLD_MISTAKE)
            done = run("bash", "-e", "-c", script, cwd=self.repository, env=self.environment, status=status)
            self.assertEqual([line.split(",col")[0] for line in done.stdout.splitlines()], annotations)
        self.assertIn("| `i386/atom` | `NEW` | `0x11` |", summary.read_text())
