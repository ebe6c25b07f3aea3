"""user_time and system_time of each target. The files are as proc(5) and Linux's cgroup-v2.rst describe them."""

import json
import os

import support
from linux import common

tearDownModule = common.remove_programs

THREAD, PROCESS, COMMAND, SYSTEM, CPUS, CGROUP = range(6)
THREADS = 5_000_001, 5_000_002  # above any real id


def task(*times):
    """Fields 14 to 17 are utime, stime, cutime and cstime."""
    return "7 (a) b) S 1 7 7 0 -1 4194560 90 80 70 60 %d %d %d %d 20 0 1 0\n" % times


def files(step):
    """Every figure is a multiple of `step`."""
    def line(name, *ticks):
        return " ".join([name, *(str(step * each) for each in ticks)]) + "\n"

    return {
        "sys/devices/system/cpu/online": "0-1\n",
        "proc/stat": line("cpu ", 101, 202, 404, 808) + line("cpu0", 1, 2, 4, 8) + line("cpu1", 100, 200, 400, 800) + line("intr", 9),
        f"proc/{os.getpid()}/stat": task(step, 2 * step, 10 * step, 20 * step),
        **{f"proc/{thread}/task/{thread}/stat": task(ticks * step, 2 * ticks * step, 50 * step, 50 * step)
           for thread, ticks in zip(THREADS, (1, 1000))},
        "proc/self/mounts": "cgroup2 /made-up cgroup2 rw 0 0\n",
        "made-up/job/cpu.stat": line("usage_usec", 12) + line("user_usec", 5) + line("system_usec", 7)}


def ticks(*counts):
    return [count * 10 ** 9 // os.sysconf("SC_CLK_TCK") for count in counts]


@common.needs_linux
class Times(support.Test):
    def times(self, target, *pids, cpus="", cgroup=""):
        self.tree(files(3), "before")
        self.tree(files(4), "after")
        program = common.driver("times", wrap="open statfs getrusage")
        return [json.loads(line) for line in support.run(program, self.dir, target, cpus, cgroup, *pids).stdout.split()]

    def test_the_caller_and_its_commands(self):
        """The usage is in times.c."""
        self.assertEqual(self.times(COMMAND), [10_000_020_000, 30_000_040_000])
        self.assertEqual(self.times(PROCESS), [11_000_022_000, 33_000_044_000])

    def test_a_process_has_the_times_of_its_children(self):
        self.assertEqual(self.times(PROCESS, os.getpid()), ticks(11, 22))

    def test_threads_have_only_their_own(self):
        self.assertEqual(self.times(THREAD, *THREADS), ticks(1001, 2002))

    def test_user_time_on_cpus_includes_nice_tasks(self):
        self.assertEqual(self.times(SYSTEM), ticks(303, 404))
        self.assertEqual(self.times(CPUS, cpus="1"), ticks(300, 400))

    def test_a_cgroup_has_times_only_for_all_cpus(self):
        self.assertEqual(self.times(CGROUP, cgroup="job"), [5000, 7000])
        self.assertEqual(self.times(CGROUP, cgroup="job", cpus="1"), [None, None])
