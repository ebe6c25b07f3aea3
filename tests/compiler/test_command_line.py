"""Options, exit statuses and output files; list and encode."""

import os
import shutil

from compiler.trees import CPU, TreeTest, cpu_files, mask
from support import EVCC, EVENTS, ZERO_MASK, evcc, evcc_json, event, run

FILES = {
    **cpu_files(event("BASE", 0x3c, text="Shared words"), name="i386/arch_perfmon"),
    **cpu_files("include:i386/arch_perfmon\n" + event("LOADS", um="m"),
                "include:i386/arch_perfmon\n" + mask("m", "exclusive", "hit", "0x1 extra: hit Hits", "0x2 Unnamed")),
    **cpu_files(event("INST", 8, text="Shared words"), name="arm/armv8-ca53"),
}


class InTree(TreeTest):
    def setUp(self):
        super().setUp()
        self.root = self.tree(FILES)
        self.out = self.dir / "t.c"

    def evcc(self, line, status=0, **options):
        return evcc(*line.split(), cwd=self.dir, status=status, **options)

    def append(self, path, text):
        with open(self.root / path, "a") as file:
            file.write(text)


class Compile(InTree):
    def names(self, *options):
        return {cpu: list(names) for cpu, names in self.dumped(self.root, *options).items()}

    def test_wrong_usage_exits_2_and_says_why(self):
        (self.dir / "empty").mkdir()
        for line, words in [
            ("", "usage:"), ("tree", "-o"), ("tree -o", "argument"), ("tree -o t.c --frob", "--frob"),
            ("tree -o t.c -o u.c", "twice"), ("tree -o t.c -Wall", "-Wall"), ("tree -o t.c --counting", "--counting"),
            ("none -o t.c", "none"), ("empty -o t.c", "no event files"), ("tree -o none/t.c", "none/t.c"),
            ("tree -o empty", "empty"), ("tree -o t.c --name 1x", "1x"), ("tree -o t.c --depfile t.c", "same file"),
            ("tree -o t.c --cpu i386/* --cpu mips/*", "mips/*"), ("tree -o t.c --event NOPE", "NOPE"),
            ("tree -o t.c --depfile none/t.d", "none/t.d"), ("tree -o tree/i386/haswell/events", "is an input"),
            ("list", "usage:"), ("list tree --format xml", "xml"), ("decode tree a b", "'b'"),
            ("list tree --cpuid Intel", "Intel"), ("list tree --cpu i386/haswel", "i386/haswel"),
            ("encode tree BASE", "--cpu"), ("encode tree --cpu i386/* BASE", "--cpu"), ("tree list -o t.c", "list"),
        ]:
            with self.subTest(line):
                done = self.evcc(line, 2)
                self.assertIn(words, done.stderr)
                self.assertEqual((done.stdout, sorted(os.listdir(self.dir))), ("", ["empty", "tree"]))

    def test_a_keyword_is_no_name_for_the_tables(self):
        self.assertIn("'int' is not a C identifier", self.evcc("tree -o t.c --name int", 2).stderr)

    def test_the_depfile_cannot_replace_the_output_under_another_spelling(self):
        self.assertIn("two outputs would go to", self.evcc("tree -o t.c --depfile ./t.c", 2).stderr)

    def test_help_and_version(self):
        for command in "", "list", "encode":
            self.assertIn(f"usage: evcc {command}", self.evcc(f"{command} --help").stdout)
            self.assertRegex(self.evcc(f"{command} --version").stdout, r"^evcc \d+\.\d+\.\d+\n$")

    def test_cpu_and_event_globs(self):
        self.assertEqual(self.names("--cpu", "*/has*", "--cpu", "arm/*"),
                         {CPU: ["BASE", "LOADS", "LOADS.hit"], "arm/armv8-ca53": ["INST"]})
        self.assertEqual(self.names("--event", "LO*", "--event", "INST"),
                         {CPU: ["LOADS", "LOADS.hit"], "arm/armv8-ca53": ["INST"]})

    def test_only_the_chosen_cpus_are_read(self):
        self.append("arm/armv8-ca53/events", "rubbish\n")
        self.assertIn("[syntax]", self.evcc("tree -o t.c", 1).stderr)
        self.assertEqual(self.evcc("tree --cpu i386/* -o t.c").stderr, "")

    def test_descriptions_are_shared_or_left_out(self):
        self.assertEqual(self.evcc("tree -o -").stdout.count("Shared words"), 1)
        row = self.dumped(self.root, "--no-descriptions")[CPU]["LOADS.hit"]
        self.assertEqual((row.config, row.text), (0x110, ""))

    def test_input_may_be_any_directory_of_the_tree(self):
        want = self.evcc(f"tree --cpu {CPU} -o -").stdout
        (self.dir / "link").symlink_to(self.root / CPU)
        shutil.copytree(self.root, self.dir / "checkout/events")
        for given in f"tree/{CPU}", f"./tree//{CPU}/", "link", f"tree/i386 --cpu {CPU}", f"checkout --cpu {CPU}":
            self.assertEqual(self.evcc(f"{given} -o -").stdout, want, given)
        self.assertEqual(evcc(".", "-o", "-", cwd=self.root / CPU).stdout, want)

    def test_a_tree_may_be_named_like_a_command(self):
        self.root.rename(self.dir / "list")
        self.evcc("-o t.c list")
        self.assertEqual(self.evcc("./list -o -").stdout, self.out.read_text())

    def test_unchanged_output_is_not_touched_and_changed_output_keeps_its_mode_and_links(self):
        self.evcc("tree -o t.c")
        self.out.chmod(0o640)
        os.utime(self.out, (1, 1))
        self.evcc("tree -o t.c")
        self.assertEqual(self.out.stat().st_mtime, 1)
        (self.dir / "link.c").symlink_to("t.c")
        self.append(f"{CPU}/events", event("FRESH", 0x20))
        self.evcc("tree -o link.c")
        self.assertIn("FRESH", self.out.read_text())
        self.assertEqual(self.out.stat().st_mode & 0o777, 0o640)

    def test_an_error_leaves_the_output_alone(self):
        self.out.write_text("old")
        self.append(f"{CPU}/events", event("WIDE", 0x120))
        self.assertIn("[value-too-wide]", self.evcc("tree -o t.c --depfile t.d -Werror", 1).stderr)
        self.append(f"{CPU}/events", "rubbish\n")
        self.assertIn("[syntax]", self.evcc("tree -o t.c --depfile t.d", 1).stderr)
        self.assertEqual((self.out.read_text(), sorted(os.listdir(self.dir))), ("old", ["t.c", "tree"]))

    def test_verify(self):
        self.assertIn("stale", self.evcc("tree -o t.c --verify", 1).stderr)
        self.assertFalse(self.out.exists())
        self.evcc("tree -o t.c")
        before = self.out.read_text()
        self.append(f"{CPU}/events", "# only a comment\n")
        self.evcc("tree -o t.c --verify --depfile t.d")
        self.append(f"{CPU}/events", event("FRESH", 0x20))
        self.assertIn("stale", self.evcc("tree -o t.c --verify", 1).stderr)
        self.assertEqual((self.out.read_text(), sorted(os.listdir(self.dir))), (before, ["t.c", "tree"]))


class Depfile(InTree):
    def check(self, tool, script, text):
        self.root = self.root.rename(self.dir / "my #1 $tree")
        (self.dir / script).write_text(text.format(f"echo EVCC-RAN && '{EVCC}' 'my #1 $$tree' -o t.c --depfile t.d"))

        def runs():
            done = run(tool, cwd=self.dir, env={"PATH": os.environ["PATH"]})
            return "EVCC-RAN" in done.stdout

        def settle():
            """Make every input old, so that no test depends on the clock's grain."""
            for path in self.root, *self.root.rglob("*"):
                os.utime(path, (1, 1))
            self.assertFalse(runs())

        def changed(path, word, present=True):
            later = self.out.stat().st_mtime + 1
            os.utime(self.root / path, (later, later))
            self.assertTrue(runs())
            self.assertEqual(word in self.out.read_text(), present)
            settle()

        self.assertTrue(runs())
        settle()
        self.append("i386/arch_perfmon/events", event("FRESH", 0x20))
        changed("i386/arch_perfmon/events", "FRESH")
        self.tree(cpu_files(event("NOVEL"), name="i386/atom"), self.root.name)
        changed("i386", "NOVEL")
        (self.root / "i386/atom/cpu").write_text("title: Described at last\n")
        changed("i386/atom", "Described at last")
        shutil.rmtree(self.root / "i386/atom")
        changed("i386", "NOVEL", present=False)

    def test_make(self):
        self.check("make", "Makefile", "t.c:\n\t{}\n-include t.d\n")

    def test_ninja(self):
        self.check("ninja", "build.ninja", "rule evcc\n  command = {}\n  depfile = t.d\n  restat = 1\nbuild t.c: evcc\n")


class ListAndEncode(InTree):
    def test_list_cpus_and_names(self):
        self.assertEqual([row["cpu"] for row in evcc_json("list", self.root)], ["arm/armv8-ca53", "i386/arch_perfmon", CPU])
        for pattern, names in ([], ["BASE", "LOADS", "LOADS.hit"]), (["oad"], ["LOADS", "LOADS.hit"]), (["*S"], ["LOADS"]):
            self.assertEqual([row["name"] for row in evcc_json("list", self.root, "--cpu", CPU, *pattern)], names)
        self.assertRegex(self.evcc(f"list tree/{CPU}").stdout, r"LOADS.hit +Hits\n +mask 0x2 +Unnamed\n")
        self.assertIn("nope", self.evcc(f"list tree/{CPU} nope", 1).stderr)

    def test_encode_prints_the_documented_keys(self):
        row, refusal = evcc_json("encode", self.root / CPU, "loads.HIT:9000:u", "LOAD", status=1)
        want = {"spec": "loads.HIT:9000:u", "name": "LOADS.hit", "code": "0x10", "mask": "0x1", "period": 9000,
                "precise": 0, "exclude_kernel": True, "exclude_user": False, "type": 4, "config": "0x110",
                "config1": "0x0", "registers": {"perfevtsel": "0x510110"}}
        self.assertEqual({key: row[key] for key in want}, want)
        self.assertEqual(list(refusal), ["spec", "error"])
        self.assertIn("unknown event 'LOAD'", refusal["error"])

    def test_encode_goes_on_after_a_refusal(self):
        done = self.evcc(f"encode tree/{CPU} -", 1, input="\ufeffBASE\r\n\n  NOPE\nLOADS ")
        self.assertRegex(done.stdout, r"^BASE .*config=0x3c .*\nLOADS .*config=0x110 .*\n$")
        self.assertIn("NOPE", done.stderr)

    def test_encode_for_perf(self):
        self.assertEqual(self.evcc(f"encode tree/{CPU} --format perf BASE LOADS:upp LOADS:9000:k").stdout.split(),
                         ["r3c", "r110:upp", "r110/period=9000/k"])

    def test_a_software_event_is_not_given_to_perf_as_a_raw_code(self):
        done = evcc("encode", EVENTS / "linux/generic", "--format", "perf", "page-faults")
        self.assertEqual(done.stdout, "page-faults\n")

    def test_findings_are_shown_only_for_what_is_asked_about(self):
        tree = self.fresh(cpu_files(event("GOOD") + event("WIDE", 0x120), ZERO_MASK))
        for command, status in ("encode", 1), ("list", 0):
            self.assertEqual(evcc(command, tree, "GOOD").stderr, "")
            self.assertIn("events:2:7: ", evcc(command, tree, "WIDE", status=status).stderr)
        self.assertEqual(evcc(tree, "--event", "GOOD", "-o", "-").stderr, "")
