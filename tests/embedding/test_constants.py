"""evcc --constants."""

import re

import support
from support import CORPUS, EVENTS, STRICT, ZERO_MASK, evcc, event, needs_corpus, run

MASKS = ZERO_MASK + """name:two type:exclusive default:plain
\t0x1 extra: plain Plain */ text \\
\t0x1 extra:cmask=2,inv,edge flagged Flagged
"""

# Builds only if the values are AMD's, with no header but evcc's.
DRIVER = """#include "events.h"
#define L2(field) K8_DATA_CACHE_REFILLS_FROM_L2_OR_SYSTEM_##field
#define SYSTEM(field) K8_DATA_CACHE_REFILLS_FROM_SYSTEM_##field
#define VALID(event) (event(shared_MASK) | event(exclusive_MASK) | event(owned_MASK) | event(modified_MASK))
typedef char cycles[K8_CPU_CLK_UNHALTED_CODE == 0x76 && K8_CPU_CLK_UNHALTED_PERFEVTSEL == 0x430076 ? 1 : -1];
typedef char from_l2[L2(CODE) == 0x42 && VALID(L2) == 0x1e ? 1 : -1];
typedef char from_system[SYSTEM(CODE) == 0x43 && VALID(SYSTEM) == 0x1e ? 1 : -1];
"""


def constants(*arguments):
    text = evcc(*arguments, "--constants", "-o", "-").stdout
    return {name: int(value, 16) for name, value in re.findall(r"^#define (\w+) (0x[0-9a-f]+)U", text, re.M)}


class Constants(support.Test):
    def cpu(self, events, name="i386/test", descriptor="scheme: intel\n"):
        return self.tree({f"{name}/events": events, f"{name}/unit_masks": MASKS, f"{name}/cpu": descriptor})

    def test_amd_driver_builds_freestanding(self):
        evcc(EVENTS, "--cpu", "x86-64/hammer", "--constants", "--name", "K8", "-o", self.dir / "events.h")
        (self.dir / "driver.c").write_text(DRIVER)
        for compiler in "gcc", "clang":
            run(compiler, "-std=c99", *STRICT, "-ffreestanding", "-nostdinc", "-fsyntax-only", self.dir / "driver.c")

    def test_flags_are_in_the_config(self):
        values = constants(self.cpu(event("64BIT", 0xc2, "two")), "--name", "P")
        self.assertEqual({name[16:]: value for name, value in values.items() if name.startswith("P_64BIT_flagged_")},
                         {"CODE": 0xc2, "MASK": 1, "CMASK": 2, "EDGE": 1, "INVERT": 1, "COUNTERS": 3, "TYPE": 4,
                          "CONFIG": 0x28401c2, "PERFEVTSEL": 0x2c701c2})
        self.assertEqual(values["P_64BIT_plain_CONFIG"], 0x1c2)

    def test_text_stays_in_comments(self):
        evcc(self.cpu(event("A", um="two", text="*/ #error ??/ \u00e9")), "--constants", "-o", self.dir / "a.h")
        self.assertEqual(run("gcc", "-std=c99", *STRICT, "-E", "-P", self.dir / "a.h").stdout.strip(), "")

    def test_no_config_where_none_is_certain(self):
        values = constants(self.cpu(event("A") + event("B", 2), descriptor="scheme: intel\nno-config: A\n"), "--name", "P")
        self.assertEqual(["P_A_CODE" in values, "P_A_CONFIG" in values, "P_B_CONFIG" in values], [True, False, True])

    def test_withheld_and_unchosen_entries_have_none(self):
        tree = self.cpu(event("TWICE", 1) + event("TWICE", 2) + event("GOOD", 3) + event("OTHER", 4))
        values = constants(tree, "--name", "P", "--event", "TWICE", "--event", "GOOD")
        self.assertEqual({name.split("_")[1] for name in values}, {"GOOD"})

    def test_case_and_plus_are_kept(self):
        for name in "power5", "power5+", "power5++":
            tree = self.cpu(event("BR", 1) + event("br", 2), f"test/{name}")
        values = {}
        for name in "power5", "power5+", "power5++":
            values |= constants(tree, "--cpu", f"test/{name}")
        self.assertEqual({name: value for name, value in values.items() if name.endswith("CODE")},
                         {f"EVCC_TEST_POWER5{plus}_{name}_CODE": code for plus in ("", "P", "PP")
                          for name, code in (("BR", 1), ("br", 2))})

    def test_a_collision_names_both_and_writes_nothing(self):
        tree = self.cpu(event("A", 1, "two") + event("A_plain", 2))
        errors = evcc(tree, "--constants", "-o", self.dir / "a.h", status=1).stderr
        self.assertRegex(errors, r"^evcc: A\.plain and A_plain would both be [^\n]*\n$")
        self.assertFalse((self.dir / "a.h").exists())

    def test_one_cpu_only(self):
        self.assertIn("--cpu", evcc(EVENTS, "--constants", "-o", self.dir / "a.h", status=2).stderr)

    def test_verify_and_depfile(self):
        command = [self.cpu(event("A")), "--constants", "-o", self.dir / "a.h"]
        evcc(*command, "--depfile", self.dir / "a.d")
        self.assertIn("i386/test/events", (self.dir / "a.d").read_text())
        evcc(*command, "--verify")
        self.cpu(event("A", 0x11))
        self.assertIn("is stale", evcc(*command, "--verify", status=1).stderr)

    @needs_corpus
    def test_silvermont_has_both_spellings(self):
        values = constants(CORPUS / "oprofile-1.5", "--cpu", "i386/silvermont", "--name", "P")
        self.assertEqual((values["P_BR_INST_RETIRED_CONFIG"], values["P_br_inst_retired_jcc_CONFIG"]), (0xc4, 0x7ec4))
