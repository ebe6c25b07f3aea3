"""Names and descriptions stay text in C, in JSON and on the terminal."""

import re

from compiler.trees import CPU, TreeTest, cpu_files, mask
from support import INCLUDE, STRICT, evcc, evcc_json, event, run

NAMES = ['A"B', "A\\", "A??)", "A%n%s", "<b>&amp;", "A'*", "A\\0"]
TEXTS = ['"); abort(); ("', "ends in \\", "??/ ??= ???!", "*/ #error /*", "// x", "%n %s %d", "<script>&", "\\u0000\\x41",
         "é1 ☃ 😀", "\x1b[2J \x1b]0;title\x07", "\x017 \x7f", "\u009b31m", "\u202eright to left", "?" * 9000, "é" * 9000]
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e\udc80-\udcff]")
ODD_CPU = 'x/*"??/\x1b[1m\\'
FILES = {
    **cpu_files("".join(event(name, code) for code, name in enumerate(NAMES, 1)) + event("W*/\x1b[1m", 0x40) +
                "".join(event(f"T{i}", 0x20 + i, text=text) for i, text in enumerate(TEXTS)), cpu=f"title: {TEXTS[9]} */\n"),
    **cpu_files(event("A", um="m"), mask("m", "exclusive", "0x1", "0x1 extra: */\"\x1b[1m */"), ODD_CPU),
}


class HostileText(TreeTest):
    def test_in_c(self):
        tables = self.dumped(self.fresh(FILES))
        self.assertEqual([tables[CPU][name].config for name in NAMES], list(range(1, len(NAMES) + 1)))
        self.assertEqual([tables[CPU][f"T{i}"].text for i in range(len(TEXTS))], TEXTS)
        self.assertEqual(tables[ODD_CPU]["A"].mask, 1)
        self.assertRegex((self.dir / "tables.c").read_text(), r"\A[ -~\t\n]*\Z")
        for compiler in "gcc", "clang":
            run(compiler, "-std=c99", *STRICT, *INCLUDE, "-fsyntax-only", self.dir / "tables.c")

    def test_in_json(self):
        rows = self.listed(FILES)
        self.assertEqual(list(rows)[:len(NAMES)], NAMES)
        self.assertEqual([rows[f"T{i}"]["description"] for i in range(len(TEXTS))], TEXTS)
        self.assertEqual([row["spec"] for row in evcc_json("encode", self.fresh(FILES) / CPU, *TEXTS)], TEXTS)

    def test_on_the_terminal(self):
        tree = self.fresh(FILES)
        broken = self.fresh(cpu_files("".join(f"event:0x{text}\n" for text in TEXTS), name=ODD_CPU))
        for arguments in [("list", tree), ("list", tree, "--cpu", "*"), ("encode", tree / CPU, *TEXTS, "W*/", *NAMES),
                          (tree, "-o", self.dir / "t.c"), (broken, "-o", "-"), (TEXTS[9], "-o", "-"),
                          (tree, "--cpu", TEXTS[9], "-o", "-")]:
            with self.subTest(arguments[:2]):
                done = evcc(*arguments, status=None)
                self.assertIn(done.returncode, (0, 1, 2))
                self.assertIn("\\x1b", done.stdout + done.stderr)
                self.assertEqual(CONTROLS.findall(done.stdout + done.stderr), [])

    def test_bytes_that_are_not_utf8_do_not_spoil_the_output(self):
        files = cpu_files(event("A", text="5 \xb5s \xed\xa0\x80 \xc0\x80 end\xc3").encode("latin-1"))
        self.assertRegex(self.listed(files)["A"]["description"], "^5 [^\udc80-\udcff]+ end[^\udc80-\udcff]+$")
        self.assertEqual(CONTROLS.findall(evcc("list", self.fresh(files)).stdout), [])
        self.assertTrue(self.compiled(files).isascii())
