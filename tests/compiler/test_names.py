"""Names that are defined more than once, and CPU descriptors."""

from compiler.trees import CPU, TreeTest, cpu_files, mask
from support import TOP, ZERO_MASK, encode, evcc, evcc_json, event, run

MASKS = ZERO_MASK + mask("m", "exclusive", "a", "0x1 extra: a d") + mask("n", "exclusive", "b", "0x2 extra: b d")


def layered(included, own, cpu=CPU):
    return {**cpu_files(included, MASKS, "base/base"),
            **cpu_files("include:base/base\n" + own, "include:base/base\n", cpu)}


class RepeatedNames(TreeTest):
    def test_own_line_replaces_an_included_one_of_another_code(self):
        self.assert_configs(layered(event("A", 1, "m"), event("A", 2, "n")), {"A": 0x202, "A.a": "A.a"})

    def test_it_does_so_above_the_include_too(self):
        files = layered(event("A", 1), "")
        files[f"{CPU}/events"] = event("A", 2) + files[f"{CPU}/events"]
        self.assert_configs(files, {"A": 2})

    def test_it_does_so_on_power_too(self):
        files = layered(event("A", 0x100f2, counters="0"), event("A", 0x20016, counters="1"), "ppc64/power9")
        self.assertEqual(self.listed(files, "ppc64/power9")["A"]["code"], "0x20016")

    def test_same_code_pools_the_masks_and_the_first_gives_the_default(self):
        want = {"A": 0x101, "A.a": 0x101, "A.b": 0x201, "A:2": 0x201}
        self.assert_configs(layered(event("A", 1, "m"), event("A", 1, "n")), want)
        self.assert_configs(cpu_files(event("A", 1, "m") + event("A", 1, "n"), MASKS), want)

    def test_other_counters_make_an_alternative(self):
        tree = self.fresh(cpu_files(event("A", 1, counters="0") + event("A", 2, counters="1") + event("B", 3, counters="0")))
        self.assertEqual([row["config"] for row in evcc_json("encode", tree, "--allocate", "A")], ["0x1"])
        self.assertEqual([row["config"] for row in evcc_json("encode", tree, "--allocate", "A", "B")], ["0x2", "0x3"])

    def test_an_alternative_serves_the_default_mask_only(self):
        masks = ZERO_MASK + "name:m type:bitmask default:0x1\n\t0x1 extra: a One\n\t0x2 extra: b Two\n"
        tree = self.fresh(cpu_files(event("A", 1, "m", "0") + event("A", 2, "m", "1") + event("B", 3, counters="0"), masks))
        for spec, configs in (("A", ["0x102", "0x3"]), ("A:500:1", ["0x102", "0x3"]), ("A:500:3", [None]), ("A.b", [None])):
            self.assertEqual([row.get("config") for row in evcc_json("encode", tree, "--allocate", spec, "B")], configs)

    def test_on_power_any_repeat_is_an_alternative(self):
        files = cpu_files(event("A", 0x1e) + event("A", 0x2e), name="ppc64/power8")
        self.assertEqual(encode(self.fresh(files), None, ["A"])["A"]["code"], "0x1e")

    def test_anything_else_withholds_the_name_and_no_other(self):
        files = cpu_files(event("A", 1, "m") + event("A", 2, "n", "1,2") + event("B", 3) + event("a", 4), MASKS)
        self.assert_configs(files, {**dict.fromkeys(["A", "A.a", "A.b", "A:1", "A:a"], "conflicting-name"), "B": 3, "a": 4})

    def test_two_includes_do_not_replace_each_other(self):
        files = {**layered(event("A", 1), "include:base/other\n"), **cpu_files(event("A", 2), name="base/other")}
        self.assert_configs(files, {"A": "conflicting-name"})


class Descriptors(TreeTest):
    def described(self, descriptor, events=event("A", 0x1a)):
        return cpu_files(events, MASKS, "new/core", cpu=descriptor)

    def test_a_new_cpu_needs_only_a_descriptor(self):
        tree = self.fresh(self.described("title: A new core\nscheme: amd\ncounters: 6\ndefault: A.a\nperiod: 7000\n"
                                         "match: x86 AuthenticAMD family=0x1b model=1,0x10-0x1f\n", event("A", 0x1c0, "m")))
        row = encode(tree, None, ["A"])["A"]
        self.assertEqual((row["config"], row["period"]), ("0x1000001c0", 7000))
        self.assertEqual(evcc_json("list", tree, "--cpuid", "AuthenticAMD-27-1F-0"),
                         [{"cpu": "new/core", "title": "A new core", "counters": 6, "default": "A.a"}])
        self.assertRegex(evcc("list", tree, "--cpuid", "AuthenticAMD-27-20-0", status=1).stderr,
                         "^evcc: no .*AuthenticAMD-27-20-0")

    def test_without_one_the_architecture_gives_the_scheme(self):
        for cpu, want in ("i386/new", 0x11a), ("x86-64/new", 0x11a), ("new/core", "no config"):
            self.assert_configs(cpu_files(event("A", 0x1a, "m"), MASKS, cpu), {"A": want}, cpu)
        self.assert_configs(cpu_files(event("A", 0x4005), name="arm/armv8-new"), {"A": 0x4005}, "arm/armv8-new")

    def test_keys_left_out_come_from_the_built_in_one(self):
        row, = evcc_json("list", self.fresh(cpu_files(event("A"), cpu="title: Mine\n")))
        self.assertEqual((row["title"], row["counters"]), ("Mine", 4))

    def test_keys_that_change_encodings(self):
        for descriptor, want in [
            ("scheme: armv8\ncode-bits: 4", {"A": "value-too-wide"}),
            ("scheme: armv8\nperf: no", {"A": "no config"}),
            ("scheme: armv7\nmodes: no", {"A": 0x1a, "A:u": "modes"}),
            ("scheme: intel\nno-config: A", {"A": "no config"}),
            ("scheme: intel\nfixed: A 2", {"A": 0x300}),
            ("scheme: intel\nneeds-config1: 0x1a", {"A": "no config", "A:config1=3": 0x1a}),
        ]:
            with self.subTest(descriptor):
                self.assert_configs(self.described(descriptor), want, "new/core")

    def test_mistakes(self):
        for line, rule in [("sheme: intel", "unknown-tag"), ("scheme: x86", "bad-value"), ("scheme:", "missing-field"),
                           ("title: Again", "repeated-tag"), ("counters: 33", "bad-number"), ("counters: 0", "bad-number"),
                           ("period: 1e6", "bad-number"), ("perf: maybe", "bad-value"), ("scheme intel", "syntax"),
                           ("fixed: A", "syntax"), ("match: sparc", "bad-value"), ("cpu: i386/*", "unknown-tag"),
                           ("match: x86 GenuineIntel modle=1", "unknown-tag"), ("match: arm part=d07", "bad-number"),
                           ("match: arm part=9-1", "bad-number")]:
            with self.subTest(line):
                found = self.refused(self.described(f"title: A core\n{line}\n"))
                self.assertEqual([(file, at, name) for file, at, _, name in found], [("cpu", 2, rule)])

    def test_a_match_beats_an_earlier_fallback_and_then_the_earlier_input_wins(self):
        def tree(name, key):
            return self.fresh(cpu_files(event("A"), name=name, cpu=f"{key}: arm implementer=0x41\n"))

        trees = tree("a/general", "fallback"), tree("z/first", "match"), tree("b/second", "match")
        evcc(*trees, "-o", self.dir / "t.c")
        program = self.link(TOP / "tests/compiler/match.c", self.dir / "t.c")
        self.assertEqual(run(program, "0x410fd070", "0x510f8000", "Intel").stdout, "z/first\nunknown CPU\nbad id\n")
