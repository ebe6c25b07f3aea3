"""Input at and past each limit, and input that is not text, under a cap on memory and CPU time."""

import os
import resource
import unittest

from compiler.trees import CPU, TreeTest, cpu_files, findings, mask
from support import SANITIZED, evcc, event

LINE = event("A")
MIB = 1 << 20


def chain(depth, repeats=1):
    """CPU, and `depth` directories of which each is included by the one before."""
    names = [CPU, *(f"i386/level{level}" for level in range(depth))]
    files = cpu_files(LINE, name=names[-1])
    for name, below in zip(names, names[1:]):
        files |= cpu_files(f"include:{below}\n" * repeats, f"include:{below}\n" * repeats, name)
    return files


def product(events, entries, um="m"):
    return cpu_files("".join(event(f"E{i}", um=um) for i in range(events)), mask("m", "exclusive", "0x1", *entries))


def named(count):
    return [f"0x1 extra: m{i} d" for i in range(count)]


def caps(seconds=2, memory=256 * MIB):
    """A preexec_fn."""
    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (seconds * (10 if SANITIZED else 1),) * 2)
        if not SANITIZED:
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))

    return cap


class Capped(TreeTest):
    def compile(self, tree, status, *options, **limits):
        """Returns the standard error. A refusal must leave the old output whole."""
        output = self.dir / "t.c"
        output.write_text("old")
        done = evcc(self.fresh(tree) if isinstance(tree, dict) else tree, *options, "-o", output,
                    status=status, preexec_fn=caps(**limits), timeout=100)
        self.assertIn(done.returncode, (0, 1), done.stderr[-500:])
        self.assertEqual(output.stat().st_size == 3, done.returncode == 1)
        return done.stderr

    def assert_refused(self, tree, rule, words, *options, **limits):
        printed = self.compile(tree, 1, *options, **limits)
        self.assertEqual({found[3] for found in findings(printed)}, {rule})
        self.assertIn(words, printed)
        self.assertLess(len(printed), 2000)
        return printed


class Limits(Capped):
    def test_file_size(self):
        tree = self.fresh(cpu_files(LINE + ("#" * 1023 + "\n") * 65535 + "#" * (1024 - len(LINE))))
        self.compile(tree, 0)
        for size in 64 * MIB + 1, 1 << 33:
            os.truncate(tree / CPU / "events", size)
            self.assert_refused(tree, "over-limit", "64 MiB", memory=48 * MIB)

    def test_line_length(self):
        longest = LINE.strip().ljust(65536, "x")
        for ending in "\n", "\r\n", "":
            self.compile(cpu_files("#\n" + longest + ending), 0)
            self.assert_refused(cpu_files("#\n" + longest + "x" + ending), "over-limit", "64 KiB")
        self.assert_refused(cpu_files(LINE, "#" * 10 * MIB), "over-limit", "64 KiB")
        self.assert_refused(cpu_files(LINE, cpu="title: " + "x" * 65536), "over-limit", "64 KiB")

    def test_name_length(self):
        def files(name, entry):
            return cpu_files(event(name, um="m"), mask("m", "exclusive", "0x1", f"0x1 extra: {entry} d"))

        self.assert_configs(files("E" * 255, "m" * 255), {"E" * 255 + separator + "m" * 255: 0x110 for separator in ".:"})
        self.assert_refused(files("E" * 256, "m"), "over-limit", "255 bytes")
        self.assert_refused(files("E", "m" * 256), "over-limit", "255 bytes")

    def test_include_depth(self):
        self.compile(chain(16), 0)
        self.assert_refused(chain(17), "over-limit", "16 deep")

    def test_directory_depth(self):
        self.assert_refused({**cpu_files(LINE), **cpu_files(LINE, name="/".join("d" * 20))}, "over-limit", "16")

    def test_names_in_a_cpu(self):
        self.compile(product(1000, named(999)), 0, seconds=10, memory=1024 * MIB)
        self.assert_refused(product(5000, named(5000)), "over-limit", "1,000,000", seconds=5, memory=1024 * MIB)

    def test_definitions_of_a_name(self):
        self.compile(cpu_files(LINE * 64), 0)
        for count in 65, 100000:
            self.assert_refused(cpu_files(LINE * count), "over-limit", "64 times")

    def test_masks_of_an_event(self):
        self.compile(product(1, named(1), ",".join("m" * 16)), 0)
        self.assert_refused(product(1, named(1), ",".join("m" * 17)), "over-limit", "16")

    def test_counters(self):
        files = cpu_files(event("A", counters="31"), cpu="counters: 32\n")
        self.assertEqual(self.listed(files)["A"]["counters"], "0x80000000")
        self.assert_refused(cpu_files(event("A", counters="32")), "bad-number", "0 to 31")

    def test_more_distinct_entries_than_16_bits_can_number(self):
        files = cpu_files("".join(event(f"E{i}").replace(":500", f":{i + 1}") for i in range(70000)))
        self.assertEqual([row["minimum"] for row in self.listed(files).values()], list(range(1, 70001)))

    def test_a_flood_of_errors_stops(self):
        for events in "rubbish\n" * 2000000, "".join(event(f"E{i}", um=f"m{i}") for i in range(50000)):
            printed = self.compile(cpu_files(events), 1)
            self.assertEqual(len(findings(printed)), 200)
            self.assertIn("200", printed.splitlines()[-1])

    def test_a_flood_of_defects_is_cut_short(self):
        printed = self.compile(cpu_files("".join(event(f"E.{i}") for i in range(20000))), 0)
        self.assertLess(len(findings(printed)), 1001)

    def test_repeats_do_not_multiply(self):
        self.compile(product(3, named(2000), ",".join("m" * 30000)), None, memory=1024 * MIB)
        self.compile(product(20000, named(1) * 20000), None, memory=1024 * MIB)
        self.compile(product(200, named(1), ",".join("q" * 30000)), 1)

    @unittest.skipIf(SANITIZED, "needs the cap on memory")
    def test_includes_do_not_multiply_a_large_cpu_without_bound(self):
        files = product(1000, named(900))
        for number in range(100):
            files |= cpu_files(f"include:{CPU}\n", f"include:{CPU}\n", f"i386/copy{number}")
        self.assert_refused(files, "over-limit", "limit", seconds=6, memory=2048 * MIB)


class Shapes(Capped):
    def test_a_cycle_is_one_mistake(self):
        files = chain(3)
        files["i386/level2/events"] += "include:./i386//x/../haswell/\n"
        self.assertEqual(len(findings(self.assert_refused(files, "include-cycle", "leads back"))), 1)

    def test_a_cycle_through_a_link_ends(self):
        tree = self.fresh(cpu_files(f"include:{CPU}/again\n" + LINE))
        (tree / CPU / "again").symlink_to(".")
        self.assert_refused(tree, "include-cycle", "leads back")

    def test_diamonds_are_read_once(self):
        self.assertEqual(self.compile(chain(16, repeats=8), 0), "")
        self.assert_configs(chain(16, repeats=8), {"A": 0x10})

    def test_a_fifo_is_not_opened(self):
        for name in "events", "unit_masks", "event_mappings", "cpu":
            with self.subTest(name):
                tree = self.fresh(cpu_files(LINE))
                (tree / CPU / name).unlink(missing_ok=True)
                os.mkfifo(tree / CPU / name)
                self.assert_refused(tree, "unsafe-path", "not a regular file")
        evcc(tree / CPU / "cpu", "-o", "-", status=None, timeout=20)

    def test_nul_bytes_and_utf16(self):
        for contents, words in [(LINE + "\0" + event("B"), "NUL"), (LINE.encode("utf-16"), "UTF-16"),
                                (("\ufeff" + LINE).encode("utf-16-be"), "UTF-16"), (LINE.encode("utf-16-le"), "UTF-8")]:
            self.assert_refused(cpu_files(contents), "not-text", words)
            self.assert_refused(cpu_files(LINE, contents), "not-text", words)
            self.assert_refused(cpu_files(LINE, cpu=contents), "not-text", words)

    def test_nothing_outside_the_tree_is_read(self):
        outside = self.tree({"events": "PRIVATE\n", "unit_masks": "PRIVATE\n", "cpu": "PRIVATE\n"}, "tree1-outside")
        trees = [self.fresh(cpu_files(f"include:{path}\n" + LINE))
                 for path in ("../tree1-outside", "i386/../../tree1-outside", outside)]
        for link, target in (f"{CPU}/events", "events"), (f"{CPU}/unit_masks", "unit_masks"), (f"{CPU}/cpu", "cpu"), \
                ("i386/linked", ""):
            trees.append(self.fresh(cpu_files(LINE)))
            (trees[-1] / link).unlink(missing_ok=True)
            (trees[-1] / link).symlink_to(outside / target)
        for tree in trees:
            self.assertNotIn("PRIVATE", self.assert_refused(tree, "unsafe-path", "outside the tree"))

    def test_links_within_the_tree_are_followed(self):
        tree = self.fresh(cpu_files(LINE))
        (tree / "i386/broadwell").symlink_to("haswell")
        (tree / "i386/up").symlink_to("..")
        self.assertEqual(list(self.dumped(tree)), ["i386/broadwell", CPU])

    def test_a_dangling_link_is_not_an_absent_file(self):
        tree = self.fresh(cpu_files(LINE))
        (tree / CPU / "cpu").symlink_to("gone")
        self.assert_refused(tree, "missing-file", "cpu")
