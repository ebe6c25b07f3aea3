"""configure, install, and programs built against what is installed."""

import os
import shlex
import shutil

from support import BUILD, CC, EVENTS, INCLUDE, STRICT, TOP, Test, evcc, run

PROGRAM = r"""
#include <evcc.h>
#include <stdio.h>

int main(void)
{
    struct evcc_encoding encoding;
    struct evcc_cpu cpu;

    if (evcc_cpu_find(evcc_tables(), "i386/silvermont", &cpu) || evcc_encode(&cpu, "icache.misses", 0, &encoding))
        return 1;
    printf("%x\n", (unsigned)encoding.config);
    return 0;
}
"""


def environment(**changes):
    """Ours, less what would steer a second build."""
    steering = ("CC", "CFLAGS", "LDFLAGS", "CC_FOR_BUILD", "MAKEFLAGS", "MAKELEVEL")
    return {**{name: value for name, value in os.environ.items() if name not in steering}, **changes}


class Install(Test):
    def test_build_elsewhere_install_and_use_from_c_and_cpp(self):
        build, stage, prefix, user = (self.dir / name for name in ("a build", "stage", "opt/evcc", "user"))
        build.mkdir()
        run(TOP / "configure", f"--prefix={prefix}", cwd=build, env=environment(CFLAGS="-O0"))
        self.assertRegex(run("make", "demo", cwd=build, env=environment()).stdout,
                         r"CPU_CLK_UNHALTED +type 4, config 0x3c,")
        run("make", "install", cwd=build, env=environment(DESTDIR=str(stage)))
        self.assertIn("no work to do", run("ninja", cwd=build).stdout)
        self.assertFalse(prefix.exists())

        shutil.copytree(stage / prefix.relative_to("/"), prefix)
        shutil.rmtree(stage)
        shutil.rmtree(build)
        self.tree({"main.c": PROGRAM, "main.cc": PROGRAM}, "user")
        found = environment(PKG_CONFIG_LIBDIR=str(prefix / "lib/pkgconfig"))
        flags = shlex.split(run("pkg-config", "--cflags", "--libs", "evcc", env=found).stdout)
        version = run("pkg-config", "--modversion", "evcc", env=found).stdout
        self.assertEqual(run(prefix / "bin/evcc", "--version").stdout, f"evcc {version}")
        run(prefix / "bin/evcc", EVENTS, "--cpu", "i386/*", "-o", "tables.c", cwd=user)
        run("cc", "-std=c99", *STRICT, "-I", prefix / "include", "-c", "tables.c", cwd=user)
        for command in ("cc", "-std=c99", "main.c"), ("c++", "-std=c++11", "main.cc"):
            run(*command, *STRICT, "tables.o", *flags, "-o", "program", cwd=user)
            self.assertEqual(run(user / "program").stdout, "280\n")

    def test_missing_dependency_is_named(self):
        tools = self.dir / "bin"
        tools.mkdir()
        for name in "sh sed dirname cat cc as make ninja flex".split():
            (tools / name).symlink_to(shutil.which(name))
        done = run(TOP / "configure", cwd=self.dir, env={"PATH": str(tools)}, status=1)
        self.assertRegex(done.stderr, r"packages:.* bison\b")
        self.assertNotIn("flex", done.stderr)
        self.assertFalse((self.dir / "config.ninja").exists())

    def test_configure_refuses_bad_options(self):
        for option in "--prefixx=/opt", "--events=nowhere":
            self.assertIn("configure: ", run(TOP / "configure", option, cwd=self.dir, status=2).stderr)
        self.assertEqual(os.listdir(self.dir), [])

    def test_tables_of_another_format_do_not_build(self):
        evcc(EVENTS / "i386/arch_perfmon", "-o", self.dir / "t.c")
        shutil.copytree(TOP / "runtime/include", self.dir / "include")
        header = self.dir / "include/evcc/format.h"
        header.write_text(header.read_text().replace("#define EVCC_TABLE_FORMAT ", "#define EVCC_TABLE_FORMAT 1 + "))
        run(*CC, *INCLUDE, "-fsyntax-only", "t.c", cwd=self.dir)
        self.assertIn("generate them again",
                      run(*CC, "-Iinclude", "-fsyntax-only", "t.c", cwd=self.dir, status=1).stderr)

    def test_two_sets_of_tables_link_into_one_program(self):
        evcc(EVENTS / "i386/silvermont", "-o", self.dir / "a.c")
        evcc(EVENTS / "arm", "--name", "arm_tables", "-o", self.dir / "b.c")
        (self.dir / "main.c").write_text(PROGRAM)
        run(*CC, *INCLUDE, "main.c", "a.c", "b.c", BUILD / "libevcc.a", cwd=self.dir)
        self.assertEqual(run(self.dir / "a.out").stdout, "280\n")
        self.assertIn(" T arm_tables\n", run("nm", self.dir / "a.out").stdout)
