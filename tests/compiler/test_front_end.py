"""The forms that OProfile's files take, and the mistakes that are made in them."""

import re

from compiler.trees import CPU, TreeTest, cpu_files, findings, mask
from support import ZERO_MASK, evcc, event

LINE = event("A")
KINDS = mask("kinds", "bitmask", "load", "0x1 extra: load Loads", "0x2 extra:cmask=a,inv store Stores", "0x4 Others")
CLEAN = {
    **cpu_files("# Shared\n" + event("BASE", 0x3c), name="i386/arch_perfmon"),
    **cpu_files("include:i386/arch_perfmon\n" + event("OPS", um="kinds", text="Some memory ops"),
                "include:i386/arch_perfmon\n" + KINDS,
                cpu="title: A small core\ndefault: OPS\nmatch: x86 GenuineIntel family=6 model=0x3c\n"),
    **cpu_files(event("PM_CYC_GRP1", counters="0"), name="ppc64/power5",
                event_mappings="event:0x10 mmcr0:0x0 mmcr1:0x1e mmcra:0x1\n"),
}


class WaysOfSaving(TreeTest):
    def check(self, change):
        changed = {path: change(text) for path, text in CLEAN.items()}
        self.assertNotEqual(changed, CLEAN)
        self.assertEqual(self.compiled(changed), self.compiled(CLEAN))

    def test_each_gives_the_same_tables(self):
        ways = {
            "CRLF": lambda text: text.replace("\n", "\r\n"),
            "CR": lambda text: text.replace("\n", "\r"),
            "CR CR LF": lambda text: text.replace("\n", "\r\r\n"),
            "BOM": lambda text: "\ufeff" + text,
            "spaces for tabs": lambda text: text.replace("\t", "    "),
            "no indent": lambda text: text.replace("\t", ""),
            "tabs for spaces": lambda text: text.replace(" ", "\t"),
            "runs of spaces": lambda text: text.replace(" ", "   "),
            "all indented": lambda text: "  " + text.replace("\n", "\n  "),
            "blank lines": lambda text: "\n" + text.replace("\n", "\n\n \t\n"),
            "comments": lambda text: text.replace("\n", "\n#event:0x1 name:X\n\t## note\n") + "# unended",
            "trailing blanks": lambda text: text.replace("\n", " \t\n"),
            "no last newline": lambda text: text.rstrip("\n"),
            "upper-case tags": lambda text: re.sub(r"\w+:", lambda tag: tag[0].upper(), text),
            "upper-case words": lambda text: re.sub(r"bitmask|cmask|,inv|0x\w+", lambda word: word[0].upper(), text),
            "padded numbers": lambda text: text.replace("0x", "0x00000000"),
            "glued description": lambda text: text.replace(" : ", " :"),
            "name first": lambda text: re.sub(r"(event:.*) (name:\S+)", r"\2 \1", text),
            "all at once": lambda text: "\ufeff" + text.replace("\t", " ").replace("\n", " \r\n").rstrip(),
        }
        for way, change in ways.items():
            with self.subTest(way):
                self.check(change)


class Forms(TreeTest):
    def test_names_need_not_be_identifiers(self):
        names = ["128BIT_MMX_UOP", "lower", "MiXed", "stall(2)", "l2-miss", "A+B"]
        self.assert_configs(cpu_files("".join(event(name, code) for code, name in enumerate(names, 1))),
                            {name: code for code, name in enumerate(names, 1)})

    def test_description_runs_to_the_end_of_the_line(self):
        texts = ["", "a: b", "a : b", "see event:0x3", "# of loads", '"a" \\ 5% <b> &', "µops \ufffd", "x" * 3000]
        rows = self.listed(cpu_files("".join(event(f"E{i}", i + 1, text=text) for i, text in enumerate(texts))))
        self.assertEqual([row["description"] for row in rows.values()], texts)

    def test_counters(self):
        rows = self.listed(cpu_files(event("SOME", counters="3,1") + event("ASKED", counters="cpuid") +
                                     event("BEYOND", counters="0,7") + event("NONE").replace("counters:0,1 ", "")))
        self.assertEqual([row["counters"] for row in rows.values()], ["0xa", "0xf", "0x1", "0xf"])

    def test_ibs_events_take_no_counter(self):
        line = "event:0xf000 ext:ibs_fetch um:zero minimum:50000 name:IBS_FETCH_ALL : Every fetch sample\n"
        row = self.listed(cpu_files(line, name="x86-64/family10"), "x86-64/family10")["IBS_FETCH_ALL"]
        self.assertEqual((row["code"], row["counters"], row.get("withheld")), ("0xf000", "0x0", None))

    def test_entries(self):
        masks = mask("m", "exclusive", "any", "\t 0x1\textra: any Flag words are not reserved", "0x2 extra: bare",
                     "0x3 extra:cmask=10 Hex.Mask 2 ops", "0x4 extra:cmask=c,edge,inv,any,pebs all # of ops",
                     "0x5 prefetch:all Only a description", "0x6 old_style_name Only a description")
        files = cpu_files(event("A", um="m"), masks)
        self.assert_configs(files, {"A": 0x110, "A.bare": 0x210, "A.Hex.Mask": 0x10000310, "A:Hex.Mask": 0x10000310,
                                    "A.all": 0xca40410, "A:5": 0x510, "A:6": 0x610, "A.old_style_name": "old_style"})
        rows = self.listed(files)
        self.assertEqual([rows[name]["description"] for name in ("A.bare", "A.Hex.Mask", "A.all")],
                         ["bare", "2 ops", "# of ops"])

    def test_a_description_may_end_in_any_blank(self):
        files = cpu_files(event("A", um="m"), mask("m", "exclusive", "0x1", "0x1 extra: a word\v\f"))
        self.assertEqual(self.listed(files)["A.a"]["description"], "word")

    def test_several_masks_pool_their_entries_and_or_their_defaults(self):
        masks = (mask("core", "exclusive", "0x40", "0x40 extra: this d", "0xc0 extra: all d") +
                 mask("state", "bitmask", "0x3", "0x1 extra: i d", "0x2 extra: s d", "0xf extra: all d"))
        self.assert_configs(cpu_files(event("A", um="core,state"), masks),
                            {"A": 0x4310, "A.this": 0x4010, "A.s": 0x210, "A.all": "duplicate-entry", "A:0xc0": 0xc010})

    def test_defaults(self):
        entries = "0x1 extra:edge a d", "0x2 extra: b d", "0x2 extra:inv c d", "0x4 extra: e d", "0x8 extra: f d"
        for kind, default, want in [("exclusive", "0x1", 0x40110), ("exclusive", "0X4", 0x410),
                                    ("exclusive", "c", 0x800210), ("bitmask", "0xc", 0xc10),
                                    ("exclusive", "0xc", "bad-default"), ("exclusive", "0x2", "bad-default"),
                                    ("bitmask", "0x10", "bad-default"), ("bitmask", "nope", "bad-default"),
                                    ("mandatory", "0x9", "bad-default"), ("exclusive", "4", "bad-default")]:
            with self.subTest(kind=kind, default=default):
                self.assert_configs(cpu_files(event("A", um="m"), mask("m", kind, default, *entries)),
                                    {"A": want, "A.e": 0x410})

    def test_too_wide_a_value_withholds_only_its_entry(self):
        masks = mask("m", "exclusive", "a", "0x1 extra: a d", "0x101 extra: b d", "0x2 extra:cmask=100 c d",
                     "0x100000004 extra: e d")
        self.assert_configs(cpu_files(event("A", um="m") + event("B", 0x110, "m"), masks),
                            {"A": 0x110, **dict.fromkeys(["A.b", "A:0x101", "A.c", "A:2", "A.e", "B", "B.a", "B:1"],
                                                         "value-too-wide"), "A:4": "no mask"})

    def test_includes_nest_and_may_have_a_comment(self):
        files = {**cpu_files("include:i386/b # the rest\n" + LINE, "include:i386/c\n"),
                 **cpu_files("include:i386/c\n" + event("B", 2), "include:i386/c\n", "i386/b"),
                 **cpu_files(event("C", 3), name="i386/c")}
        self.assert_configs(files, {"A": 0x10, "B": 2, "C": 3})

    def test_mappings_hold_64_unsigned_bits(self):
        line = "event:0X010 mmcr0:0X0 mmcr1:0XF00000000000001E mmcra:0X1\n"
        for second, want in (line, []), (line.replace("0XF", "0X7"), ["mappings-disagree"]):
            files = cpu_files(event("PM_A_GRP1", counters="0"), name="ppc64/power5", event_mappings=line + second)
            self.assertEqual([found[3] for found in findings(evcc(self.fresh(files), "-o", "-").stderr)], want)

    def test_files_with_no_records_and_names_with_a_plus(self):
        files = {"ppc64/x/events": "", **cpu_files(event("A", 1), name="ppc64/x+"),
                 **cpu_files(event("A", 2), name="ppc64/x++")}
        self.assertEqual({cpu: names["A"].code for cpu, names in self.dumped(self.fresh(files)).items()},
                         {"ppc64/x+": 1, "ppc64/x++": 2})
        self.assertEqual(self.dumped(self.fresh({"alpha/pca56/events": "# none\n"})), {})

    def test_entry_names_that_a_spec_would_split_are_withheld(self):
        masks = mask("m", "bitmask", "a", "0x1 extra: a d", "0x2 extra: b d", "0x4 extra: a+b d", "0x8 extra: a:u d")
        printed = evcc(self.fresh(cpu_files(event("A", um="m"), masks)), "-o", "-", status=None).stderr
        self.assertEqual([(line, rule) for _, line, _, rule in findings(printed)], [(4, "bad-name")])
        self.assertIn("2 entries are withheld", printed)


class Mistakes(TreeTest):
    def test_in_an_event(self):
        for old, new, column, rule in [
            ("0x10", "10", 7, "missing-hex-prefix"), ("0x10", "0x1g", 7, "bad-number"), ("0x10", "0xof", 7, "bad-number"),
            ("0x10", "0x", 7, "bad-number"), ("0x10", "-0x1", 7, "bad-number"),
            ("0x10", "0x10000000000000010", 7, "bad-number"), ("event:0x10 ", "", 1, "missing-field"),
            ("event:", "event: ", 1, "missing-field"), ("event:", "event=", 1, "syntax"),
            ("0,1", "0-3", 21, "bad-number"), ("0,1", "0,", 21, "bad-number"), ("0,1", "32", 21, "bad-number"),
            ("500", "5k", 41, "bad-number"), ("500", "0x500", 41, "bad-number"), ("500", "1,000", 41, "bad-number"),
            ("500", "4294967296", 41, "bad-number"), ("um:zero ", "", 1, "missing-field"),
            ("minimum:500 ", "", 1, "missing-field"), ("name:A ", "", 1, "missing-field"),
            (" : An event", "", 51, "missing-field"), ("A : ", "A ", 52, "syntax"), ("A : ", "A: ", 50, "syntax"),
            ("A : ", "A name:B : ", 52, "repeated-tag"), ("A : ", "A cmask:1 : ", 52, "unknown-tag"),
            ("A : ", "A type:bitmask : ", 52, "unknown-tag"), ("A : ", "A filter:32 : ", 59, "bad-number"),
            ("A : ", "A ext:pebs : ", 56, "bad-value"), ("zero", "Zero", 28, "undefined-mask"),
            ("zero", "zero,", 33, "undefined-mask"), (LINE, "include:\n", 1, "missing-field"),
            (LINE, "<<<<<<< HEAD\n", 1, "syntax"), (LINE, "a description, wrapped\n", 1, "syntax"),
        ]:
            with self.subTest(LINE.replace(old, new)):
                self.assertEqual(self.refused(cpu_files(LINE.replace(old, new))), [("events", 1, column, rule)])

    def test_in_a_mask(self):
        for old, new, line, rule in [
            ("bitmask", "bits", 1, "bad-value"), (" default:load", "", 1, "missing-field"),
            ("name:kinds ", "", 1, "missing-field"), ("default:load", "default:0xg", 1, "bad-number"),
            ("default:load", "default:load # why", 1, "syntax"), ("0x4 ", "4 ", 4, "missing-hex-prefix"),
            (",inv", ",invert", 3, "unknown-tag"), (",inv", ", inv", 3, "unknown-tag"),
            (",inv", ",cmask=2", 3, "repeated-tag"), ("=a", "=z", 3, "bad-number"), ("=a", "=", 3, "bad-number"),
            ("extra:cmask", "extra: cmask", 3, "syntax"), ("extra:cmask", "cmask", 3, "syntax"),
            ("extra:cmask", "extras:cmask", 3, "syntax"), (" store Stores", "", 3, "missing-field"),
            ("name:", "\t0x1 Stray\nname:", 1, "syntax"),
        ]:
            with self.subTest(new):
                found = self.refused(cpu_files(event("A", um="kinds"), KINDS.replace(old, new)))
                self.assertEqual([(file, at, name) for file, at, _, name in found], [("unit_masks", line, rule)])

    def test_in_a_mapping(self):
        line = "event:0x10 mmcr0:0x0 mmcr1:0x1e mmcra:0x1\n"
        for old, new, column, rule in [(" mmcra:0x1", "", 1, "missing-field"), ("0x1e", "1e", 28, "missing-hex-prefix"),
                                       ("mmcra", "mmcr2", 33, "unknown-tag"), ("mmcra", "mmcr1", 33, "repeated-tag")]:
            with self.subTest(new):
                files = cpu_files(event("PM_A_GRP1"), name="ppc64/power5", event_mappings=line.replace(old, new))
                self.assertEqual(self.refused(files), [("event_mappings", 1, column, rule)])

    def test_misplaced_flags_are_not_lost(self):
        for entry in ("extra:cmask=1 inv x d", "extra :inv x d", "extra inv x d", "x extra:inv d",
                      "flags:inv x d"):
            files = cpu_files(event("A", um="m"), mask("m", "exclusive", "0x1", "0x1 " + entry))
            self.assertEqual([found[:2] for found in self.refused(files)], [("unit_masks", 2)], entry)

    def test_two_events_on_one_line_are_not_read_as_one(self):
        self.assertEqual([found[3] for found in self.refused(cpu_files(LINE.strip() + event("B", 2)))], ["syntax"])

    def test_every_independent_mistake_is_reported_once_and_in_order(self):
        events = (LINE.replace("500", "5k").replace("0x10", "16") + event("B", um="lost") + "rubbish\n" +
                  event("C", um="kinds") + event("D", um="kinds") + "include:i386/none")
        files = {**cpu_files(events, ZERO_MASK + KINDS.replace("0x4", "0xq")),
                 **cpu_files(f"include:{CPU}\n", f"include:{CPU}\n" + mask("lost", "mandatory", "0x0", "0x0 d"),
                             "i386/skylake")}
        for ending in "\n", "\r\n", "\r":
            self.assertEqual(self.refused({path: text.replace("\n", ending) for path, text in files.items()}), [
                ("events", 1, 7, "missing-hex-prefix"), ("events", 1, 39, "bad-number"),
                ("events", 2, 28, "undefined-mask"), ("events", 3, 1, "syntax"), ("events", 6, 9, "missing-file"),
                ("unit_masks", 6, 2, "bad-number")])

    def test_a_no_break_space_is_named(self):
        for files in cpu_files(LINE.replace(" um", "\u00a0um")), cpu_files(LINE, ZERO_MASK.replace("\t", "\u00a0 ")):
            printed = evcc(self.fresh(files), "-o", "-", status=1).stderr
            self.assertIn("no-break space", printed)
            self.assertEqual(len(findings(printed)), 1)

    def test_missing_unit_masks_is_one_mistake(self):
        self.assertEqual([found[3] for found in self.refused({f"{CPU}/events": LINE + event("B", 2)})], ["missing-file"])

    def test_a_bom_takes_no_column(self):
        self.assertEqual(self.refused(cpu_files("\ufeff" + LINE.replace("0x10", "0xg"))), [("events", 1, 7, "bad-number")])
