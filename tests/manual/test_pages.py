"""The Markdown pages: every ```sh block runs, the output that they show is real, and every relative link leads somewhere."""

import os
import re
import shlex
import shutil

from linux.common import needs_events
from machine import simulated
from support import BUILD, CC, CORPUS, TOP, Test, needs_corpus, run

tearDownModule = simulated.remove_programs
TUTORIAL = TOP / "docs/tutorial.md"
PAGES = sorted([*TOP.glob("*.md"), *TOP.glob("docs/**/*.md")])
FENCED = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.M | re.S)


def prose(page):
    return FENCED.sub("", page.read_text())


def anchors(page):
    """The ids that GitHub gives to headings."""
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in re.findall(r"^#+ (.*)", prose(page), re.M)}


def without_numbers(text):
    return re.sub(r" *\d[\d,.]*", " N", text)


class Pages(Test):
    def setUp(self):
        super().setUp()
        # The library may be sanitized, and then only the build's compiler and flags link with it.
        tools = self.tree({"cc": f'#!/bin/sh\nPATH=${{PATH#*:}}\nexec {shlex.join(CC)} -Wno-error "$@"\n'}, "bin")
        (tools / "cc").chmod(0o755)
        self.environment = {**os.environ, "PATH": f"{tools}:{BUILD}:{os.environ['PATH']}"}

    def checkout(self, name):
        """Enough of a built checkout. A block may copy or change events/, so that is no link."""
        place = self.dir / name
        shutil.copytree(TOP / "events", place / "events")
        for folder in "docs", "runtime", "generated", "tests":
            (place / folder).symlink_to(TOP / folder)
        (place / "build").symlink_to(BUILD)
        return place

    def shell(self, script, place):
        """What a terminal would show."""
        return run("sh", "-ec", "exec 2>&1\n" + script, cwd=place, env=self.environment, input="").stdout

    def assert_shown(self, printed, shown):
        """A line of three dots on the page stands for any lines."""
        self.assertRegex(printed, r"(?s)\A" + ".*".join(map(re.escape, shown.split("...\n"))) + r"\Z")

    def test_blocks_run(self):
        ran = 0
        for page in sorted(set(PAGES) - {TUTORIAL}):
            text = page.read_text()
            for block in FENCED.finditer(text):
                script = re.sub(f"(?m)^{block[1]}", "", block[3])
                where = f"{page.name}:{text.count(chr(10), 0, block.start()) + 1}"
                if block[2] == "sh":
                    ran += 1
                    with self.subTest(where):
                        self.shell(script, self.checkout(where.replace(":", "-")))
                elif block[2] == "bash":  # a script to save, such as a hook
                    run("bash", "-n", input=script)
        self.assertGreater(ran, 10)

    @needs_events
    def test_the_tutorial_from_start_to_end(self):
        place = self.checkout("tutorial")
        text = TUTORIAL.read_text()
        varying = text.index("Your numbers will differ")
        for block in FENCED.finditer(text):
            if block[2] == "c":
                (place / "measure.c").write_text(block[3])
            elif block[2] == "sh":
                printed = self.shell(block[3], place)
            elif block[2] == "text" and block.start() < varying:
                self.assert_shown(printed, block[3])
            elif block[2] == "text":
                self.assert_shown(without_numbers(printed), without_numbers(block[3]))
        # One fault for each page; a sanitizer touches pages of its own too.
        self.assertIn(int(re.match(r"page-faults:u: (\d+)", printed)[1]), range(256, 320))

    @needs_corpus
    def test_the_readmes_output(self):
        linux = CORPUS / "linux-6.12"
        (self.dir / "linux").symlink_to(linux)
        commands = re.findall(r"(?m)^\$ (ev.*)\n((?:[^$`].*\n)*)", (TOP / "README.md").read_text())
        self.assertEqual(len(commands), 4)
        for command, shown in commands:
            if command.startswith("evprof"):  # with no shell, since the simulator serves only the first program
                printed = run(simulated.evprof(linux / "x86/skylake"), *command.split()[1:],
                              env=simulated.environment("skylake")).stderr
            else:
                printed = self.shell(command, self.dir)
            self.assert_shown(printed, shown)

    def test_links_lead_somewhere(self):
        broken = []
        for page in PAGES:
            for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
                path, _, anchor = link.partition("#")
                target = page.parent / path if path else page
                if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
                    broken.append(f"{page.name}: {link}")
        self.assertEqual(broken, [])
