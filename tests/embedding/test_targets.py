"""The same tables give the same answers on other byte orders and word sizes, and standalone."""

import pathlib

import support
from support import CORPUS, EVENTS, INCLUDE, STRICT, TOP, evcc, needs_corpus, run

ANSWERS = pathlib.Path(__file__).with_name("answers.c")
TARGETS = {"powerpc-linux-gnu-gcc": "qemu-ppc", "aarch64-linux-gnu-gcc": "qemu-aarch64"}


class Targets(support.Test):
    def assert_same(self, output, expected):
        self.assertEqual([pair for pair in zip(output.split("\n"), expected.split("\n")) if pair[0] != pair[1]][:5], [])
        self.assertEqual(len(output), len(expected))

    def native(self, tree):
        evcc(tree, "--no-descriptions", "-o", self.dir / "tables.c")
        native = run(self.link(ANSWERS, self.dir / "tables.c")).stdout
        self.assertIn("x86-64/hammer CPU_CLK_UNHALTED 0 CPU_CLK_UNHALTED 4 76 ", native)
        self.assertIn("0x410fd070 is arm/armv8-ca57\n", native)
        return native

    def run_on(self, compiler, *sources):
        run(compiler, "-std=c99", *STRICT, "-O1", "-static", *INCLUDE, ANSWERS, *sources, "-o", self.dir / "cross")
        return run(TARGETS[compiler], self.dir / "cross").stdout

    def test_the_library_on_32_bit_big_endian(self):
        native = self.native(EVENTS)
        core = sorted((TOP / "runtime/core").rglob("*.c"))
        self.assert_same(self.run_on("powerpc-linux-gnu-gcc", "-I", TOP / "runtime", *core, self.dir / "tables.c"), native)

    @needs_corpus
    def test_every_oprofile_cpu_standalone(self):
        native = self.native(CORPUS / "oprofile-1.5")
        evcc(CORPUS / "oprofile-1.5", "--no-descriptions", "--standalone", "-o", self.dir / "alone.c")
        for compiler in TARGETS:
            with self.subTest(compiler):
                self.assert_same(self.run_on(compiler, self.dir / "alone.c"), native)
