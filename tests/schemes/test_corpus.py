"""Every event of both OProfile corpora encodes or is refused with a reason, and decodes again."""

import random
import re

from schemes.corpus import NEW, OLD, cpus_of, encode_names
from support import EVENTS, Test, encode, evcc_json, needs_corpus

DECODED_FOR_EACH_CPU = 5


class Corpus(Test):
    def check_every_event(self, tree):
        for cpu in cpus_of(tree):
            written = set(re.findall(r"^event:.*?\bname:([^\s:]+)", (tree / cpu / "events").read_text("latin-1"), re.M))
            rows = encode_names(tree, cpu)
            self.assertEqual(written - rows.keys(), set(), cpu)
            for name, row in rows.items():
                if "error" in row:
                    self.assertRegex(row["error"], "is withheld by the rule [a-z-]+: ", cpu)
                else:
                    self.assertTrue("config" in row or row["no_config"], (cpu, name))

    def check_defaults(self, tree):
        for cpu in evcc_json("list", tree):
            with self.subTest(cpu["cpu"]):
                self.assertIn("code", encode(tree, cpu["cpu"], [cpu["default"]])[cpu["default"]])

    def check_decoding(self, tree):
        chance = random.Random(3)
        for cpu in cpus_of(tree):
            rows = [row for row in encode_names(tree, cpu).values() if "config" in row]
            for row in chance.sample(rows, min(len(rows), DECODED_FOR_EACH_CPU)):
                found = evcc_json("decode", tree, "--cpu", cpu, row["config"])
                self.assertIn(row["spec"], [other["spec"] for other in found], cpu)

    def test_our_events(self):
        self.check_every_event(EVENTS)
        self.check_defaults(EVENTS)
        self.check_decoding(EVENTS)

    @needs_corpus
    def test_oprofile_1_5(self):
        self.check_every_event(NEW)
        self.check_defaults(NEW)
        self.check_decoding(NEW)

    @needs_corpus
    def test_oprofile_0_9_9(self):
        self.check_every_event(OLD)
        self.check_decoding(OLD)
