"""evprof loses neither its results nor the files that were there."""

import itertools
import re
import sys

from faults import profiling
from linux import common

tearDownModule = common.remove_programs

STAT = "evprof stat -e faults:u"
RECORD = "evprof record -e faults:u"
TOTALS = r" +\d+  faults:u\n +[\d.]+  seconds elapsed\n.* user\n.* system\n"
DESCRIPTORS = (("/dev/stdout", 1), ("/dev/stderr", 2), ("/dev/fd/7", 7), ("/proc/self/fd/7", 7), ("link", 1))


@common.needs_events
class Totals(profiling.Case):
    def test_row_21_a_descriptor_is_appended_to(self):
        (self.dir / "link").symlink_to("/dev/stdout")
        for (name, fd), redirect in itertools.product((*DESCRIPTORS, ("log", 1), ("log", 2)), (">", ">>")):
            with self.subTest(name=name, redirect=redirect):
                self.shell(f"rm -f log; {{ echo before >&{fd}; {STAT} -o {name} sh -c 'echo during >&{fd}'; echo after >&{fd}; }} {fd}{redirect}log")
                self.assertRegex((self.dir / "log").read_text(), f"^before\nduring\n{TOTALS}after\n$")

    def test_row_21_a_descriptor_that_cannot_be_written_is_refused(self):
        (self.dir / "input").write_text("kept")
        for command, output in itertools.product((STAT, RECORD), ("/dev/stdin <input", "/dev/fd/3 3>&-")):
            self.assertIn("cannot write /dev/", self.shell(f"{command} -o {output} touch ran", status=2).stderr)
        self.assertEqual((self.files(), (self.dir / "input").read_text()), (["input"], "kept"))

    def test_row_23_a_run_without_totals_changes_no_file(self):
        (self.dir / "results").write_text("kept")
        for name, (command, status) in itertools.product(("results", "new"), (("./nosuch", 127), ("./results", 126))):
            self.shell(f"{STAT} -o {name} {command}", status=status)
        self.assertEqual((self.files(), (self.dir / "results").read_text()), (["results"], "kept"))

    def test_row_23_earlier_totals_last_until_the_new_ones_come(self):
        (self.dir / "results").write_text("kept" * 100)
        self.assertEqual(self.shell(f"{STAT} -o results cat results").stdout, "kept" * 100)
        self.assertRegex((self.dir / "results").read_text(), f"^{TOTALS}$")
        self.shell(f"{STAT} -o no/such touch ran", status=2)
        self.assertEqual(self.files(), ["results"])

    def test_a_failed_write_keeps_the_old_file(self):
        for blocks, old in (0, "kept"), (1, "k" * 500):
            (self.dir / "r").write_text(old)
            # The limit would cut short the counts that a coverage build writes, so those go nowhere.
            done = self.shell(f"ulimit -f {blocks}; GCOV_PREFIX=/dev/null GCOV_ERROR_FILE=/dev/null {STAT} -o r true", status=2)
            self.assertRegex(done.stderr, f"cannot write r: .*\n{TOTALS}")
            self.assertEqual((self.files(), (self.dir / "r").read_text()), (["r"], old))

    def test_a_read_only_file_is_refused(self):
        self.assertIn("Permission denied", self.shell(f"echo kept >r; chmod 444 r; {STAT} -o r touch ran", status=2).stderr)
        self.assertEqual((self.files(), (self.dir / "r").read_text()), (["r"], "kept\n"))

    def test_an_event_file_is_refused(self):
        for name in "events", "unit_masks", "event_mappings", "cpu", "cache.json":
            (self.dir / name).write_text(" [kept")
            for output in name, "link":
                self.assertIn("like an event file", self.shell(f"ln -sf {name} link; {STAT} -o {output} touch ran", status=2).stderr)
            self.assertEqual((self.dir / name).read_text(), " [kept")
        self.assertNotIn("ran", self.files())
        self.shell(f"rm events; {STAT} -o events true && {STAT} --format json -o r.json true && {STAT} -o r.json true")

    def test_row_24_totals_outlive_a_command_that_cleans(self):
        self.shell(f"mkdir -p a/b; {STAT} -o a/b/results rm -r a")
        self.assertRegex((self.dir / "a/b/results").read_text(), f"^{TOTALS}$")
        self.assertRegex(self.shell(f"{STAT} -o a/b/results sh -c 'rm -r a; touch a'", status=2).stderr, f"cannot write .*\n{TOTALS}")


@common.needs_events
@common.needs_perf
class Recordings(profiling.Case):
    def assert_recording(self, file):
        self.assertEqual(self.perf("evlist", file=file), "faults:u\n")

    def test_row_19_a_rival_at_any_step_loses_nothing(self):
        for lacks in "noreplace", "link":
            for step in itertools.count(1):
                self.shell("rm -f *; echo first >p.old; echo second >p")
                rival = "evprof record -e cs:u -o p true && touch came"
                self.shell(f"{RECORD} -o p true", env=self.other_system(LACKS=lacks, RIVAL=rival, RIVAL_AT=str(step)))
                if "came" not in self.files():
                    break
                self.assertEqual(self.files(), ["came", "p", "p.old", "p.old.1", "p.old.2"], (lacks, step))
                found = [re.search(rb"first|second|faults:u|cs:u", path.read_bytes())[0] for path in self.dir.glob("p*")]
                self.assertCountEqual(found, [b"first", b"second", b"faults:u", b"cs:u"])
            self.assertGreater(step, 3)

    def test_row_19_a_link_whose_file_has_moved_away_stays_a_link(self):
        (self.dir / "link").symlink_to("real")
        for _ in range(3):
            self.shell(f"{RECORD} -o link true", env=self.other_system(LACKS="link noreplace"))
        self.assertEqual((self.files(), (self.dir / "link").is_symlink()), (["link", "real", "real.old", "real.old.1"], True))

    def test_row_19_an_earlier_file_that_cannot_move_stays(self):
        earlier = self.dir / ("n" * 255)
        earlier.write_text("kept")
        said = self.shell(f"{RECORD} -o {earlier.name} true", status=2).stderr
        self.assert_recording(re.search(r"cannot write .*; the recording is in (.*)", said)[1])
        self.assertEqual((len(self.files()), earlier.read_text()), (2, "kept"))

    def test_row_21_a_recording_is_appended_to_a_descriptor(self):
        (self.dir / "link").symlink_to("/dev/stdout")
        for name, fd in DESCRIPTORS:
            with self.subTest(name):
                said = self.shell(f"echo before >log; TMPDIR=. {RECORD} -o {name} true {fd}>>log").stderr
                log = (self.dir / "log").read_bytes()
                self.assertEqual((self.files(), log[:7]), (["link", "log"], b"before\n"))
                self.assertIn("tail -c +8 ", said + log.decode("latin-1"))
                self.shell("tail -c +8 log >cut; mv cut log")
                self.assert_recording("log")
        self.shell(f"{RECORD} -o /dev/stdout true >alone")
        self.assert_recording("alone")

    def test_row_24_a_recording_outlives_a_command_that_cleans(self):
        for command in "rm a/b/*", "rm -r a":
            self.shell(f"mkdir -p a/b; {RECORD} -o a/b/p sh -c '{command}'")
            self.assert_recording("a/b/p")
            self.assertEqual([(path.name, path.stat().st_mode & 0o777) for path in (self.dir / "a/b").iterdir()], [("p", 0o600)])

    def test_row_24_a_recording_with_no_place_left_is_named(self):
        said = self.shell(f"mkdir a; TMPDIR=. {RECORD} -o a/p sh -c 'rm -r a; touch a'", status=2).stderr
        self.assert_recording(re.search(r"the recording is in (.*)", said)[1])

    def test_a_recording_with_no_descriptor_left_is_named(self):
        # LeakSanitizer needs descriptors of its own.
        starve = "import os, resource; resource.prlimit(os.getppid(), resource.RLIMIT_NOFILE, (3, 3))"
        said = self.shell(f"ASAN_OPTIONS=detect_leaks=0 {RECORD} -o p {sys.executable} -c '{starve}'", status=2).stderr
        self.assert_recording(re.search(r"Too many open files; the recording is in (.*)", said)[1])
