"""evcc diff"""

import json
import os
import random
import re
import shutil

from support import CORPUS, ZERO_MASK, Test, encode, evcc, evcc_json, event, needs_corpus

MASKS = ("name:named type:exclusive default:a\n\t0x1 extra: a First\n\t0x2 extra:cmask=a,inv b Second\n"
         "name:plain type:bitmask default:0x1\n\t0x1 Loads\n\t0x2 Stores\n" + ZERO_MASK)
LINES = [event("N", 0x10, "named"), event("P", 0x11, "plain"), event("Z", 0x12)]
X86 = {"i386/atom/events": "".join(LINES), "i386/atom/unit_masks": MASKS, "i386/atom/cpu": "counters: 2\ndefault: Z\n"}
POWER = {"ppc64/power5/events": event("PM_A_GRP1", 0x10, counters="0"), "ppc64/power5/unit_masks": ZERO_MASK,
         "ppc64/power5/event_mappings": "event:0x10 mmcr0:0x0 mmcr1:0x1e mmcra:0x0\n"}


class Diff(Test):
    def changes(self, files, old, new):
        self.assertTrue(any(old in text for text in files.values()))
        edited = {path: text.replace(old, new) for path, text in files.items()}
        rows = evcc_json("diff", self.tree(files, "old"), self.tree(edited, "new"))
        return [f"{row['change']} {row['name']}".strip() for row in rows]

    def test_each_kind_of_change(self):
        for old, new, expected in (
                ("event:0x12", "event:0x13", ["encoding Z"]),
                (",inv", "", ["encoding N.b"]),
                ("extra: a", "extra:pebs a", ["precision N", "precision N.a"]),
                ("0x2 Stores", "0x4 Stores", ["encoding P:0x4"]),
                ("0x1 Loads\n\t0x2 Stores", "0x2 Loads\n\t0x1 Stores", ["encoding P:0x2", "encoding P:0x1"]),
                ("0x2 Stores", "0x2 Loads", ["description P:0x2"]),
                ("counters: 2", "counters: 2\nnumber: 900", ["description"]),
                ("0x2 extra", "0x200 extra", ["encoding N.b"]),
                ("default:a", "default:b", ["default N"]),
                ("default:0x1", "default:0x3", ["default P"]),
                ("0,1 um:named", "0 um:named", ["constraints N"]),
                ("500 name:Z", "600 name:Z", ["constraints Z"]),
                ("b Second", "c Second", ["renamed N.c"]),
                ("\t0x2 Stores\n", "", ["removed P:0x2"]),
                (LINES[2], LINES[2] + event("Y", 0x13), ["added Y"]),
                (LINES[2], LINES[2] + event("Z", 0x13), ["encoding Z", "constraints Z"]),
                ("Second", "Other", ["description N.b"]),
                ("default: Z", "default: P", ["default"]),
                ("counters: 2", "counters: 4", ["constraints"]),
                ("counters: 2", "counters: 2\nscheme: amd", ["encoding"])):
            with self.subTest(new):
                self.assertEqual(self.changes(X86, old, new), expected)

    def test_reordering_and_respelling_are_no_change(self):
        for old, new in (("".join(LINES), "".join(reversed(LINES))), ("0x1", "0X001"), ("cmask=a,inv", "inv,cmask=0xA"),
                         ("\n", "\r\n"), ("named", "other"), ("0,1", "1,0"),
                         ("\t0x1 Loads\n\t0x2 Stores\n", "\t0x2 Stores\n\t0x1 Loads\n")):
            self.assertEqual(self.changes(X86, old, new), [])
        evcc("diff", self.dir / "old", self.dir / "new")

    def test_power_codes_are_keys(self):
        self.assertEqual(self.changes(POWER, "event:0x10", "event:0x20"), [])
        self.assertEqual(self.changes(POWER, "mmcra:0x0", "mmcra:0x1"), ["encoding PM_A_GRP1"])
        self.assertEqual(self.changes(POWER, "counters:0", "counters:1"), ["encoding PM_A_GRP1"])

    def test_the_order_of_power_groups_decides_which_a_bare_name_takes(self):
        lines = [event(f"PM_A_GRP{n}", n * 16, counters="0") for n in (1, 2, 3)]
        files = {**POWER, "ppc64/power5/events": "".join(lines),
                 "ppc64/power5/event_mappings": "".join(f"event:{n * 16:#x} mmcr0:0x0 mmcr1:{n:#x} mmcra:0x0\n" for n in (1, 2, 3))}
        self.assertEqual(self.changes(files, lines[0] + lines[1], lines[1] + lines[0]), ["default PM_A"])
        self.assertNotEqual(*(encode(self.dir / side, None, ["PM_A"])["PM_A"]["registers"] for side in ("old", "new")))
        self.assertEqual(self.changes(files, lines[1] + lines[2], lines[2] + lines[1]), ["default PM_A"])

    def test_a_cpu_with_no_perf_config(self):
        files = {"tile/tile64/events": event("A"), "tile/tile64/unit_masks": ZERO_MASK}
        self.assertEqual(self.changes(files, "0x10", "0x11"), ["encoding A"])

    def test_an_include_shows_for_each_cpu_and_cpus_come_and_go(self):
        def tree(name, code, *cpus):
            return self.tree({"i386/common/events": event("A", code), "i386/common/unit_masks": ZERO_MASK,
                              **{f"i386/{cpu}/{file}": "include:i386/common\n" for cpu in cpus for file in ("events", "unit_masks")}}, name)

        old, new = tree("old", 0x10, "atom", "core"), tree("new", 0x11, "atom", "haswell")
        self.assertEqual([(row["change"], row["cpu"]) for row in evcc_json("diff", old, new, status=1)],
                         [("encoding", "i386/atom"), ("encoding", "i386/common"), ("removed", "i386/core"), ("added", "i386/haswell")])
        self.assertEqual(len(evcc_json("diff", old, new, "--cpu", "i386/haswell")), 1)
        self.assertIn("'absent' matches no CPU", evcc("diff", old, new, "--cpu", "absent", status=2).stderr)

    def test_across_formats(self):
        old = self.tree({"i386/atom/events": event("a_b") + event("c", 0x11), "i386/atom/unit_masks": ZERO_MASK})
        new = self.tree({"new.json": json.dumps([{"EventName": name, "EventCode": code, "Counter": "0,1", "BriefDescription": "An event"}
                                                 for name, code in (("A.B", "0x10"), ("C", "0x12"))])}, "json")
        self.assertEqual([(row["change"], row["name"], row["old"], row["new"]) for row in evcc_json("diff", old, new / "new.json")],
                         [("encoding", "C", "0x11", "0x12")])

    def test_another_register_for_config1(self):
        files = {"cpu.json": json.dumps([{"EventName": "A", "EventCode": "0xc6", "MSRIndex": "0x3F7", "MSRValue": "0x11"}])}
        self.assertEqual(self.changes(files, "0x3F7", "0x3F6"), ["encoding A"])

    def test_a_fallback_bar_goes_by_its_name(self):
        self.changes(X86, "default: Z", "default: Z\nnot-as-fallback: Z")
        self.assertIn(" not-as-fallback\n", evcc("diff", self.dir / "old", self.dir / "new", status=1).stdout)

    def test_markdown_keeps_text_as_text(self):
        self.changes({**X86, "i386/atom/cpu": "default: Z\n"}, "0x2 extra:cmask=a,inv b Second", "0x4 extra: b <b>|`@x`\033")
        printed = evcc("diff", self.dir / "old", self.dir / "new", "--format", "markdown", status=1).stdout
        self.assertIn("| `i386/atom` | `N.b` | `mask` `0x2` → `0x4`, `cmask` `0xa` → `0x0`, `inv` `1` → `0` (`0xa800210` → `0x410`) |\n", printed)
        self.assertIn("| ~~`Second`~~ **`` <b>\\|`@x`\\x1b ``** |\n", printed)


class Machines(Test):
    def changes(self, old, new, *options):
        trees = [self.tree({"x86/mapfile.csv": "Family-model,Version,Filename,EventType\n" +
                            "".join(f"AuthenticAMD-23-{model},v1,{cpu},core\n" for model, cpu in rows),
                            **{f"x86/{cpu}/core.json": '[{"EventName": "a", "EventCode": "0x1"}]' for _, cpu in rows}},
                           str(len(list(self.dir.iterdir())))) for rows in (old, new)]
        return [(row["change"], row["cpu"], row["new"]) for row in evcc_json("diff", *trees, *options)]

    def test_the_order_of_overlapping_rows_is_a_change(self):
        rows = [("1[0-9]", "one"), ("[[:xdigit:]]+", "rest")]
        lost = ("constraints", "x86/one", "AuthenticAMD-23-10 gets x86/rest")
        self.assertEqual(self.changes(rows, rows[::-1]), [lost, ("constraints", "x86/rest", lost[2])])
        self.assertEqual(self.changes(rows, rows[::-1], "--cpu", "x86/one"),
                         [("constraints", "x86/one", "AuthenticAMD-23-10 gets another CPU or none")])

    def test_a_new_cpu_that_takes_machines_from_an_old_one(self):
        rows = [("1[0-9]", "one"), ("20", "two")]
        self.assertEqual(self.changes(rows, [("15", "new")] + rows),
                         [("constraints", "x86/one", "AuthenticAMD-23-15 gets x86/new"), ("added", "x86/new", "a CPU with 1 name")])

    def test_a_power_platform_does_not_lose_machines_to_a_pvr(self):
        def cpu(name, match):
            return {f"{name}/events": event("A"), f"{name}/unit_masks": ZERO_MASK, f"{name}/cpu": f"match: power {match}\n"}

        old = cpu("ppc64/big", "power7")
        rows = evcc_json("diff", self.tree(old, "old"), self.tree({**old, **cpu("ppc/small", "version=0x8023")}, "new"))
        self.assertEqual([(row["change"], row["cpu"]) for row in rows], [("added", "ppc/small")])

    def test_rows_may_be_split_and_reordered(self):
        self.assertEqual(self.changes([("(11|13)", "one"), ("20", "two")], [("13", "one"), ("20", "two"), ("11", "one")]), [])

    def test_a_changed_row_is_shown_once(self):
        self.assertEqual(self.changes([("11", "one"), ("20", "two")], [("12", "one"), ("20", "two")]),
                         [("constraints", "x86/one", "match=AuthenticAMD-23-12")])


def mutate(lines, choose):
    """Change a digit, a flag or a counter of one line, or drop or repeat it."""
    index = choose.choice([i for i, line in enumerate(lines) if re.search(r'(?i)^[^#]*(0x|Counter|Invert|Edge)', line)])
    line = lines[index]
    digits = [at for number in re.finditer(r'(?i)(?:0x|cmask=|counters:|: ")([0-9a-f,]+)\b', line) for at in range(*number.span(1))]
    at = choose.choice(digits or [0])
    changed = choose.choice([line[:at] + choose.choice("0123") + line[at + 1:]] * 3 +
                            [re.sub(r"extra:\S*", "extra:" + choose.choice(["", "edge", "any", "pebs"]), line), "", line * 2])
    return lines[:index] + [changed] + lines[index + 1:]


@needs_corpus
class Mutations(Test):
    """`evcc encode`, which knows nothing of diff, says which names changed."""

    CPUS = [("oprofile-1.5", cpu, cpu) for cpu in ("i386/skylake", "i386/atom", "i386/p4", "x86-64/family10", "arm/armv7-ca15",
                                                   "mips/74K", "ppc/7450", "ppc64/power4", "ppc64/power6", "ppc64/power9")]
    CPUS += [("linux-6.12", "x86/silvermont", "x86/silvermont"), ("linux-6.12", "x86/amdzen2", "x86/amdzen2"),
             ("intel-perfmon", "intel/silvermont", "SLM/events")]

    def encodings(self, tree, cpu, names):
        keys = ("type", "config", "config1", "precise", "registers")
        return {name: None if "error" in row else [row.get(key) for key in keys] + ([row["code"], row["mask"]] if "ppc64" not in cpu else [])
                for name, row in encode(tree, cpu, names).items()}

    def test_a_changed_encoding_is_always_shown(self):
        choose = random.Random(1)
        seen = 0
        for corpus, cpu, folder in self.CPUS:
            old, new = CORPUS / corpus, self.dir / corpus
            if not new.exists():
                shutil.copytree(old, new, copy_function=shutil.copyfile)
            names = [row["name"] for row in evcc_json("list", old, "--cpu", cpu) if row.get("name") and "terms" not in row]
            before = self.encodings(old, cpu, names)
            for _ in range(int(os.environ.get("MUTATIONS", "10"))):
                path = choose.choice([path for path in sorted((new / folder).iterdir()) if b"0x" in path.read_bytes().lower()])
                original = path.read_text(errors="surrogateescape")
                path.write_text("".join(mutate(original.splitlines(True), choose)), errors="surrogateescape")
                after = self.encodings(new, cpu, names)
                if not after:
                    self.assertIn(f"not compared: {cpu}", evcc("diff", old, new, "--cpu", cpu, status=2).stderr)
                    path.write_text(original, errors="surrogateescape")
                    continue
                changed = {name for name in after if after[name] != before[name]}
                rows = [row for row in evcc_json("diff", old, new, "--cpu", cpu) if row["change"] != "description"]
                shown = {row["name"] for row in rows} | {row["old"] for row in rows if row["change"] == "renamed"}
                # A change in an event's counters is shown once, and not again for each of its masks.
                shown |= {name for name in changed for row in rows if row["change"] == "constraints" and name.startswith(row["name"] + ".")}
                self.assertEqual(changed - shown, set(), f"{path}: {set(path.read_text(errors='replace').splitlines()) ^ set(original.splitlines())}")
                seen += bool(changed)
                path.write_text(original, errors="surrogateescape")
        self.assertGreater(seen, 30)
