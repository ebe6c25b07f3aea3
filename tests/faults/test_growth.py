"""Work and output that grow in step with the input."""

import json
import shutil
import unittest

from bench import generated, measure
from support import EVCC, SANITIZED, ZERO_MASK, Test, encode, evcc, evcc_json, event

SIZES = 1000, 8000
LIMIT = 10  # for 8 times the input

counts_instructions = unittest.skipIf(SANITIZED or not shutil.which("valgrind"), "valgrind cannot run")


class Growth(Test):
    def pairs(self, make):
        return [[self.tree(make(size, salt), f"{size}-{salt}") for salt in (0, 1)] for size in SIZES]

    def assert_linear(self, small, large):
        self.assertLess(large, LIMIT * small)

    @counts_instructions
    def test_row_30_constants_for_names_that_differ_only_in_case(self):
        commands = [[old, "--constants", "-o", "-"] for old, _ in self.pairs(generated.spellings)]
        self.assertEqual(evcc(*commands[1]).stdout.count("_CODE "), SIZES[1])
        self.assert_linear(*(measure.instructions([EVCC, *command]) for command in commands))

    def test_each_spelling_finds_its_own_event(self):
        codes = {"abc": 1, "Abc": 2, "aBc": 3, "abC": 4, "ABc": 5, "ab": 6, "AB": 7, "aB": 8}
        tree = self.tree({"i386/atom/events": "".join(event(*pair) for pair in codes.items()),
                          "i386/atom/unit_masks": ZERO_MASK})
        self.assertEqual({name: row.get("code") for name, row in encode(tree, None, [*codes, "ABC", "Ab"]).items()},
                         {"ABC": None, "Ab": None, **{name: hex(code) for name, code in codes.items()}})

    def test_row_30_a_shared_description_in_a_diff(self):
        pairs = self.pairs(generated.shared_text)
        for form in "text", "json", "markdown":
            with self.subTest(form):
                self.assert_linear(*(len(evcc("diff", *pair, "--format", form, status=1).stdout) for pair in pairs))

    def test_row_30_a_shared_description_is_shown_whole_once(self):
        first, *others = evcc_json("diff", *self.pairs(generated.shared_text)[0])
        self.assertEqual((first["old"], first["new"]), ("ab " * 1000 + "0", "ab " * 1000 + "1"))
        self.assertEqual(len(others), 499)
        self.assertEqual({row["new"] for row in others}, {f"{'ab ' * 20}... (the new text of i386/haswell event_0.only)"})

    @counts_instructions
    def test_row_30_the_work_of_pairing_masks_by_a_shared_description(self):
        def unnamed(size, salt):
            return {path: text.replace("default:only", "default:0x1").replace(" extra: only", "")
                    for path, text in generated.shared_text(size, salt).items()}

        self.assert_linear(*(measure.instructions([EVCC, "diff", *pair]) for pair in self.pairs(unnamed)))

    def test_row_30_a_shared_description_in_constants(self):
        self.assert_linear(*(len(evcc(old, "--constants", "-o", "-").stdout)
                             for old, _ in self.pairs(generated.shared_text)))

    @counts_instructions
    def test_row_30_the_work_of_compiling_a_shared_description(self):
        self.assert_linear(*(measure.instructions([EVCC, old, "-o", "-"]) for old, _ in self.pairs(generated.shared_text)))

    def test_row_30_a_standard_event_s_description_in_a_diff(self):
        def inherited(size, salt):
            standard = {"EventName": "S", "EventCode": "0x11", "BriefDescription": f"{'ab  ' * size}{salt}"}
            return {"arm64/mapfile.csv": "Family-model,Version,Filename,EventType\n0x00000000410fd030,v1,arm/x,core\n",
                    "arm64/common.json": json.dumps([standard]),
                    "arm64/arm/x/e.json": json.dumps([{"ArchStdEvent": "S", "EventName": f"E{i}"} for i in range(size)])}

        self.assert_linear(*(len(evcc("diff", *pair, status=1).stdout) for pair in self.pairs(inherited)))
