"""The hook and the review of a series, run as the contributor's page has them."""

import re

from review.repositories import GitTest, linux_tree
from support import TOP, ZERO_MASK, event, run

PAGE = (TOP / "docs/contributing-events.md").read_text()
OLD_MISTAKE = event("OLD", counters="0,0")


class Contributing(GitTest):
    def setUp(self):
        super().setUp()
        self.tree({"events/i386/atom/events": OLD_MISTAKE, "events/i386/atom/unit_masks": ZERO_MASK})
        self.events = self.repository / "events/i386/atom/events"
        self.git("add", ".")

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

    def test_mailed_series(self):
        self.tree(linux_tree(("OLD", "0x100")))
        self.git("add", ".")
        self.git("commit", "-m", "Base")
        self.git("tag", "base")
        self.environment.update(GIT_COMMITTER_NAME="test", GIT_COMMITTER_EMAIL="test@example.invalid")
        self.tree({"review-series": re.findall(r"(?s)```bash\n(.*?)```", PAGE)[1]}, "bin")
        for code, status in ("0x11", 0), ("0x10", 1):
            self.git("reset", "--hard", "base")
            for events in [("A", "0x10")], [("A", "0x10"), ("B", code)]:
                self.tree(linux_tree(("OLD", "0x100"), *events))
                self.git("commit", "-a", "-m", "Add an event")
            (self.dir / "mbox").write_text(self.git("format-patch", "--stdout", "--cover-letter", "base").stdout)
            self.git("reset", "--hard", "base")
            printed = run("sh", self.dir / "bin/review-series", self.dir / "mbox", cwd=self.repository,
                          env=self.environment, status=status).stdout
            self.assertRegex(printed, rf"\bB\b.*{code}")
            self.assertEqual(re.findall(r"(?m)error: .*\[(.*)\]$", printed), ["same-encoding"] * status)
