"""Generated tables against the runtime's headers and library."""

import shutil

from support import BUILD, CC, EVENTS, INCLUDE, TOP, Test, evcc, run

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


class Linking(Test):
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
