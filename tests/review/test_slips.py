"""Slips in core JSON and descriptors, and the look-alikes that are no slips."""

import json

from support import CORPUS, ZERO_MASK, Test, evcc, evcc_json, event, needs_corpus

HEADER = "Family-model,Version,Filename,EventType\n"
DEFINITION = "Counts the branches that retire"


def record(name, code="0xc4", mask="0x1", text=None, **more):
    return {"EventName": name, "EventCode": code, "UMask": mask, "BriefDescription": text or f"All about {name}", **more}


def described(name, match, **more):
    return {f"i386/{name}/{file}": text for file, text in
            {"events": event("A"), "unit_masks": ZERO_MASK, "cpu": f"scheme: intel\n{match}\n", **more}.items() if text is not None}


def hits(findings):
    """The rule and the entry of each finding, and of each hit that is folded into one."""
    return [(finding["rule"], hit["entry"]) for finding in findings for hit in (finding, *finding["notes"]) if "entry" in hit]


class Checked(Test):
    def check(self, files, *options):
        self.trees = getattr(self, "trees", 0) + 1
        return evcc_json("check", self.tree(files, f"tree{self.trees}"), *options)

    def rules(self, files, *options):
        return [finding["rule"] for finding in self.check(files, *options)]

    def lake(self, *records, row="GenuineIntel-6-FE", **files):
        return {"x86/mapfile.csv": f"{HEADER}{row},v1,lake,core\n", "x86/lake/a.json": json.dumps(records, indent=1),
                **{f"x86/lake/{name}.json": json.dumps(more) for name, more in files.items()}}


class Units(Checked):
    def test_an_uncore_event_that_has_lost_its_unit_is_not_the_cores(self):
        self.assertEqual(hits(self.check(self.lake(record("A", PerPkg="0"), record("UNC_B", mask="0x2", PerPkg="1")))),
                         [("bad-uncore-field", "UNC_B")])

    def test_a_kind_of_core_in_a_cpu_that_is_no_hybrid(self):
        plain, atom, core = record("A"), record("B", mask="0x2", Unit="cpu_atom"), record("C", mask="0x4", Unit="cpu_core")
        self.assertEqual(hits(self.check(self.lake(plain, atom))), [("no-driver", "B")])
        self.assertEqual(self.rules(self.lake(plain, atom, core), "--cpu", "x86/lake/cpu_atom"), [])
        self.assertEqual(self.rules(self.lake(atom)), [])


class SameEncoding(Checked):
    def test_all_that_share_an_encoding_are_one_finding(self):
        findings = self.check(self.lake(record("BR.A"), record("BR.B"), record("BR.C"), record("BR.D", mask="0x2")))
        self.assertEqual(len(findings), 1)
        self.assertEqual(hits(findings), [("same-encoding", "BR.B"), ("same-encoding", "BR.C")])

    def test_copies_in_other_models_are_notes(self):
        files = self.lake(record("BR.A"), record("BR.B"), row="GenuineIntel-6-FD,v1,bay,core\nGenuineIntel-6-FE")
        findings = self.check({**files, "x86/bay/a.json": files["x86/lake/a.json"]})
        self.assertEqual((len(findings), len(hits(findings))), (1, 2))

    def test_what_the_files_declare(self):
        for first, second in (
                (record("BR.A"), record("OLD.B", Deprecated="1")),
                (record("BR.A"), record("OLD.B", text="This event is deprecated. Refer to new event BR.A")),
                (record("BR.A"), record("NEW.B", text="Branches [This event is alias to BR.A]")),
                (record("BR.A"), record("BR.B", text="Branches [B is alias to A]")),
                (record("BR.A"), record("NEW.B", PublicDescription="An alias of br.a.")),
                (record("BR.A", text=DEFINITION), record("NEW.B", text=DEFINITION)),
                (record("BR.CALL"), record("BR.CALL_R3")),
                (record("BR.ALL"), record("JUMPS.ALL")),
                (record("BR.A", Counter="0"), record("BR.B", Counter="1")),
                (record("BR.A"), record("BR.B", CounterMask="1"))):
            with self.subTest(second):
                self.assertEqual(self.rules(self.lake(first, second)), [])
        self.assertEqual(self.rules(self.lake(record("br.a"), recommended=[record("branches")], row="AuthenticAMD-25-1")), [])

    def test_what_only_looks_declared(self):
        for *others, blamed in (
                (record("BR.A", text="An event"), record("BR.B", text="An event")),
                (record("BR.A"), record("BR.B", text="Branches [This event is alias to BR.GONE]")),
                (record("BR.A", Deprecated="1"), record("BR.B"), record("BR.C")),
                (record("BR.A", text=DEFINITION), record("BR.B", text=DEFINITION), record("BR.C")),
                (record("UOPS.STALLS", text=DEFINITION), record("UOPS.CORE_STALLS", text=DEFINITION)),
                (record("ADD.B", "0x10", "0x2"), record("BR.ALL"), record("ADD.ALL"))):
            with self.subTest(blamed):
                self.assertEqual(hits(self.check(self.lake(*others, blamed))), [("same-encoding", blamed["EventName"])])

    def test_a_new_twin_of_an_old_pair_is_new(self):
        base = self.tree(self.lake(record("BR.A"), record("BR.B")), "base")
        findings = self.check(self.lake(record("BR.A"), record("BR.B"), record("BR.C")), "--base", base)
        self.assertEqual(hits(findings), [("same-encoding", "BR.C")])


class Values(Checked):
    def test_hex_without_its_prefix(self):
        for key in ("EventCode", "UMask", "UMaskExt"):
            self.assertEqual(self.rules(self.lake({**record("A"), key: "12"})), ["decimal-code"])
            for harmless in ("9", "0x12", 12):
                self.assertEqual(self.rules(self.lake({**record("A"), key: harmless})), [])
        self.assertEqual(self.rules(self.lake(record("A", "0xb7, 12", MSRIndex="0x1a6,0x1a7", MSRValue="10001"))),
                         ["decimal-code"] * 2)
        self.assertEqual(self.rules(self.lake(record("A", CounterMask="16"))), [])
        self.assertEqual(self.rules({"s390/cf_z/a.json": '[{"EventName": "A", "EventCode": "128", "Unit": "CPU-M-CF"}]'}), [])

    def test_extra_registers(self):
        latency, front = {"code": "0xcd", "MSRIndex": "0x3f6"}, {"code": "0xc6", "MSRIndex": "0x3f7"}
        for expected, *records in (
                (["missing-msr-value"], record("M.LATENCY_GT_4", **latency)),
                (["missing-msr-value"], record("F.MISS", **front, MSRValue="0x0")),
                (["missing-msr-value"], record("F.MISS", **front, MSRValue="0x11"), record("F.HIT", "0xc6")),
                ([], record("M.ABOVE_THRESHOLD_0", **latency)),
                ([], record("OFFCORE_RESPONSE", "0xb7,0xbb", MSRIndex="0x1a6,0x1a7")),
                (["name-contradicts-msr"], record("M.ABOVE_THRESHOLD_16", **latency, MSRValue="0x16")),
                (["name-contradicts-msr"], record("F.LATENCY_GE_16", **front, MSRValue="0x400806")),
                (["name-contradicts-msr"], record("F.LATENCY_GE_2_BUBBLES_GE_1", **front, MSRValue="0x200206")),
                ([], record("F.LATENCY_GE_2_BUBBLES_GE_1", **front, MSRValue="0x100206"))):
            with self.subTest(records):
                self.assertEqual(self.rules(self.lake(*records)), expected)

    def test_lists_that_pair_badly(self):
        for expected, name, more in (([], "OFFCORE_RESPONSE", {}), (["unpaired-list"], "OTHER", {}),
                                     ([], "OCR.A", {"MSRIndex": "0x1a6", "MSRValue": "0x1"}),
                                     (["unpaired-list"], "OCR.A", {"MSRIndex": "0x1a7", "MSRValue": "0x1"})):
            self.assertEqual(self.rules(self.lake(record(name, "0xb7,0xbb", **more))), expected)

    def test_a_misspelt_vendor_in_a_map_file(self):
        self.assertEqual(self.rules(self.lake(record("A"), row="GenuineIntle-6-FE")), ["dead-map-row"])


class Descriptors(Checked):
    def test_lines_that_no_machine_matches(self):
        for line in ("match: x86 AMD family=0x19", "fallback: x86 GenuineIntle", "match: x86 GenuineIntel stepping=1,16",
                     "match: x86 GenuineIntel family=0x600", "match: arm part=0x41d07", "match: arm implementer=0x410",
                     "match: power version=0x4e0100"):
            self.assertEqual(self.rules(described("lake", line)), ["dead-match"], line)
        self.assertEqual(self.rules(described("lake", "match: x86 genuineintel model=0xf0-0xfff")), [])

    def test_overlaps(self):
        intel = "match: x86 GenuineIntel family=6 "
        for first, second, overlaps in (
                (intel + "model=0xfd", intel + "model=0xf0-0xff", True), (intel, intel + "model=0xfd", True),
                (intel + "model=0xfd", intel + "model=0xfd stepping=1", True), ("match: model R1", "match: model r12", True),
                (intel + "model=0xfd stepping=1", intel + "model=0xfd", False), ("match: model R12", "match: model R1", False),
                (intel, intel.replace("match", "fallback"), False), (intel, "match: x86 AuthenticAMD family=6", False)):
            self.assertEqual(self.rules({**described("a", first), **described("b", second)}), ["overlapping-match"] * overlaps,
                             (first, second))

    def test_an_overlap_with_a_built_in_descriptor_is_placed_in_the_tree(self):
        [finding] = self.check({**described("a", "match: x86 GenuineIntel family=6 model=0x1c"), **described("atom", "", cpu=None)})
        self.assertRegex(finding["file"], "i386/a/cpu$")

    def test_only_a_cpu_that_stands_alone_needs_a_match_line(self):
        user = described("b", "match: model B", events="include:i386/a\n", unit_masks="include:i386/a\n")
        self.assertEqual(self.rules(described("a", "")), ["missing-match"])
        self.assertEqual(self.rules({**described("a", ""), **user}), [])
        self.assertEqual(self.rules(described("atom", "")), [])


class FileNames(Checked):
    def test_near_misses(self):
        sound = described("a", "match: model A")
        for name in ("events.txt", "Events", "event", "list"):
            self.assertEqual(self.rules({**sound, **described("b", "", events=None, **{name: event("A")})}), ["misnamed-file"], name)
        self.assertEqual(self.rules({**sound, "i386/a/waivers.txt": ""}), ["misnamed-file"])
        for name in ("b.jsn", "b.json.txt"):
            self.assertEqual(self.rules({**self.lake(record("A")), f"x86/lake/{name}": "[]"}), ["misnamed-file"])

    def test_spare_copies_and_other_cpus(self):
        sound = described("a", "match: model A")
        self.assertEqual(self.rules({**sound, "i386/a/events.txt": "", "i386/a/events.orig": "", "i386/notes.txt": ""}), [])
        self.assertEqual(self.rules({**sound, "i386/b/events.txt": ""}, "--cpu", "i386/a"), [])


class Idioms(Checked):
    MASKS = ZERO_MASK + "name:m type:exclusive default:call\n\t0x2 extra: call Calls\n\t0x2 extra: call_r3 In user mode\n" \
                        "\t0x10 extra:cmask=10 waiting Cycles\n"

    def test_they_pass_and_their_waivers_are_not_stale(self):
        files = {"i386/arch_perfmon/events": event("A"), "i386/arch_perfmon/unit_masks": ZERO_MASK,
                 "i386/atom/events": "include:i386/arch_perfmon\n" + event("A") + event("B", 0x11, um="m"),
                 "i386/atom/unit_masks": self.MASKS}
        self.assertEqual(self.rules(files), [])
        waivers = "overridden-name A known\nsame-encoding m.call_r3 known\ndecimal-cmask m.waiting known\n"
        evcc("check", self.tree({**files, "i386/atom/waivers": waivers}), "-Werror")
        self.assertEqual(self.rules({**files, "i386/atom/waivers": "overridden-name B known\n"}), ["unused-waiver"])
        self.assertEqual(self.rules({**self.lake(record("OFFCORE_RESPONSE", "0xb7,0xbb")),
                                     "x86/lake/waivers": "unpaired-list OFFCORE_RESPONSE known\n"}), [])


@needs_corpus
class Published(Test):
    def test_power8_has_lost_its_threshold_bits(self):
        findings = evcc_json("check", CORPUS / "linux-6.12/powerpc/power8")
        lost = [finding for finding in findings if finding["rule"] == "missing-threshold"]
        self.assertEqual(len(lost), 1)
        self.assertEqual({entry for _, entry in hits(lost)},
                         {f"PM_{what}_EXC_{cycles}" for what in ("L1MISS_LAT", "RC_LIFETIME") for cycles in (32, 256, 1024, 2048)})
