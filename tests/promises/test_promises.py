"""What was written for release 0.1.0 still works.

examples/ is that release's docs/examples. tree/ uses every part of version 1 of the event files, descriptors and
waivers. The .expected files are what 0.1.0 printed. None of these may be changed to make a test pass.
"""

import os
import pathlib
import shutil

import support
from linux import common
from packaging.builds import WITH_HAMMER, install, run_in

HERE = pathlib.Path(__file__).resolve().parent
TREE, EXAMPLES = HERE / "tree", HERE / "examples"
IDS = ["GenuineIntel-6-4C-3", "GenuineIntel-6-55-7", "GenuineIntel-6-55-4", "AuthenticAMD-18-1-0", "0x410fd034",
       "0x003e0201", "power6", "2098", "model:MIPS 24Kc V7.4", "0x489-0x7-0x10", "0x489-0x7-0x100"]


class Programs(support.Test):
    def build(self, source, events):
        support.evcc(events, "-o", self.dir / "tables.c")
        return self.link(*support.STRICT, source, self.dir / "tables.c")

    def test_the_encoding_example_prints_what_it_did(self):
        self.assertEqual(support.run(self.build(EXAMPLES / "encode.c", support.EVENTS)).stdout,
                         (HERE / "encode.expected").read_text())

    @common.needs_events
    def test_the_counting_example_counts(self):
        self.assertRegex(support.run(self.build(EXAMPLES / "count.c", support.EVENTS), "task-clock", "faults").stdout,
                         r"^[1-9]\d+ task-clock(:u)?\n\d+ faults(:u)?\n$")

    def test_the_build_files_find_todays_installation(self):
        prefix = self.dir / "prefix"
        install(prefix)
        flags = {name: os.environ[name] for name in ("CC", "CFLAGS") if name in os.environ}
        # make links without CFLAGS, which may name a sanitizer that the library needs.
        flags["LDFLAGS"] = " ".join(os.environ.get(name, "") for name in ("CFLAGS", "LDFLAGS"))
        for tool, commands in {"make": [["make", "-f", EXAMPLES / "make/Makefile"]],
                               "cmake": [["cmake", EXAMPLES / "cmake", "-GNinja", f"-DCMAKE_PREFIX_PATH={prefix}"], ["ninja"]],
                               "meson": [["meson", "setup", ".", EXAMPLES / "meson"], ["ninja"]]}.items():
            with self.subTest(tool):
                for command in commands:
                    run_in(self.dir / tool, *command, PKG_CONFIG_LIBDIR=f"{prefix}/lib/pkgconfig", **flags)
                self.assertRegex(support.run(self.dir / tool / "encode").stdout, WITH_HAMMER)

    def test_the_tree_and_its_descriptors_mean_what_they_did(self):
        self.assertEqual(support.run(self.build(HERE / "survey.c", TREE), *IDS).stdout,
                         (HERE / "survey.expected").read_text())


class Waivers(support.Test):
    def test_each_waiver_still_covers_its_finding(self):
        self.assertEqual(support.evcc_json("check", TREE), [])
        lines = (TREE / "i386/sample/waivers").read_text().splitlines(keepends=True)[1:]
        tree = shutil.copytree(TREE, self.dir / "tree")
        for line, entry in zip(lines, ("RARE", "loads.far", "spare", "WIDE"), strict=True):
            with self.subTest(line):
                (tree / "i386/sample/waivers").write_text("".join(other for other in lines if other != line))
                self.assertEqual([(found["rule"], found["entry"]) for found in support.evcc_json("check", tree)],
                                 [(line.split()[0], entry)])
