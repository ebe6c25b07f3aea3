"""The Markdown pages: every ```sh block runs, and every relative link leads somewhere."""

import os
import re
import shlex
import shutil

from support import BUILD, CC, TOP, Test, run

PAGES = sorted([*TOP.glob("*.md"), *TOP.glob("docs/*.md"), *TOP.glob("docs/man/*.md")])
FENCED = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.M | re.S)


def prose(page):
    return FENCED.sub("", page.read_text())


def anchors(page):
    """The ids that GitHub gives to headings."""
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in re.findall(r"^#+ (.*)", prose(page), re.M)}


class Pages(Test):
    def checkout(self, name):
        """Enough of a built checkout. A block may copy or change events/, so that is no link."""
        place = self.dir / name
        shutil.copytree(TOP / "events", place / "events")
        for folder in "docs", "runtime", "generated", "tests":
            (place / folder).symlink_to(TOP / folder)
        (place / "build").symlink_to(BUILD)
        return place

    def test_blocks_run(self):
        # The library may be sanitized, and then only the build's compiler and flags link with it.
        tools = self.tree({"cc": f'#!/bin/sh\nPATH=${{PATH#*:}}\nexec {shlex.join(CC)} -Wno-error "$@"\n'}, "bin")
        (tools / "cc").chmod(0o755)
        environment = {**os.environ, "PATH": f"{tools}:{BUILD}:{os.environ['PATH']}"}
        ran = 0
        for page in PAGES:
            text = page.read_text()
            for block in FENCED.finditer(text):
                script = re.sub(f"(?m)^{block[1]}", "", block[3])
                where = f"{page.name}:{text.count(chr(10), 0, block.start()) + 1}"
                if block[2] == "sh":
                    ran += 1
                    with self.subTest(where):
                        run("sh", "-ec", script, cwd=self.checkout(where.replace(":", "-")), env=environment, input="")
                elif block[2] == "bash":  # a script to save, such as a hook
                    run("bash", "-n", input=script)
        self.assertGreater(ran, 10)

    def test_links_lead_somewhere(self):
        broken = []
        for page in PAGES:
            for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
                path, _, anchor = link.partition("#")
                target = page.parent / path if path else page
                if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
                    broken.append(f"{page.name}: {link}")
        self.assertEqual(broken, [])
