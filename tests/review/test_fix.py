"""evcc check --fix"""

import random
import re
import shutil

from support import CORPUS, EVENTS, ZERO_MASK, Test, evcc, evcc_json, event, needs_corpus

DAMAGE = [
    lambda text: text.replace(b"\n", b"\r\n"),
    lambda text: text.replace(b"\n", b"\r"),
    lambda text: b"\xef\xbb\xbf" + text,
    lambda text: re.sub(rb"(?m)^\t(?=0)", b"    ", text),
    lambda text: re.sub(rb"(?m)^(?=name:)", b"\t", text),
    lambda text: re.sub(rb"(?m)^(event|name|include):", lambda tag: tag[0].upper(), text),
    lambda text: re.sub(rb"(?m)^(event:.*?name:\S+ :) (?=\S)", rb"\1", text),
    lambda text: text[:-1] if re.search(rb"(?m)^[^#\n].*\n\Z", text) else text,
]


def contents(tree):
    return {path.relative_to(tree): path.read_bytes() for path in tree.rglob("*") if path.is_file()}


class Fix(Test):
    def test_damage_is_undone_byte_for_byte(self):
        for seed in range(6):
            choose = random.Random(seed)
            tree = shutil.copytree(EVENTS, self.dir / str(seed))
            for path in sorted(tree.rglob("*")):
                if path.name in ("events", "unit_masks", "event_mappings"):
                    text = path.read_bytes()
                    for damage in reversed(DAMAGE):
                        text = damage(text) if choose.random() < 0.4 else text
                    path.write_bytes(text)
            self.assertNotEqual(contents(tree), contents(EVENTS))
            evcc("check", tree, "--fix", "-Werror")
            self.assertEqual(contents(tree), contents(EVENTS))

    def test_other_bytes_and_the_mode_stay(self):
        line = b"Event:0X1F  counters:0,0 um:zero minimum:500 name:Name :Event:\xb5 Name:x  "
        tree = self.tree({"i386/atom/events": b"#  Event:Case\n" + line, "i386/atom/unit_masks": ZERO_MASK})
        (tree / "i386/atom/events").chmod(0o640)
        self.assertEqual([finding["rule"] for finding in evcc_json("check", tree, "--fix")], ["repeated-counter", "bad-utf8"])
        self.assertEqual((tree / "i386/atom/events").read_bytes(),
                         b"#  Event:Case\nevent:0X1F  counters:0,0 um:zero minimum:500 name:Name : Event:\xb5 Name:x  \n")
        self.assertEqual((tree / "i386/atom/events").stat().st_mode & 0o777, 0o640)

    def test_files_that_are_broken_or_outside_the_input_stay(self):
        tree = self.tree({"i386/atom/events": "include:i386/common\r\nnonsense\r\n", "i386/atom/unit_masks": ZERO_MASK,
                          "i386/common/events": event("A")[:-1]})
        before = contents(tree)
        self.assertIn("[syntax]", evcc("check", tree / "i386/atom", "--fix", status=1).stdout)
        self.assertEqual(contents(tree), before)

    @needs_corpus
    def test_the_tables_are_the_same_bytes(self):
        for name in ("oprofile-1.5", "oprofile-0.9.9", "silvermont-pasted"):
            tree = shutil.copytree(CORPUS / name, self.dir / name, copy_function=shutil.copyfile)
            self.assertIn("fixed", evcc("check", tree, "--fix", status=None).stderr)
            self.assertTrue(evcc(tree, "-o", "-").stdout == evcc(CORPUS / name, "-o", "-").stdout)
            self.assertNotIn("--fix", evcc("check", tree, status=None).stdout)
