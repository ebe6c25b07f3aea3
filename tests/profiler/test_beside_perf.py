"""Each option of stat and record on the real kernel, beside perf with the same option."""

import csv
import json
import os
import pathlib
import re
import signal
import statistics
import subprocess
import time
import unittest

import support
from linux import common
from linux.test_evprof import Case

tearDownModule = common.remove_programs

SLACK = 60  # faults by which two runs of one program may differ
CGROUPS = next((line.split()[1] for line in open("/proc/mounts") if line.split()[2] == "cgroup2"), "") if common.ROOT else ""
needs_cgroups = unittest.skipUnless(CGROUPS and os.access(CGROUPS, os.W_OK) and
                                    not re.search(r"perf_event", pathlib.Path("/proc/mounts").read_text()),
                                    "no cgroup can be made here")


def shape(row):
    """A row with each number replaced by its form."""
    return [re.sub(r"^\d+(?=\.|$)|(?<=\.)\d+", lambda found: "N", field.strip()) for field in row]


class Beside(Case):
    def rows(self, tool, *arguments, **options):
        support.run(*tool, "stat", "-x,", "-o", self.dir / "rows", *arguments, **options)
        return [row for row in csv.reader((self.dir / "rows").read_text().splitlines()) if row and row[0][:1] != "#"]

    def both(self, *arguments):
        """evprof's rows and perf's, which must have the same columns."""
        ours, theirs = (self.rows(tool, *arguments) for tool in ([common.evprof()], ["perf"]))
        self.assertEqual([shape(row[:-1]) for row in ours], [shape(row[:-1]) for row in theirs])
        return ours, theirs

    def held_process(self):
        """It has two threads, which make 300 and then 500 faults once a line is sent."""
        target = self.start(common.workload(), "held", 300, "wait", 0, "faults", 500, "wait", 0)
        return target, max(int(name) for name in os.listdir(f"/proc/{target.pid}/task") if int(name) != target.pid)

    def two_held_processes(self, option):
        """The list for -p or -t, and a command that lets both go."""
        held = [self.held_process() for _ in range(2)]
        return ",".join(str(target.pid if option == "-p" else thread) for target, thread in held), release_of(*(pair[0] for pair in held))

    def cgroup(self, suffix=""):
        """Its name, and a command that makes 3,000 faults outside it and 2,000 inside."""
        path = pathlib.Path(CGROUPS, self.dir.name + suffix)
        path.mkdir()
        self.addCleanup(path.rmdir)
        work = common.workload()
        return path.name, ["sh", "-c", f"{work} faults 3000; echo $$ >{path}/cgroup.procs; exec {work} faults 2000"]


RELEASE = ["sh", "-c", "echo; read line"]  # lets a held process go, and waits for it


def release_of(*targets):
    """A command that lets held processes go and waits for them, without being wired to them."""
    own = f"/proc/{os.getpid()}/fd"
    return ["sh", "-c", "; ".join(f"echo >{own}/{target.stdin.fileno()}; read line <{own}/{target.stdout.fileno()}" for target in targets)]


def wired_to(target):
    return {"stdin": target.stdout, "stdout": target.stdin, "stderr": subprocess.DEVNULL, "check": True}


@common.needs_events
@common.needs_perf
@common.needs_root
class Stat(Beside):
    def test_the_default_events_are_perfs_that_work(self):
        work = [common.workload(), "faults", 2000]
        ours = self.rows([common.evprof()], *work)
        theirs = {row[2]: row for row in self.rows(["perf"], *work) if row[0] not in ("", "<not supported>")}
        self.assertEqual([row[2] for row in ours][:4], ["task-clock", "context-switches", "cpu-migrations", "page-faults"])
        self.assertLessEqual({row[2] for row in ours}, set(theirs))
        self.assertAlmostEqual(int(ours[3][0]), int(theirs["page-faults"][0]), delta=SLACK)
        self.assertEqual((ours[0][1], ours[0][-1]), (theirs["task-clock"][1], theirs["task-clock"][-1]))

    def test_text_is_grouped_and_aligned_and_json_has_the_times(self):
        text = self.evprof("stat", common.workload(), "faults", 2000).stderr
        self.assertRegex(text, r"\n +2,\d{3}  page-faults +# [\d.]+ [KM]/sec\n")
        self.assertRegex(text, r"seconds elapsed\n.*seconds user\n.*seconds system\n$")
        self.assertEqual(len({line.index("#") for line in text.splitlines() if "#" in line}), 1)
        clock = json.loads(self.evprof("stat", "--format=json", common.workload(), "split", 20).stderr.splitlines()[0])
        self.assertAlmostEqual((clock["user"] + clock["system"]) / (clock["count"] / 1e9), 1, delta=0.5)
        self.assertAlmostEqual(clock["derived"], clock["count"] / 1e9 / clock["elapsed"], delta=1e-4)

    def test_repeats(self):
        (self.dir / "grow").write_text(f"echo >>{self.dir}/runs; exec {common.workload()} faults $((2000 * $(wc -l <{self.dir}/runs)))")
        ours = self.rows([common.evprof()], "-r", 3, "-e", "faults", "sh", self.dir / "grow")
        (self.dir / "runs").unlink()
        theirs = self.rows(["perf"], "-r", 3, "-e", "faults", "sh", self.dir / "grow")
        self.assertEqual(shape(ours[0]), shape(theirs[0]))
        mean = int(ours[0][0])
        self.assertIn(mean, range(4000, 4600))
        self.assertAlmostEqual(float(ours[0][3][:-1]), 100 * statistics.stdev([2000, 4000, 6000]) / 3 ** 0.5 / mean, delta=0.5)

    def test_what_one_run_leaves_running_is_not_counted_in_the_next(self):
        os.mkfifo(self.dir / "go")
        os.mkfifo(self.dir / "done")
        script = f"if mkdir first 2>&-; then (read x <go; {common.workload()} faults 9000; echo >done) >&- 2>&- & else echo >go; read x <done; fi"
        self.assertLess(json.loads(self.evprof("stat", "-r2", "--format=json", "-e", "faults", "sh", "-c", script).stderr)["count"], 2000)

    def test_a_failed_or_interrupted_repeat(self):
        self.evprof("stat", "-r2", "-e", "faults", "sh", "-c", "! mkdir once", status=1)
        done = self.evprof("stat", "-r0", "--format=json", "-e", "faults", "sh", "-c",
                           "echo >>n; [ $(wc -l <n) -lt 4 ] || { kill -INT $PPID; exec sleep 9; }", status=-signal.SIGINT)
        self.assertEqual(json.loads(done.stderr)["runs"], 3)

    def test_an_interrupt_between_runs_keeps_the_means(self):
        # With so many events, nearly all the time goes on opening them again between runs.
        command = [common.evprof(), "stat", "-r0", "--format=json", "-e", ",".join(["faults"] * 900), "echo"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as evprof:
            evprof.stdout.readline()
            evprof.stdout.readline()
            time.sleep(0.003)
            evprof.send_signal(signal.SIGINT)
            lines = evprof.communicate()[1].splitlines()
        self.assertEqual(len(lines), 900)
        self.assertGreaterEqual(json.loads(lines[0])["runs"], 1)

    def test_intervals_add_up_to_the_total(self):
        work = ["sh", "-c", f"{common.workload()} faults 3000; sleep 0.05; {common.workload()} faults 3000"]
        ours, theirs = (self.rows(tool, "-I", 10, "-e", "faults", *work) for tool in ([common.evprof()], ["perf"]))
        self.assertEqual(*({tuple(shape(row)) for row in rows if row[1].isdigit()} for rows in (ours, theirs)))
        self.assertAlmostEqual(*(sum(int(row[1]) for row in rows if row[1].isdigit()) for rows in (ours, theirs)), delta=SLACK)
        times = [float(row[0]) for row in ours]
        self.assertEqual(times, sorted(set(times)))
        self.assertGreater(len(times), 1)

    def test_intervals_end_when_nobody_reads_them(self):
        done = support.run("sh", "-c", f"{common.evprof()} stat -a -I 1 -e cs -o - | head -n 1", timeout=60)
        self.assertRegex(done.stdout, r"^ +0\.\d+ +[\d,]+  cs\n$")

    def test_each_cpu_core_and_socket(self):
        cpu = max(os.sched_getaffinity(0))
        for split in "-A", "--per-core", "--per-socket":
            ours, theirs = self.both("-a", split, "-e", "faults,cpu-clock", "taskset", "-c", cpu, common.workload(), "faults", 5000)
            place = 1 if split == "-A" else 2
            self.assertEqual([row[:place] for row in ours], [row[:place] for row in theirs])
            self.assertGreater(max(int(row[place]) for row in ours if row[place + 2] == "faults" and
                                   (split != "-A" or row[0] == f"CPU{cpu}")), 5000)

    def test_a_thread_and_each_thread(self):
        for option, expected in ("-t", [300]), ("--per-thread", [500, 300]):
            for tool in [common.evprof()], ["perf"]:
                target, thread = self.held_process()
                aim = ["-t", thread] if option == "-t" else ["-p", target.pid, option]
                subprocess.run([*map(str, [*tool, "stat", "-x,", "-o", self.dir / "rows", "-e", "faults", *aim]), *RELEASE], **wired_to(target))
                rows = [line.split(",") for line in (self.dir / "rows").read_text().splitlines() if "faults" in line]
                if option == "--per-thread":
                    self.assertEqual([row.pop(0) for row in rows], [f"workload-{target.pid}", f"workload-{thread}"])
                self.assertEqual([int(row[0]) // 100 * 100 for row in rows], expected)

    @needs_cgroups
    def test_a_cgroup(self):
        name, work = self.cgroup()
        ours, theirs = self.both("-a", "-e", "faults", "-G", name, *work)
        self.assertAlmostEqual(int(ours[0][0]), int(theirs[0][0]), delta=SLACK)
        self.assertIn(int(ours[0][0]), range(2000, 2400))
        self.assertEqual(self.rows([common.evprof()], "-e", "faults", "-G", f"{CGROUPS}/{name}", "true")[0][0], "<not counted>")
        self.assertIn("no cgroup 'none-such'", self.evprof("stat", "-G", "none-such", "true", status=1).stderr)

    def test_lists_of_processes_and_threads(self):
        for option, expected in ("-p", 1600), ("-t", 600):
            for tool in [common.evprof()], ["perf"]:
                ids, release = self.two_held_processes(option)
                self.assertAlmostEqual(int(self.rows(tool, "-e", "faults", option, ids, *release)[0][0]), expected, delta=SLACK)

    def test_a_task_that_is_named_twice_is_counted_once(self):
        target, thread = self.held_process()
        rows = self.rows([common.evprof()], "-e", "faults", "-p", f"{target.pid},{thread}", "-p", target.pid, *release_of(target))
        self.assertAlmostEqual(int(rows[0][0]), 800, delta=SLACK)
        self.assertIn("no process 2147483647", self.evprof("stat", "-p", f"{target.pid},2147483647", "true", status=1).stderr)

    def test_a_list_is_watched_until_its_last_process_ends(self):
        first, second = (self.start(common.workload(), "wait", 0, "faults", count) for count in (300, 500))
        with subprocess.Popen([common.evprof(), "stat", "-x,", "-I10", "-e", "faults", "-p", f"{first.pid},{second.pid}"],
                              stderr=subprocess.PIPE, text=True) as counting:
            lines = [counting.stderr.readline()]
            for target in first, second:
                target.communicate("\n")
                lines += [counting.stderr.readline() for _ in range(3)]
            lines += counting.stderr
        self.assertAlmostEqual(sum(int(count) for count in re.findall(r"^[\d.]+,(\d+),", "".join(lines), re.M)), 800, delta=SLACK)

    def test_each_thread_of_the_machine(self):
        idle = self.start(common.workload(), "wait", 0)
        target, thread = self.held_process()
        counts = {row[0]: int(row[1]) for row in self.rows([common.evprof()], "-a", "--per-thread", "-e", "faults", *release_of(target))}
        self.assertEqual([counts[f"workload-{number}"] // 100 for number in (target.pid, thread)], [5, 3])
        self.assertNotIn(f"workload-{idle.pid}", counts)

    @needs_cgroups
    def test_several_cgroups(self):
        (one, work), (other, _) = self.cgroup(), self.cgroup("b")
        work[-1] = f"(sh -c 'echo $$ >{CGROUPS}/{other}/cgroup.procs; exec {common.workload()} faults 900'); {work[-1]}"
        for options in ["-e", "faults,faults", "-G", f"{one},{other}"], ["-e", "faults", "--for-each-cgroup", f"{one},{other}"]:
            for rows in self.both("-a", *options, *work):
                self.assertEqual([(int(row[0]) // 300, row[3]) for row in rows], [(6, one), (3, other)])
        rows = self.rows([common.evprof()], "-e", "{faults,cs},faults", "-G", f"{one},{one},", *work)
        self.assertEqual([row[3] for row in rows], [one, one, ""])
        self.assertGreater(int(rows[2][0]), 5900)

    @needs_cgroups
    def test_a_cgroup_that_is_running_at_the_start_has_true_times(self):
        name, _ = self.cgroup()
        done = support.run("sh", "-c", f"echo $$ >{CGROUPS}/{name}/cgroup.procs; exec {common.evprof()} stat --format=json -G {name} -e cpu-clock sleep 0.01")
        line = json.loads(done.stderr)
        self.assertAlmostEqual(line["enabled"] / line["raw"], 1, delta=0.5)

    def test_a_run_in_which_the_target_is_idle_counts_as_zero(self):
        target = self.start(common.workload(), "wait", 0, "faults", 1000, "wait", 0)
        script = f"mkdir {self.dir}/once 2>&- || exit 0; {release_of(target)[-1]}; until grep -q sleeping /proc/{target.pid}/status; do :; done"
        self.assertAlmostEqual(int(self.rows([common.evprof()], "-r4", "-e", "faults", "-p", target.pid, "sh", "-c", script)[0][0]), 250, delta=SLACK)

    def test_each_run_has_its_own_intervals(self):
        done = self.evprof("stat", "-r2", "-I10", "--format=json", "-e", "faults,user_time", "sh", "-c", f"sleep 0.02; {common.workload()} faults 2000")
        lines = [json.loads(line) for line in done.stderr.splitlines()]
        for run in 1, 2:
            own = [line for line in lines if line["run"] == run and line["spec"] == "faults"]
            self.assertIn(sum(line["count"] or 0 for line in own), range(2000, 2400))
            self.assertAlmostEqual(sum(line["elapsed"] for line in own), own[-1]["interval"], delta=1e-6)
        self.assertEqual({line["count"] for line in lines if line["spec"] == "user_time"}, {None})

    def test_an_ordinary_user_gets_the_context_switches_of_a_command(self):
        done = self.evprof("stat", "-x,", "sh", "-c", "for i in 1 2 3 4 5 6 7 8; do sleep 0.001; done", user=65534, status=None)
        if "paranoid" in done.stderr:
            self.skipTest("ordinary users may count nothing here")
        self.assertGreaterEqual(int(re.search(r"^(\d+),,context-switches,", done.stderr, re.M)[1]), 16)

    def test_cpu_with_numbers_is_perfs(self):
        cpu = max(os.sched_getaffinity(0))
        for rows in self.both(f"--cpu={cpu}", "-A", "-e", "faults", "true"):
            self.assertEqual([row[0] for row in rows], [f"CPU{cpu}"])

    def test_keeping_going(self):
        rows = self.rows([common.evprof()], "--keep-going", "-e", "node-prefetch-misses:k,nothing,faults", "-M", "nor_this", "true")
        self.assertEqual((rows[1][:3], rows[2][2], rows[3][-2:]), (["<not supported>", "", "nothing"], "faults", ["", "nor_this"]))
        line = json.loads(self.evprof("stat", "--keep-going", "--format=json", "-e", "nothing", "false", status=1).stderr)
        self.assertEqual((line["count"], line["reason"]), (None, "unknown event 'nothing'"))

    def test_names_stay_text_in_columns(self):
        rows = self.rows([common.evprof()], "--keep-going", "-e", "software/config=2,config1=0/", "-e", '=1+"x"', "true")
        self.assertEqual([(len(row), row[2]) for row in rows], [(7, "software/config=2,config1=0/"), (7, "'=1+\"x\"")])


@common.needs_events
@common.needs_perf
@common.needs_root
class Record(Beside):
    def touched(self, file="perf.data"):
        """The samples that perf report finds in touch_pages."""
        report = self.perf("report", "--stdio", "-n", "--sort", "symbol", file=file)
        return int(re.search(r"(\d+) +\[\.\] touch_pages", report)[1])

    def test_a_period(self):
        for tool in [common.evprof(), "record"], ["perf", "record", "-B", "-N", "--no-bpf-event"]:
            support.run("taskset", "-c", min(os.sched_getaffinity(0)), *tool, "-c", 10, "-e", "faults", common.workload(), "faults", 3000, cwd=self.dir)
            self.assertEqual(self.touched(), 300)
        planned = self.evprof("record", "--dry-run", "-c", 10, "-e", "{faults,cs}:u,software/config=2/u,faults:7,faults/freq=9/").stdout
        self.assertEqual(re.findall(r"(?:period|freq)=\d+$", planned, re.M), ["period=10"] * 3 + ["period=7", "freq=9"])
        self.assertIn("at least 10000", self.evprof("record", "-c", 10, "-e", "cpu-clock", "true", status=1).stderr)

    def test_the_highest_frequency(self):
        self.evprof("record", "-F", "max", "-e", "cpu-clock", common.workload(), "faults", 2000)
        self.assertIn(f"sample_freq={common.sysctl('perf_event_max_sample_rate', 0)}", self.perf("evlist", "-F"))
        self.assertGreater(self.touched() if "touch_pages" in self.perf("script") else len(self.perf("script").splitlines()), 0)

    def test_call_graph_and_a_ring_by_size(self):
        for size, kib in ("300K", 512), ("1M", 1024):
            maps = self.evprof("record", "--call-graph", "fp", "-m", size, "-e", "faults", "sh", "-c", "grep perf_event /proc/$PPID/maps").stdout
            rings = {int(end, 16) - int(start, 16) for start, end in re.findall(r"^(\w+)-(\w+)", maps, re.M)}
            self.assertEqual(rings, {kib * 1024 + os.sysconf("SC_PAGESIZE")})
        self.assertIn("CALLCHAIN", self.perf("evlist", "-v"))
        self.assertIn("only fp", self.evprof("record", "--call-graph=dwarf", "true", status=2).stderr)

    def test_whole_cpus(self):
        cpu = max(os.sched_getaffinity(0))
        for target in ["-a"], ["-C", cpu]:
            self.evprof("record", *target, "-m", 1024, "-c", 1, "-e", "faults", "taskset", "-c", cpu, common.workload(), "faults", 700)
            self.assertGreaterEqual(self.touched(), 700)  # other tests may be running the workload too

    def test_a_thread(self):
        target, thread = self.held_process()
        subprocess.run([common.evprof(), "record", "-t", str(thread), "-c", "1", "-e", "faults", *RELEASE], cwd=self.dir, **wired_to(target))
        self.assertEqual(self.touched(), 300)

    def test_lists_of_processes_and_threads(self):
        for option, expected in ("-p", 1600), ("-t", 600):
            ids, release = self.two_held_processes(option)
            self.evprof("record", option, ids, "-c", 1, "-e", "faults", *release)
            self.assertEqual(self.touched(), expected)

    @needs_cgroups
    def test_a_cgroup(self):
        name, work = self.cgroup()
        self.evprof("record", "-G", name, "-m", 1024, "-c", 1, "-e", "faults", *work)
        self.assertEqual(self.touched(), 2000)


@common.needs_linux
class Usage(Case):
    def test_options_that_do_not_go_together(self):
        for arguments, text in (("stat -A", "need -a"), ("stat --per-thread", "needs -p, -t or -a"), ("stat -a -A --per-core", "only one of"),
                                ("stat -C0 --per-thread", "not go with -C"), ("stat -x, --format=json", "-x and --format"), ("stat -t1 -a", "-t does not go"),
                                ("stat -p1 -t1", "-p and -t"), ("stat -t1,", "whole number"), ("stat -Ga,b", "--for-each-cgroup"),
                                ("stat -e{cs,faults} -Ga,b", "two cgroups"), ("record -Ga,b", "one cgroup"), ("stat -I0", "whole number"),
                                ("record -c9 -F9", "-c and -F"), ("record -A", "record does not take -A"), ("stat --force=1", "takes no value")):
            self.assertIn(text, self.evprof(*arguments.split(), "true", status=2).stderr)

    @common.needs_perf
    def test_every_option_of_perf_is_taken_or_named_as_lacking(self):
        for command in "stat", "record":
            helped = support.run("perf", command, "-h", status=None).stderr
            options = {word for found in re.findall(r"^ +(?:(-\w)[, ] ?)?(--[\w-]+)?", helped, re.M) for word in found if word}
            self.assertGreater(len(options), 50)
            for option in sorted(options):
                said = self.evprof(command, option, "--help", "--version", status=None).stderr
                self.assertNotRegex(said, "unknown option|does not take")
