"""evprof from the outside, with perf as the judge of its recordings."""

import collections
import json
import os
import re
import resource
import signal
import subprocess
import unittest

import support
from linux import common

tearDownModule = common.remove_programs


class Case(support.Test):
    def setUp(self):
        super().setUp()
        self.dir.chmod(0o777)

    def evprof(self, *arguments, **options):
        return support.run(common.evprof(), *arguments, cwd=self.dir, **options)

    def start(self, *command, **options):
        """Start a command that ends up running the workload's `wait` step, and see it get there."""
        process = subprocess.Popen([str(word) for word in command], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                   stderr=subprocess.PIPE, text=True, cwd=self.dir, **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        self.assertEqual(process.stdout.readline(), "ready\n")
        return process

    def perf(self, *arguments, file="perf.data"):
        return support.run("perf", *arguments, "-f", "-i", self.dir / file, env={**os.environ, "HOME": str(self.dir)}).stdout

    def symbols(self, file="perf.data"):
        """How many samples each command, event and symbol has."""
        rows = (line.split() for line in self.perf("script", "-G", "-F", "comm,event,ip,sym", file=file).splitlines())
        return collections.Counter((row[0], row[1].split(":")[0], row[-1]) for row in rows if row)

    def files(self):
        return sorted(path.name for path in self.dir.iterdir())


@common.needs_linux
class Usage(Case):
    def test_help_and_version(self):
        for arguments in (["--help"], ["record", "-h"]):
            self.assertIn("usage: evprof list", self.evprof(*arguments).stdout)
        self.assertRegex(self.evprof("--version").stdout, r"^evprof \d+\.\d+")

    def test_wrong_usage(self):
        for arguments, text in (("", "usage"), ("top", "unknown command"), ("stat", "needs a command"), ("stat -e", "needs a value"),
                                ("stat -y true", "unknown option -y"), ("stat --zap true", "unknown option --zap"),
                                ("stat -m1 true", "does not take"), ("record -F 1k true", "whole number"), ("stat -p 0", "whole number"),
                                ("record -m 3 true", "power of two"), ("stat --format xml true", "text or json"),
                                ("stat --cpu nothing true", "no CPU named"), ("list --cpuid Intel", "no CPU id")):
            self.assertIn(text, self.evprof(*arguments.split(), status=2).stderr)
        self.assertEqual(self.files(), [])

    def test_list(self):
        def names(*arguments):
            return [json.loads(line)["name"] for line in self.evprof("list", *arguments, "--format", "json").stdout.splitlines()]
        self.assertEqual(names("M??OR-*"), ["minor-faults", "major-faults"])
        self.assertLessEqual({"cycles", "page-faults"}, set(names()))
        self.assertRegex(self.evprof("list", "PAGE-F").stdout, r"linux/generic: .*\n  page-faults +Page faults")
        self.assertIn("no event matches 'zzz'", self.evprof("list", "zzz", status=1).stderr)


@common.needs_events
class Stat(Case):
    def counts(self, *arguments, **options):
        return [json.loads(line) for line in self.evprof("stat", "--format", "json", *arguments, **options).stderr.splitlines()]

    def test_threads_and_children_count(self):
        for user in common.users().values():
            faults, clock = self.counts("-e", "page-faults,task-clock", common.workload(), "faults", 1000, "thread", 2000, "child", 4000, **user)
            self.assertIn(faults["count"], range(7000, 7300))
            self.assertEqual((clock["name"], clock["scaled"], clock["count"] > 0), ("task-clock", False, True))

    def test_the_command_passes_through(self):
        for command in ("stat", "record"):
            done = self.evprof(command, "--", "sh", "-c", "cat; echo aside >&2; exit 7", input="text", status=7)
            self.assertEqual(done.stdout, "text")
            self.assertRegex(done.stderr, r"aside\n(.|\n)*(seconds elapsed|written to)")
            self.evprof(command, "sh", "-c", "kill -USR1 $$", status=128 + signal.SIGUSR1)
            self.assertIn("cannot run nothing-here", self.evprof(command, "nothing-here", status=127).stderr)
            self.evprof(command, self.dir, status=126)

    def test_the_command_inherits_nothing_of_evprofs(self):
        def setup():
            resource.setrlimit(resource.RLIMIT_NOFILE, (64, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
            signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        for probe in (["grep", "-hE", "Sig(Blk|Ign)|open files", "/proc/self/status", "/proc/self/limits"], ["ls", "/proc/self/fd"]):
            for command in ("stat", "record"):
                self.assertEqual(self.evprof(command, "-o", "out", *probe, preexec_fn=setup).stdout,
                                 support.run(*probe, preexec_fn=setup).stdout)

    def test_output_file(self):
        self.assertEqual(self.evprof("stat", "-e", "faults:u", "-o", "out", "true").stderr, "")
        self.assertRegex((self.dir / "out").read_text(), r"^ +[1-9]\d+  faults:u\n +[\d.]+  seconds elapsed\n.* user\n.* system\n$")
        self.assertIn("No space left", self.evprof("stat", "-o", "/dev/full", "true", status=2).stderr)

    def test_an_idle_process_is_not_counted(self):
        target = self.start(common.workload(), "wait", 0)
        support.run("sh", "-c", f"until grep -q 'State:.S' /proc/{target.pid}/status; do :; done")
        self.assertIn("never ran", self.evprof("stat", "-e", "faults", "-p", target.pid, "true").stderr)
        self.assertIsNone(self.counts("-e", "faults", "-p", target.pid, "true")[0]["count"])

    def test_a_refused_event_runs_nothing(self):
        for command in ("stat", "record"):
            self.assertIn("mean page-faults", self.evprof(command, "-e", "pagefaults", "touch", "ran", status=1).stderr)
            self.assertIn("no process", self.evprof(command, "-p", 2 ** 31 - 1, status=1).stderr)
        self.assertEqual(self.files(), [])

    @unittest.skipIf(common.HAS_PMU, "this machine has a PMU")
    def test_a_named_event_is_never_swapped(self):
        self.assertRegex(self.evprof("record", "-e", "cycles", "true", status=1).stderr, "no PMU.*\nhelp: ")
        self.assertIn("using cpu-clock", self.evprof("record", "true").stderr)
        self.assertRegex(self.evprof("stat", "true").stderr, "^evprof: hardware events are left out.*no PMU")

    @common.needs_level_two
    def test_an_ordinary_user(self):
        self.assertRegex(self.evprof("stat", "-e", "faults", "true", **common.AS_USER).stderr, r"user mode only.*\n.* faults:u\n")
        self.assertTrue(self.counts("-e", "faults", "true", **common.AS_USER)[0]["user_only"])
        self.assertRegex(self.evprof("stat", "-e", "faults:k", "true", status=1, **common.AS_USER).stderr,
                         "paranoid is 2.*\nhelp: .*:u")

    @common.needs_level_two
    @common.needs_root
    def test_another_users_process(self):
        target = self.start(common.workload(), "wait", 0)
        self.assertIn("another user's", self.evprof("stat", "-p", target.pid, status=1, **common.AS_USER).stderr)

    @common.needs_level_two
    def test_limits(self):
        def limit(kind, most):
            return {"preexec_fn": lambda: resource.setrlimit(kind, (most, most)), "status": 1, **common.AS_USER}
        self.assertIn("ulimit -n", self.evprof("stat", "-e", ",".join(["cs"] * 40), "true", **limit(resource.RLIMIT_NOFILE, 32)).stderr)
        self.assertIn("ulimit -l", self.evprof("record", "-m", 16384, "true", **limit(resource.RLIMIT_MEMLOCK, 0)).stderr)
        self.assertIn("samples a second", self.evprof("record", "-F", 2 ** 31 - 1, "true", status=1).stderr)


@common.needs_events
@common.needs_perf
class Record(Case):
    def test_threads_and_children_resolve_to_symbols(self):
        for name, user in common.users().items():
            done = self.evprof("record", "-o", name, "-e", "page-faults:1", "-e", "minor-faults:1:u", common.workload(),
                               "faults", 100, "thread", 200, "child", 400, **user)
            symbols = self.symbols(name)
            self.assertEqual([symbols["workload", event, "touch_pages"] for event in ("page-faults", "minor-faults")], [700, 700])
            self.assertEqual(done.stderr.splitlines()[-1], f"evprof: {sum(symbols.values())} samples, 0 lost, written to {name}")
            self.assertEqual((self.dir / name).stat().st_mode & 0o777, 0o600)

    def test_three_to_one(self):
        for name, user in common.users().items():
            self.evprof("record", "-o", name, "-e", "cpu-clock", "-g", common.workload(), "split", 200, **user)
            report = self.perf("report", "--stdio", "--no-children", "-g", "none", "--sort", "symbol", file=name)
            heavy, light = (float(re.search(rf"([\d.]+)%.* {symbol}\b", report)[1]) for symbol in ("heavy", "light"))
            self.assertAlmostEqual(heavy / (heavy + light), 0.75, delta=0.06)
            self.assertRegex(self.perf("script", file=name), r" heavy\+.*\n.* take_step\+.*\n.* main\+")

    def test_an_attached_process(self):
        for name, user in common.users().items():
            target = self.start(common.workload(), "held", 100, "wait", 0, "faults", 200, "thread", 400, "child", 800, **user)
            # The command runs once sampling is on: it lets the target go, and ends when the target has.
            subprocess.run([common.evprof(), "record", "-o", name, "-e", "faults:1", "-p", str(target.pid), "sh", "-c", "echo; cat"],
                           stdin=target.stdout, stdout=target.stdin, stderr=subprocess.DEVNULL, cwd=self.dir, check=True, **user)
            self.assertEqual(self.symbols(name)["workload", "faults", "touch_pages"], 1500)

    def test_an_attachment_ends_with_the_process_or_an_interrupt(self):
        for interrupt in (False, True):
            target = self.start(common.workload(), "wait", 0)
            with subprocess.Popen([common.evprof(), "record", "-p", str(target.pid)], stderr=subprocess.PIPE, cwd=self.dir) as recorder:
                self.assertIn(b"no -e given", recorder.stderr.readline())
                if interrupt:
                    recorder.send_signal(signal.SIGINT)
                else:
                    target.stdin.close()
                self.assertEqual(recorder.wait(60), 0)
            self.assertTrue(self.perf("evlist"))

    @common.needs_root
    def test_kernel_symbols(self):
        if common.sysctl("kptr_restrict", 2) > 1:
            self.skipTest("the kernel hides its addresses")
        self.evprof("record", "-e", "cpu-clock:k", common.workload(), "faults", 10000)
        self.assertRegex(self.perf("report", "--stdio"), r"\[kernel.kallsyms\] +\[k\] \w*fault")

    def test_a_tiny_ring_reports_its_losses(self):
        recorder = self.start(common.evprof(), "record", "-m", 1, "-e", "faults:1", common.workload(), "wait", 0, "faults", 5000, "wait", 0)
        recorder.send_signal(signal.SIGSTOP)
        recorder.stdin.write("\n")
        recorder.stdin.flush()
        recorder.stdout.readline()
        recorder.send_signal(signal.SIGCONT)
        samples, lost = map(int, re.search(r"(\d+) samples, (\d+) lost", recorder.communicate(timeout=60)[1]).groups())
        self.assertGreater(lost, 1000)
        self.assertIn(samples + lost, range(5000, 5200))
        self.assertIn(f"Total Lost Samples: {lost}\n", self.perf("report", "--stdio"))

    def test_an_interrupt_leaves_a_valid_file(self):
        def ignore():
            signal.signal(signal.SIGINT, signal.SIG_IGN)

        def heed():
            signal.signal(signal.SIGINT, signal.SIG_DFL)
        for send, number, setup, status in ((os.killpg, signal.SIGINT, heed, -signal.SIGINT), (os.kill, signal.SIGINT, heed, -signal.SIGINT),
                                             (os.kill, signal.SIGTERM, heed, 143), (os.kill, signal.SIGINT, ignore, 143)):
            recorder = self.start(common.evprof(), "record", "-e", "faults:1", common.workload(), "faults", 100, "wait", 0,
                                  start_new_session=True, preexec_fn=setup)
            send(recorder.pid, number)
            self.assertEqual(recorder.wait(60), status)
            self.assertEqual(self.symbols()["workload", "faults", "touch_pages"], 100)
            (self.dir / "perf.data").unlink()

    def test_no_earlier_recording_is_lost(self):
        for event in ("faults:u", "cs:u", "task-clock:u"):
            self.evprof("record", "-e", event, "true")
        self.evprof("record", "nothing-here", status=127)
        self.assertEqual({name: self.perf("evlist", file=name).strip() for name in self.files()},
                         {"perf.data": "task-clock:u", "perf.data.old": "cs:u", "perf.data.old.1": "faults:u"})

    def test_a_full_disk(self):
        (self.dir / "perf.data").write_text("earlier")
        done = self.evprof("record", "-e", "faults:1", common.workload(), "faults", 20000, status=2,
                           preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (65536, 65536)))
        self.assertIn("cannot write perf.data: File too large", done.stderr)
        self.assertIn("No space left", self.evprof("record", "-o", "/dev/full", "touch", "ran", status=2).stderr)
        self.assertEqual((self.files(), (self.dir / "perf.data").read_text()), (["perf.data"], "earlier"))

    def test_other_outputs(self):
        os.mkfifo(self.dir / "pipe")
        for name, text in (("pipe", "not a pipe"), ("-", "not a pipe"), (".", "Is a directory"), ("no/such", "No such file")):
            self.assertIn(text, self.evprof("record", "-o", name, "touch", "ran", status=2).stderr)
        (self.dir / "real").write_text("earlier")
        (self.dir / "link").symlink_to("real")
        self.evprof("record", "-o", "link", "true")
        self.assertEqual((self.files(), (self.dir / "link").is_symlink()), (["link", "pipe", "real", "real.old"], True))
