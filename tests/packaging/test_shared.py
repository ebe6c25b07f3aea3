"""libevcc.so as installed, and make uninstall."""

import re
import shlex
import sys
import unittest

from linux.common import needs_events
from packaging.builds import install, run_in
from support import BUILD, CC, EVENTS, INCLUDE, SANITIZED, TOP, Test, evcc, run

SYSTEM_TABLES = TOP / "tests/packaging/system_tables.c"
HAMMER = ["AuthenticAMD-15-1-0", "CPU_CLK_UNHALTED"]

BOTH = """#include <evcc/linux.h>
#include <stdio.h>
int main(void)
{
	struct evcc_cpu cpu;
	printf("%d", evcc_cpu_find(evcc_tables(), "i386/silvermont", &cpu));
	printf(" %d", evcc_cpu_find(evcc_tables(), "x86-64/hammer", &cpu));
	printf(" %d", evcc_cpu_find(evcc_system_tables(), "x86-64/hammer", &cpu));
}
"""


@unittest.skipUnless((BUILD / "libevcc.so").exists(), "this build has no shared library")
class Shared(Test):
    def installed(self, name="a prefix"):
        self.prefix = self.dir / name
        install(self.prefix)
        return self.prefix

    def build(self, *sources):
        flags = run_in(self.dir, "pkg-config", "--cflags", "--libs", "evcc", PKG_CONFIG_LIBDIR=f"{self.prefix}/lib/pkgconfig")
        run(*CC, *sources, *shlex.split(flags.stdout), "-o", self.dir / "program")
        return self.dir / "program"

    def test_exports_are_the_calls_of_the_headers(self):
        headers = "".join(path.read_text() for path in (TOP / "runtime/include").rglob("*.h"))
        declared = set(re.findall(r"^(?!EVCC_INLINE)\w[\w ]*[ *](evcc_\w+)\(", headers, re.M)) - {"evcc_tables"}
        exported = run("nm", "-D", "--defined-only", "--with-symbol-versions", BUILD / "libevcc.so").stdout.split()[2::3]
        self.assertEqual({name for name in exported if not name.startswith("EVCC_0")},
                         {f"{name}@@EVCC_0" for name in declared})

    def test_a_program_starts_from_any_prefix(self):
        for name, is_shared in ("a prefix", True), ("a,prefix", False):
            self.installed(name)
            program = self.build(SYSTEM_TABLES)
            self.assertEqual(bool(re.search(r"NEEDED.*\[libevcc\.so\.\d+\]", run("readelf", "-d", program).stdout)), is_shared)
            self.assertEqual(run(program, *HAMMER, env={}).stdout, "x86-64/hammer 0x76\n")

    def test_own_tables_stay_apart_and_another_format_is_refused(self):
        self.installed()
        source, tables = self.tree({"both.c": BOTH}) / "both.c", self.dir / "tables.c"
        evcc(EVENTS / "i386/silvermont", "-o", tables)
        self.assertEqual(run(self.build(source, tables, "-rdynamic")).stdout, "0 -1 0")
        # As if compiled against another release's headers: the first member is the format.
        tables.write_text(re.sub(r"(evcc_data_of_evcc_tables = \{\s*\{\s*)", r"\g<1>1 + ", tables.read_text()))
        self.assertEqual(run(self.build(source, tables)).stdout, "-14 -14 0")

    def test_cmake(self):
        source = self.tree({"CMakeLists.txt": f"""
            cmake_minimum_required(VERSION 3.20)
            project(user C)
            find_package(evcc REQUIRED)
            add_executable(program {SYSTEM_TABLES})
            target_link_libraries(program evcc::shared)
            """})
        run("cmake", "-GNinja", "-S", source, "-B", self.dir / "out", f"-DCMAKE_PREFIX_PATH={self.installed()}")
        run("ninja", "-C", self.dir / "out")
        self.assertIn("libevcc.so.", run("readelf", "-d", self.dir / "out/program").stdout)
        self.assertEqual(run(self.dir / "out/program", *HAMMER).stdout, "x86-64/hammer 0x76\n")

    @needs_events
    @unittest.skipIf(SANITIZED, "Python cannot load a sanitized library")
    def test_the_ctypes_example(self):
        example = [sys.executable, "-B", TOP / "docs/examples/count.py"]
        said = run_in(self.dir, *example, "{page-faults,major-faults}", "task-clock", LD_LIBRARY_PATH=str(BUILD)).stdout
        faults, major = map(int, re.fullmatch(r"(\d+) page-faults(?::u)?\n(\d+) major-faults(?::u)?\n\d+ task-clock\n", said).groups())
        # 100,000 strings take over 5 MB.
        self.assertGreater(faults, 20)
        self.assertLess(major, faults)
        self.assertIn("unknown event", run_in(self.dir, *example, "nonsense", status=1, LD_LIBRARY_PATH=str(BUILD)).stderr)

        sizes = run_in(self.dir, sys.executable, "-Bc", "from count import *; print(*map(ctypes.sizeof, (Error, Count)))",
                       LD_LIBRARY_PATH=str(BUILD), PYTHONPATH=str(TOP / "docs/examples")).stdout.split()
        run(*CC, *INCLUDE, "-fsyntax-only", "-x", "c", "-", input="#include <evcc/linux.h>\n_Static_assert("
            f'sizeof(struct evcc_error) <= {sizes[0]} && sizeof(struct evcc_count) <= {sizes[1]}, "no room");')


class Uninstall(Test):
    def uninstall(self, prefix, **options):
        return run_in(self.dir, "sh", TOP / "packaging/uninstall.sh", prefix, **options)

    def test_only_what_was_installed_goes(self):
        prefix = self.tree({"bin/theirs": "", "man/man1/theirs.1": ""}, "st age/opt")
        (prefix / "share").mkdir()
        (prefix / "share/man").symlink_to("../man")  # as in Debian's /usr/local
        (prefix / "include").mkdir()
        before = set(prefix.rglob("*"))
        install(prefix, "lib")
        install(prefix, "lib64/deep")
        mine = self.tree({"share/evcc/events/mine": ""}, "st age/opt") / "share/evcc/events/mine"
        self.uninstall("/opt", DESTDIR=f"{self.dir}/st age")
        self.assertEqual(set(prefix.rglob("*")) - {mine, *mine.parents[:2]}, before)
        self.assertTrue(mine.exists())
        self.assertIn("nothing to remove", self.uninstall(prefix).stdout)

    def test_a_damaged_list_removes_nothing(self):
        prefix = self.tree({"bin/evcc": "", "share/evcc/installed": "bin/evcc\n../outside\n", "../outside": ""})
        self.assertIn("nothing is removed", self.uninstall(prefix, status=1).stderr)
        self.assertTrue((prefix / "bin/evcc").exists() and (self.dir / "outside").exists())
