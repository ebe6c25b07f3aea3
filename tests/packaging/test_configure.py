"""What configure and the Makefile refuse, and how."""

import os
import re
import shutil

from packaging.builds import VERSION, run_in
from support import TOP, Test, run


class Configure(Test):
    def configure(self, *arguments, **options):
        return run_in(self.dir, TOP / "configure", *arguments, **options)

    def test_missing_dependencies_are_named(self):
        tools = self.dir / "bin"
        tools.mkdir()
        for name in "sh sed dirname cat cc as make ninja flex".split():
            (tools / name).symlink_to(shutil.which(name))
        done = self.configure(status=1, PATH=str(tools))
        self.assertRegex(done.stderr, r"packages:.* bison\b")
        self.assertNotRegex(done.stderr, "flex|lowdown")
        self.assertFalse((self.dir / "config.ninja").exists())
        done = run("sh", TOP / "packaging/dependencies.sh", "no", "install", env={"PATH": str(tools)}, status=1)
        self.assertIn("packages: lowdown\n", done.stderr)

    def test_bad_options_are_refused(self):
        for option in ("--prefixx=/opt", "--prefix=", "--events=nowhere", "--linux-source=/usr/src",
                       "--libdir=/elsewhere", "--libdir=../lib",
                       "--prefix=/a\nb", "CFLAGS=--no-such-flag"):
            self.assertIn("configure: ", self.configure(option, status=2).stderr)
        self.assertEqual(os.listdir(self.dir), [])

    def test_help_names_every_option(self):
        text = self.configure("--help").stdout
        options = set(re.findall(r"(--[a-z-]+)(?:=\*)?\)", (TOP / "configure").read_text()))
        self.assertIn("--prefix", options)
        self.assertEqual([option for option in options if f"\n  {option}" not in text], [])
        self.assertEqual(self.configure("--version").stdout, f"evcc {VERSION}\n")

    def test_another_projects_files_are_kept(self):
        for name in "Makefile", "build.ninja":
            theirs = self.tree({name: "precious\n"}, name)
            self.assertIn(name, run_in(theirs, TOP / "configure", status=2).stderr)
            self.assertEqual([path.read_text() for path in theirs.iterdir()], ["precious\n"])

    def test_a_tilde_is_the_home_directory(self):
        self.configure("--prefix=~/local", "--libdir=/home/someone/local/lib64", HOME="/home/someone")
        self.assertIn("prefix = '/home/someone/local'\nlibdir = 'lib64'\n", (self.dir / "config.ninja").read_text())

    def test_a_static_build_has_no_shared_library(self):
        for flags, wanted in ("-static-libgcc", True), ("-s -static", False):
            self.configure(f"LDFLAGS={flags}")
            self.assertEqual("libevcc.so" in run_in(self.dir, "ninja", "-t", "commands", "all").stdout, wanted)

    def test_make_refuses_settings_that_it_would_ignore(self):
        self.configure()
        self.assertIn("./configure", run_in(self.dir, "make", "-n", "install", "PREFIX=/opt", status=2).stderr)
        self.assertIn("ninja -j3 all", run_in(self.dir, "make", "-n", "-j3", CFLAGS="-O1").stdout)

    def test_debian_files_agree_with_the_project(self):
        self.assertTrue((TOP / "packaging/debian/changelog").read_text().startswith(f"evcc ({VERSION}-"))
        rows = [line.split() for line in (TOP / "packaging/dependencies.txt").read_text().splitlines() if line]
        needed = {row[2] for row in rows if row[0] in ("build", "install")} - {"gcc", "libc6-dev", "make"}
        needed |= {row[2] for row in rows if row[0] == "deb" and row[2].startswith("linux-source")}
        listed = re.search(r"Build-Depends:(.*?)\n\S", (TOP / "packaging/debian/control").read_text(), re.S)[1]
        self.assertEqual({item.split()[0] for item in listed.split(",")} - {"debhelper-compat"}, needed)
