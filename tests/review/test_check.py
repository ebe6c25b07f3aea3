"""evcc check: what it says, how often, and in which formats."""

import json
import os
import pty
import subprocess

from support import EVCC, TOP, ZERO_MASK, Test, encode, evcc, evcc_json, event

MAP_HEADER = "Family-model,Version,Filename,EventType\n"
WIDE = "name:wide type:exclusive default:ok\n\t0x1 extra: ok Fine\n\t0x100 extra: a Wide\n\t0x200 extra: b Wider\n"


def atom(events, masks=ZERO_MASK, cpu="i386/atom", **more):
    return {f"{cpu}/events": events, f"{cpu}/unit_masks": masks, **{f"{cpu}/{name}": text for name, text in more.items()}}


def brief(*arguments):
    return [(finding["rule"], finding["line"]) for finding in evcc_json("check", *arguments)]


class Findings(Test):
    def test_exit_status_and_level(self):
        for events, status, level in ((event("A", counters="0,0"), 0, "warning"), (event("A")[:-1], 1, "warning"),
                                      (event("A", 0x100), 1, "defect"), (event("A", counters="x"), 1, "fatal")):
            tree = self.tree(atom(events))
            self.assertEqual([finding["level"] for finding in evcc_json("check", tree, status=status)], [level])
            self.assertEqual(evcc("check", tree, "-Werror", status=1).stderr.count("\n"), 1)
        self.assertIn("absent: No such file", evcc("check", self.dir / "absent", status=2).stderr)
        self.assertIn("'other' matches no CPU",
                      evcc("check", self.tree(atom(event("A"))), "--cpu", "other", status=2).stderr)

    def test_an_included_mistake_is_reported_once(self):
        include = "include:i386/common\n"
        tree = self.tree({**atom(include, include), **atom(include, include, "i386/core_2"),
                          **atom(event("A", counters="1,1"), ZERO_MASK + ZERO_MASK.replace("zero", "idle"), "i386/common")})
        self.assertEqual(brief(tree), [("repeated-counter", 1), ("unused-mask", 3)])

    def test_hits_in_one_mask_are_one_finding_for_check_and_compile(self):
        tree = self.tree(atom(event("A", um="wide") + event("B", 0x11, um="also"), WIDE + WIDE.replace(":wide", ":also")))
        findings = evcc_json("check", tree)
        self.assertEqual([finding["line"] for finding in findings], [3, 7])
        self.assertIn(4, [note["line"] for note in findings[0]["notes"] if note["file"].endswith("unit_masks")])
        self.assertEqual(evcc(tree, "-o", self.dir / "out.c").stderr.count("[value-too-wide]"), 2)

    def test_one_mistake_has_no_echo(self):
        self.assertEqual(brief(self.tree(atom(event("A", um="zreo")))), [("undefined-mask", 1)])
        self.assertEqual(brief(self.tree(atom("include:i386/absent\n"))), [("missing-file", 1)])
        self.assertEqual(brief(self.tree(atom("Evnet:0x1 " + event("A")))), [("unknown-tag", 1)])

    def test_forms_that_oprofile_misreads(self):
        for masks in ("name:m type:exclusive default:0X1\n\t0x1 One\n", "name:m type:Bitmask default:0x1\n\t0x1 One\n",
                      "name:m type:bitmask default:a\n\t0x1 extra:EDGE a One\n"):
            self.assertEqual([rule for rule, _ in brief(self.tree(atom(event("A", um="m"), masks)))], ["letter-case"])

    def test_the_printed_descriptor_can_be_filled_in(self):
        tree = self.tree(atom(event("A"), cpu="i386/new"))
        [finding] = evcc_json("check", tree)
        (tree / "i386/new/cpu").write_text(finding["help"].split("\n", 1)[1].replace("MODEL", "0xfe"))
        self.assertEqual(brief(tree), [])
        self.assertIn("i386/new", evcc("list", tree, "--cpuid", "GenuineIntel-6-FE").stdout)

    def test_a_repeated_counter_in_json(self):
        for counters, expected in (("1,1", ["repeated-counter"]), ("0,1", []), ("1", [])):
            tree = self.tree({"cpu.json": json.dumps([{"EventName": "A", "EventCode": "0x10", "Counter": counters}])})
            self.assertEqual([row["rule"] for row in evcc_json("check", tree / "cpu.json")], expected)

    def test_an_architectural_code_may_be_repeated_only_from_an_include(self):
        for first, expected in ((event("BRANCHES", 0xc4), ["same-encoding"]), ("include:i386/common\n", [])):
            tree = self.tree({"i386/atom/events": first + event("MISSES", 0xc4), "i386/atom/unit_masks": ZERO_MASK,
                              "i386/common/events": event("BRANCHES", 0xc4), "i386/common/unit_masks": ZERO_MASK})
            self.assertEqual([row["rule"] for row in evcc_json("check", tree, "--cpu", "i386/atom")], expected)

    def test_an_entry_named_after_a_flag(self):
        for entry, count in (("extra: inv", 1), ("extra: edge", 1), ("extra: pebs", 1),
                             ("extra:pebs pebs", 0), ("extra: any", 0), ("extra: invalid", 0), ("edge", 0)):
            tree = self.tree({"i386/atom/events": event("A", um="m"),
                              "i386/atom/unit_masks": f"name:m type:exclusive default:0x2\n\t0x1 {entry} x d\n\t0x2 Other\n"})
            self.assertEqual([(row["rule"], row["level"], row["line"]) for row in evcc_json("check", tree, status=0)],
                             [("flag-as-name", "warning", 2)] * count, entry)

    def test_json_gets_the_rules_and_keeps_its_idiom(self):
        def rules(**fields):
            plain = {"EventName": "A.B", "EventCode": "0x10", "UMask": "0x1", "Counter": "0,1"}
            tree = self.tree({"cpu.json": json.dumps([plain, {**plain, "EventName": "ALIAS.B", **fields}])})
            return [rule for rule, _ in brief(tree / "cpu.json")]

        self.assertEqual(rules(), [])
        self.assertEqual(rules(EventCode="0x0", Counter="Fixed counter 0"), [])
        self.assertEqual(rules(EventCode="0x0"), ["placeholder-code"])
        self.assertEqual(rules(Invert="1"), ["inv-without-cmask"])
        self.assertEqual(rules(EventName="A.CYCLES_GE_2", CounterMask="3"), ["name-contradicts-cmask"])
        self.assertEqual(rules(EventName="A.B_PEBS"), ["missing-pebs-flag"])
        self.assertEqual(rules(BriefDescription="\ufffdops"), ["bad-utf8"])


class Formats(Test):
    def setUp(self):
        super().setUp()
        self.tree(atom(event("A%0A[x]{0}") + event("B")), "a, b:c")

    def printed(self, form):
        return evcc("check", "a, b:c", "--format", form, cwd=self.dir).stdout

    def test_sarif(self):
        log = json.loads(self.printed("sarif"))
        [run] = log["runs"]
        self.assertEqual(log["version"], "2.1.0")
        odd, same = run["results"]
        self.assertEqual(run["tool"]["driver"]["rules"][same["ruleIndex"]]["id"], "same-encoding")
        self.assertIn(r"A%0A\[x\]{{0}}", odd["message"]["text"])
        self.assertEqual(same["locations"][0]["physicalLocation"],
                         {"artifactLocation": {"uri": "a%2C%20b%3Ac/i386/atom/events"},
                          "region": {"startLine": 2, "startColumn": event("B").index("B") + 1}})
        self.assertEqual(same["relatedLocations"][0]["physicalLocation"]["region"]["startLine"], 1)

    def test_github(self):
        odd, _ = self.printed("github").splitlines()
        self.assertRegex(odd, r"^::warning file=a%2C b%3Ac/i386/atom/events,line=1,col=\d+,title=odd-name::the name 'A%250A")

    def test_colour_only_on_a_terminal_that_wants_it(self):
        self.assertNotIn("\033", self.printed("text"))
        for refusal, coloured in (("", True), ("1", False)):
            reader, writer = pty.openpty()
            subprocess.run([EVCC, "check", self.dir / "a, b:c"], stdout=writer, stderr=subprocess.DEVNULL, check=True,
                           env={**os.environ, "TERM": "xterm", "NO_COLOR": refusal})
            self.assertEqual(b"\033[" in os.read(reader, 4096), coloured)
            os.close(reader)
            os.close(writer)

    def test_explain_has_examples_for_every_rule(self):
        names = [line.split()[0] for line in evcc("explain").stdout.splitlines()]
        self.assertIn("same-encoding", names)
        for name in names:
            self.assertRegex(evcc("explain", name).stdout, rf"(?s)The mistake:.*==> .*\[{name}\].*Mended:")
        self.assertIn("there is no rule 'no-such-rule'", evcc("explain", "no-such-rule", status=2).stderr)
        self.assertIn("did you mean same-encoding?", evcc("explain", "same-encodng", status=2).stderr)


class Waivers(Test):
    def test_an_entry_or_its_mask(self):
        for entry, left in (("wide.a", [("value-too-wide", 4)]), ("wide", []), ("unit_masks", [])):
            tree = self.tree(atom(event("A", um="wide"), WIDE, waivers=f"\ufeff# Known\r\nvalue-too-wide\t{entry} as sent\r\n"))
            self.assertEqual(brief(tree), left)

    def test_a_waived_defect_compiles_silently_and_stays_withheld(self):
        tree = self.tree(atom(event("A", um="wide"), WIDE, waivers="value-too-wide wide as sent\n"))
        self.assertEqual(evcc(tree, "-Werror", "-o", self.dir / "out.c").stderr, "")
        self.assertIn("withheld", encode(tree, None, ["A.a"])["A.a"]["error"])

    def test_what_waives_nothing(self):
        for line in ("bad-number A so", "repeated-counter B", "repeated-countre B so"):
            tree = self.tree(atom(event("A", counters="x") + event("B", 0x11, counters="0,0"), waivers=line))
            self.assertEqual(brief(tree), [("bad-number", 1), ("repeated-counter", 2), ("bad-waiver", 1)])

    def test_a_no_break_space_is_named(self):
        for line in "repeated-counter\u00a0B so", "repeated-counter B\u00a0as sent":
            self.assertIn("U+00A0", evcc("check", self.tree(atom(event("B", counters="0,0"), waivers=line)), status=None).stdout)

    def test_json_and_unused(self):
        inverted = json.dumps([{"EventName": "A.B", "EventCode": "0x10", "Invert": "1"}])
        tree = self.tree({"x86/mapfile.csv": MAP_HEADER + "GenuineIntel-6-FE,v1,new,core\n", "x86/new/a.json": inverted,
                          "x86/new/waivers": "inv-without-cmask A.B as sent\nodd-name A.B stale\ndifferent-encoding A.B later\n"})
        self.assertEqual(brief(tree), [("unused-waiver", 2)])
        self.assertEqual(brief(tree / "x86/new/a.json"), [])


class Base(Test):
    def test_moved_lines_are_old_and_new_mistakes_are_not(self):
        lines = [event("A", um="wide"), event("B", 0x11), event("C", 0x11), event("D", 0x12, counters="0,0")]
        old = self.tree(atom("".join(lines), ZERO_MASK + WIDE), "some/old")
        new = self.tree(atom("# Moved\n" + "".join(reversed(lines)), WIDE + ZERO_MASK), "new")
        for input_, base in ((new, old), (new / "i386/atom", old), (".", old / "i386/atom")):
            evcc("check", input_, "--base", base, "-Werror", cwd=new / "i386/atom")
        self.tree(atom("".join(lines), WIDE + "\t0x400 extra: c Widest\n" + ZERO_MASK), "new")
        self.assertEqual(brief(new, "--base", old), [("value-too-wide", 5)])

    def test_a_copy_of_an_old_mistake_in_a_new_cpu_is_new(self):
        faulty = event("A", counters="0,0")
        old = self.tree(atom(faulty), "old")
        new = self.tree({**atom(faulty), **atom(faulty, cpu="i386/core_2")}, "new")
        for options in ([], ["--cpu", "i386/core_2"]):
            self.assertEqual([finding["file"] for finding in evcc_json("check", new, "--base", old, *options)],
                             [str(new / "i386/core_2/events")])
        self.assertEqual(brief(new / "i386/core_2", "--base", old), [("repeated-counter", 1)])

    def test_a_broken_base(self):
        old = self.tree(atom("nonsense\n" + event("A", counters="0,0")), "old")
        done = evcc("check", self.tree(atom(event("A", counters="0,0"))), "--base", old, "-Werror")
        self.assertEqual(done.stdout, "")

    def test_a_flood_of_old_errors_does_not_pass(self):
        tree = self.tree(atom("nonsense\n" * 300))
        self.assertIn("stopped after 200 errors", evcc("check", tree, "--base", tree, status=1).stderr)


class Against(Test):
    def test_the_documented_example(self):
        folder = TOP / "tests/review/rules/different-encoding"
        done = evcc("check", "bad", "--against", "vendor.json", "-Werror", cwd=folder, status=1)
        self.assertEqual(done.stdout, (folder / "expected").read_text())
        evcc("check", "good", "--against", "vendor.json", "-Werror", cwd=folder)

    def test_cpus_pair_by_their_ids_and_pseudo_codes_agree(self):
        def table(code):
            return json.dumps([{"EventName": "A", "EventCode": code},
                               {"EventName": "INST_RETIRED.ANY", "UMask": "0x1", "Counter": "Fixed counter 0"}])

        other = self.tree({"x86/mapfile.csv": MAP_HEADER + "GenuineIntel-6-F[CD],v1,one,core\nGenuineIntel-6-FE,v1,two,core\n",
                           "x86/one/a.json": table("0x10"), "x86/two/a.json": table("0x11")}, "other")
        for model, expected in (("0xfd", []), ("0xfe", [("different-encoding", 1)])):
            files = atom(event("a") + event("inst_retired_any", 0xc0), cpu="i386/new")
            tree = self.tree({**files, "i386/new/cpu": f"match: x86 GenuineIntel family=6 model={model}\n"})
            self.assertEqual(brief(tree, "--against", other), expected)
        self.assertEqual(brief(tree, "--against", other, "--base", tree), [])
        (tree / "i386/new/waivers").write_text("different-encoding a the other is stale\n")
        self.assertEqual(brief(tree, "--against", other), [])
