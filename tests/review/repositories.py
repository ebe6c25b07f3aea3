"""Git repositories of event files."""

import json
import os

from support import BUILD, Test, run

LINUX = "tools/perf/pmu-events/arch"


def linux_tree(*events):
    """One CPU with these pairs of a name and a code."""
    return {f"{LINUX}/x86/mapfile.csv": "Family-model,Version,Filename,EventType\nGenuineIntel-6-FE,v1,lake,core\n",
            f"{LINUX}/x86/lake/a.json": json.dumps([{"EventName": name, "EventCode": code} for name, code in events], indent=1) + "\n"}


class GitTest(Test):
    """self.tree writes into self.repository, and self.environment has evcc but none of the user's git settings."""

    def setUp(self):
        super().setUp()
        self.repository = self.dir / "tree"
        self.repository.mkdir()
        self.environment = {**{name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "GITHUB_"))},
                            "PATH": f"{BUILD}:{os.environ['PATH']}", "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        self.git("init", "-b", "main")

    def git(self, *arguments, cwd=None, **options):
        return run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", *arguments,
                   cwd=cwd or self.repository, env=self.environment, **options)
