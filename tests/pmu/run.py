"""Boot Debian's arm64 kernel on an emulated Cortex-A57, and judge what init.c measures there.

usage: run.py EVCC, from the build directory. The kernel is kept as build/pmu/vmlinuz.
"""

import collections
import pathlib
import re
import subprocess
import sys
import tempfile
import unittest

HERE = pathlib.Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

import support  # noqa: E402

TURNS = 5_000_000  # as in init.c
said: dict[str, list[str]] = collections.defaultdict(list)


def fetch_kernel() -> pathlib.Path:
    kernel = support.BUILD / "pmu/vmlinuz"
    if not kernel.exists():
        kernel.parent.mkdir(parents=True, exist_ok=True)
        print("fetching Debian's arm64 kernel", flush=True)
        if subprocess.run(["sh", HERE / "fetch-kernel.sh", kernel], check=False).returncode:
            sys.exit("cannot fetch the kernel")
    return kernel


def make_initramfs(evcc: str, scratch: pathlib.Path) -> pathlib.Path:
    runtime = support.TOP / "runtime"
    gcc = ["aarch64-linux-gnu-gcc", "-O1", "-static", "-D_GNU_SOURCE", *support.STRICT, *support.INCLUDE, "-I", runtime]
    support.run(evcc, support.EVENTS, HERE / "arm64", "--no-descriptions", "-o", scratch / "tables.c")
    sources = [*runtime.glob("core/**/*.c"), *runtime.glob("linux/**/*.c"), support.TOP / "generated/kernel.c", scratch / "tables.c"]
    support.run(*gcc, "-std=c99", "-r", *sources, "-o", scratch / "library.o")
    for name, own in (("init", [HERE / "init.c", "-Wl,--wrap=read"]), ("evprof", [*runtime.glob("tools/evprof/**/*.c"), *runtime.glob("tools/common/*.c")])):
        support.run(*gcc, *own, scratch / "library.o", "-o", scratch / name)
        (scratch / name).chmod(0o755)
    support.run("cpio", "--quiet", "-o", "-H", "newc", "-O", "initramfs", input="init\nevprof\n", cwd=scratch)
    return scratch / "initramfs"


def boot(kernel: pathlib.Path, initramfs: pathlib.Path) -> str:
    # With -icount, an instruction takes exactly one cycle and one nanosecond.
    return support.run("qemu-system-aarch64", "-M", "virt", "-cpu", "cortex-a57", "-smp", 1, "-m", 512, "-icount", "shift=0",
                       "-nographic", "-nic", "none", "-no-reboot", "-kernel", kernel, "-initrd", initramfs,
                       "-append", "console=ttyAMA0 quiet panic=-1", stdin=subprocess.DEVNULL).stdout


def numbers(key: str) -> list[list[int]]:
    return [[int(word) for word in line.replace(",", "").split() if word.isdigit()] for line in said[key]]


class Guest(unittest.TestCase):
    def test_it_ran_to_the_end(self):
        self.assertIn("done", said)

    def test_detection(self):
        self.assertEqual(said["cpu"], ["arm/armv8-ca57"])

    def test_a_loop_counts_exactly(self):
        self.assertEqual([line.split()[0] for line in said["short"]], ["INST_RETIRED:u", "CPU_CYCLES:u"])
        for short, long in zip(numbers("short"), numbers("long"), strict=True):
            self.assertEqual(long[0] - short[0], 2 * TURNS)
            self.assertIn(short[0] - 2 * TURNS, range(200))  # the library's own way out and in
            self.assertEqual(short[1:], [0, 0])

    def test_multiplexed_counts_are_scaled(self):
        self.assertEqual([row[1:] for row in numbers("multiplexed")], [[1, 0]] * 14)
        for value, _, _ in numbers("multiplexed"):
            self.assertAlmostEqual(value / (80 * TURNS), 1, delta=0.01)

    def test_a_group_that_never_ran_says_so(self):
        never_ran = [row[2] for row in numbers("starved")]
        self.assertEqual((never_ran[:6], never_ran[6:12]), ([0] * 6, [1] * 6))

    def test_a_thread_reads_its_counters_with_no_system_call(self):
        for key, expected in ("through_kernel", 2), ("user_reads", 0):
            self.assertEqual(len(said[key]), 2)
            for reads, count, time, count_to_stop, time_to_stop in numbers(key):
                self.assertEqual(reads, expected)
                self.assertIn(count - 2 * TURNS, range(1000))
                self.assertAlmostEqual(time / count, 1, delta=0.02)  # ticks take time too
                self.assertLess(count_to_stop, 1000)
                self.assertLess(time_to_stop, 50_000)

    def test_groups_that_wait_for_a_counter_are_read_through_the_kernel(self):
        self.assertEqual(len(said["user_reads_multiplexed"]), 14)
        for reads, count, _, _, _ in numbers("user_reads_multiplexed"):
            self.assertEqual(reads, 2 * 2)  # of three groups, one is on the counters each time
            self.assertAlmostEqual(count / (80 * TURNS), 1, delta=0.02)

    def test_evprof_counts_what_the_pmu_has_by_default(self):
        self.assertRegex("\n".join(said["default"]), r"cycles +# [\d.]+ GHz\n.* instructions +# 1\.000 insn per cycle")

    def test_cycles_are_sampled(self):
        self.assertEqual(numbers("sampled"), [[100, 100, 0, 0]])

    def test_throttling_is_counted(self):
        self.assertGreater(numbers("throttled")[0][3], 0)

    def test_evprof_counts_a_command_exactly(self):
        counts = [row[0] for row in numbers("stat") if row]
        self.assertEqual([long - short for short, long in zip(counts[:3], counts[3:])], [2_000_000] * 3)

    def test_a_metric_of_cycles_and_instructions(self):
        self.assertEqual(said["metric"][0].split(), ["1.000", "ipc"])

    def test_evprof_records_the_default_event(self):
        self.assertEqual(said["record"][0], "evprof: no -e given, so using CPU_CYCLES")
        self.assertAlmostEqual(int(re.search(r"(\d+) samples, 0 lost", said["record"][-1])[1]), 100, delta=30)

    def test_an_event_that_the_driver_lacks(self):
        self.assertIn("driver does not have this event", said["unsupported"][0])

    def test_an_ordinary_user(self):
        self.assertRegex(" ".join(said["forbidden"]), "paranoid is 3.*help: .*paranoid=2")
        self.assertRegex(" ".join(said["ordinary"]), "user mode only.* 10 samples, 0 lost")


def main() -> int:
    kernel = fetch_kernel()
    with tempfile.TemporaryDirectory(prefix="evcc-pmu-") as scratch:
        console = boot(kernel, make_initramfs(sys.argv[1], pathlib.Path(scratch)))
    for key, text in re.findall(r"^@(\w+) ?(.*)$", console, re.M):
        said[key].append(text)
    result = unittest.TestResult()
    unittest.defaultTestLoader.loadTestsFromTestCase(Guest).run(result)
    problems = result.failures + result.errors
    for test, trace in problems:
        print(f"--- {test}\n{trace}")
    if problems:
        print(console)
    print(f"{result.testsRun - len(problems)} passed, {len(problems)} failed")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
