"""The man pages against the tools and the headers."""

import pathlib
import re
import tempfile
import unittest

from support import BUILD, CC, INCLUDE, STRICT, TOP, run

HEADERS = "".join(path.read_text() for path in sorted((TOP / "runtime/include").rglob("*.h")) if path.name != "format.h")
FUNCTIONS = re.findall(r"^\w[\w ]*[ *](evcc_\w+)\(", HEADERS, re.M)
OPTION = r"(?<![\w-])--?[A-Za-z?][A-Za-z-]*"
SOURCES = {"evcc": "compiler/cli", "evprof": "runtime/tools/evprof", "evhelp": "runtime/tools/evhelp"}


def commands(tool):
    """Each way to start the tool, from its usage."""
    return [[]] + [[word] for word in re.findall(rf"^(?:usage:)? +{tool} ([a-z]+)", run(BUILD / tool, "--help").stdout, re.M)]


class ManPages(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.man = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory())).resolve()
        run("sh", TOP / "packaging/man.sh", cls.man)

    def text(self, page):
        done = run("groff", "-t", "-man", "-Tascii", "-P-cbou", "-rLL=200n", "-rHY=0", "-wall",
                   self.man / f"man{page[-1]}" / page)
        self.assertEqual(done.stderr, "")
        return done.stdout

    def section(self, page, title):
        return re.search(rf"^{title}\n(.*?)^\S", self.text(page), re.M | re.S)[1]

    def test_options_are_those_of_the_tool(self):
        for tool, folder in SOURCES.items():
            helps = "".join(run(BUILD / tool, *command, "--help").stdout for command in commands(tool))
            helped = set(re.findall(OPTION, re.sub("'.*?'", "", helps)))
            code = "".join(path.read_text() for path in (TOP / folder).rglob("*.[ch]"))
            parsed = {"--" + name for name in re.findall(r'"([\w-]+)", (?:\w+, )?\w+_argument', code)}
            documented = set(re.findall(OPTION, self.section(f"{tool}.1", "OPTIONS")))
            with self.subTest(tool):
                self.assertIn("--version", parsed)
                self.assertEqual((helped | parsed) - documented - {"--Werror", "--usage"}, set())
                self.assertEqual(documented - helped - parsed - {"-h"}, set())

    def test_every_command_has_help_and_version(self):
        version = re.search(r'EVCC_VERSION "(.*)"', HEADERS)[1]
        for tool in SOURCES:
            for command in commands(tool):
                self.assertRegex(run(BUILD / tool, *command, "--help").stdout, f"^usage: {tool} ")
                self.assertEqual(run(BUILD / tool, *command, "--version").stdout, f"{tool} {version}\n")
                self.assertIn(" ".join([tool, *command]), self.section(f"{tool}.1", "SYNOPSIS"))

    def test_every_function_has_a_page_with_its_true_prototype(self):
        self.assertIn("evcc_sampler_event", FUNCTIONS)
        self.assertEqual({path.stem for path in (self.man / "man3").iterdir()} - {"libevcc"}, set(FUNCTIONS))
        for page in (self.man / "man3").iterdir():
            if not page.is_symlink():
                synopsis = self.section(page.name, "SYNOPSIS")
                names = set(re.findall(r"evcc_\w+", self.section(page.name, "NAME")))
                self.assertEqual(set(re.findall(r"(evcc_\w+)\(", synopsis)), names)
                run(*CC, *STRICT, *INCLUDE, "-fsyntax-only", "-x", "c", "-", input=synopsis)

    def test_every_status_is_described(self):
        self.assertEqual(set(re.findall(r"EVCC_\w+", self.section("libevcc.3", "ERRORS"))),
                         set(re.findall(r"(EVCC_\w+) = -\d", HEADERS)))

    def test_pages_refer_to_pages_that_exist(self):
        for page in {path.resolve().name for path in self.man.glob("man*/*")}:
            for name, section in re.findall(r"\b((?:lib)?ev[\w-]+)\((\d)\)", self.text(page)):
                self.assertTrue((self.man / f"man{section}/{name}.{section}").exists(), f"{page}: {name}")
