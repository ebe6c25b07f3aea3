"""The C interface; the assertions are in interface.c."""

import re

from compiler.trees import cpu_files, mask
from support import CC, INCLUDE, STRICT, TOP, ZERO_MASK, Test, evcc, event, run

DRIVER = TOP / "tests/runtime/interface.c"
FILES = {
    **cpu_files("event:0x3c counters:cpuid um:zero minimum:500 filter:3 name:CYCLES : Cycles\n" +
                event("LOADS", um="m") + event("LOADS", 0x11, "m", "2") + event("WIDE", 0x100) + event("OFFCORE", 0xb7),
                ZERO_MASK + mask("m", "exclusive", "hit", "0x1 extra:cmask=2,inv hit Hits", "0x2 Unnamed"),
                cpu="title: A core\ndefault: CYCLES\n"),
    **cpu_files(event("A"), name="x/Twin"),
    "x/TWIN/events": "",
}


class Interface(Test):
    def test_promises_of_the_header(self):
        evcc(self.tree(FILES), "-o", self.dir / "t.c")
        program = self.link(DRIVER, self.dir / "t.c")
        cases = re.findall(r"^static void (\w+)\(void\)", DRIVER.read_text(), re.M)
        self.assertTrue(cases)
        for case in cases:
            with self.subTest(case):
                run(program, case)

    def test_the_spec_parser(self):
        self.assertEqual(run(self.link(TOP / "tests/runtime/parse.c")).stdout, "")

    def test_core_is_freestanding_and_has_no_state(self):
        sources = sorted((TOP / "runtime/core").rglob("*.c"))
        run(CC[0], "-std=c99", *STRICT, *INCLUDE, "-I", TOP / "runtime", "-ffreestanding", "-fno-stack-protector",
            "-fPIC", "-nostdlib", "-r", *sources, "-o", self.dir / "core.o")
        symbols = re.findall(r" (\w) (\S+)$", run("nm", self.dir / "core.o").stdout, re.M)
        self.assertLessEqual({name for kind, name in symbols if kind == "U"},
                             {"memchr", "memcmp", "memcpy", "memmove", "memset", "strlen", "_GLOBAL_OFFSET_TABLE_"})
        self.assertEqual([name for kind, name in symbols if kind in "bBdDC"], [])
        self.assertEqual([name for kind, name in symbols if kind in "TR" and not name.startswith("evcc_")], [])
