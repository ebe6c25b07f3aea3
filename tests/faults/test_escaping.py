"""No tool prints a character that could steer a terminal or hide text."""

import json
import unicodedata

import support
from linux import common
from support import BUILD, ZERO_MASK, evcc, event, run

CPU = "i386/odd"
# DEL, C1's CSI, a bidi override, both separators, a zero width space, a soft hyphen, a tag and a Hangul filler.
HIDDEN = "\x7f\x9b\u202e\u2028\u2029\u200b\xad\U000e0041\u3164"
TEXT = f'caf\xe9 "\\ {HIDDEN} \U0001f600'
PRINTED = 'caf\xe9 "\\ ' + "".join(f"\\x{byte:02x}" for byte in HIDDEN.encode()) + " \U0001f600"
# A lone CSI, an overlong ESC, a surrogate, a point past U+10FFFF and a cut character.
MALFORMED = b"\x9b\xc0\x9b\xed\xa0\x80\xf4\x90\x80\x80\xe2\x80"


def is_hidden(character):
    return character in HIDDEN or unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp")


def strings(value):
    if isinstance(value, (dict, list)):
        return [text for item in (value.values() if isinstance(value, dict) else value) for text in strings(item)]
    return [value] if isinstance(value, str) else []


class Escaping(support.Test):
    def events(self, name="tree", text=TEXT, more=""):
        return self.tree({f"{CPU}/events": event("ODD", text=text) + more, f"{CPU}/unit_masks": ZERO_MASK,
                          f"{CPU}/cpu": f"title: {text}\nscheme: intel\n"}, name)

    def tool(self, *objects):
        evcc(self.events(), "-o", self.dir / "tables.c")
        return self.link(self.dir / "tables.c", *objects)

    def safe(self, output):
        self.assertEqual([character for character in output if character not in "\n\t" and is_hidden(character)], [])
        return output

    def decoded(self, output):
        return strings([json.loads(line) for line in self.safe(output).splitlines()])

    def test_row_29_every_json_output_of_evcc(self):
        tree = self.events()
        broken = self.events(f"broken{TEXT}", more=event("ODD", 2) + event(f"A{HIDDEN}", 3))
        for arguments in (("list", tree), ("list", tree, "--cpu", "*"), ("diff", self.events("old", "plain"), tree),
                          ("encode", tree, TEXT), ("check", broken)):
            with self.subTest(arguments[0]):
                self.assertIn(TEXT, "".join(self.decoded(evcc(*arguments, "--format", "json", status=None).stdout)))
        self.assertIn(HIDDEN, "".join(self.decoded(evcc("check", broken, "--format", "sarif", status=None).stdout)))

    def test_row_29_every_text_output_of_evcc(self):
        tree, old = self.events(), self.events("old", "plain")
        broken = self.events(f"broken{TEXT}", more=event("ODD", 2, text=TEXT))
        for arguments in (("list", tree), ("diff", old, tree), ("diff", old, tree, "--format", "markdown"), ("check", broken),
                          ("check", broken, "--format", "github"), ("list", TEXT)):
            with self.subTest(arguments):
                done = evcc(*arguments, status=None)
                self.assertIn(PRINTED, self.safe(done.stdout + done.stderr))

    def test_row_29_all_of_unicode_survives_json(self):
        points = [*range(1, 0xd800), *range(0xe000, 0x20000), *range(0xe0000, 0xe1000), 0x10ffff]
        specs = ["".join(map(chr, points[at:at + 4000])) for at in range(0, len(points), 4000)]
        output = evcc("encode", self.events(), "--format", "json", *specs, status=1).stdout
        self.assertEqual([json.loads(line)["spec"] for line in self.safe(output).splitlines()], specs)

    @common.needs_linux
    def test_row_29_evprof(self):
        evprof = self.tool(*BUILD.glob("objects/evprof.a"), BUILD / "objects/common.a")
        self.assertEqual(self.safe(run(evprof, "list", "--cpu", CPU, "ODD").stdout).count(PRINTED), 2)
        self.assertIn(TEXT, self.decoded(run(evprof, "list", "--cpu", CPU, "--format", "json").stdout))
        self.assertIn(PRINTED, self.safe(run(evprof, "list", TEXT, status=1).stderr))

    def test_row_29_evhelp(self):
        evhelp = self.tool(BUILD / "objects/evhelp.a", BUILD / "objects/common.a")
        self.assertEqual(run(evhelp, "-c", CPU, "-r").stdout, PRINTED + "\n")
        self.assertIn(PRINTED.split()[2], self.safe(run(evhelp, "-c", CPU).stdout))
        self.assertIn("&#xfffd;" * len(HIDDEN) + " &#x1f600;", run(evhelp, "-c", CPU, "-X").stdout)

    @common.needs_linux
    def test_row_29_malformed_text(self):
        word = MALFORMED.decode(errors="surrogateescape")
        for command in (("evcc", "list"), ("evprof", "list"), ("evhelp", "-c")):
            self.assertIn("".join(f"\\x{byte:02x}" for byte in MALFORMED), run(BUILD / command[0], command[1], word, status=None).stderr)
        self.assertIn("\ufffd" * len(MALFORMED), self.decoded(evcc("encode", self.events(), "--format", "json", word, status=1).stdout))
