"""Whatever happens to a run, the output is the old file or a whole new one."""

import concurrent.futures
import os
import resource
import signal
import subprocess

from support import CC, EVCC, EVENTS, TOP, Test, evcc, run


class Writing(Test):
    def setUp(self):
        super().setUp()
        self.folder = self.tree({"t.c": "old", "t.d": "old"}, "out")
        self.arguments = EVENTS, "-o", self.folder / "t.c", "--depfile", self.folder / "t.d"

    def contents(self):
        return {path.name: path.read_text() for path in self.folder.iterdir()}

    def test_a_full_disk(self):
        done = evcc(*self.arguments, status=2,
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10000, 10000)))
        self.assertRegex(done.stderr, "cannot write .*t.c: ")
        self.assertEqual(self.contents(), {"t.c": "old", "t.d": "old"})

    def test_a_full_device(self):
        self.assertIn("No space left", evcc(*self.arguments[:-1], "/dev/full", status=2).stderr)
        self.assertEqual(self.contents(), {"t.c": "old", "t.d": "old"})
        for arguments in (EVENTS, "-o", "-"), ("list", EVENTS), ("encode", EVENTS / "i386/silvermont", "icache"):
            with open("/dev/full", "w") as full:
                done = subprocess.run([EVCC, *arguments], stdout=full, stderr=subprocess.PIPE, text=True, check=False)
            self.assertEqual(done.returncode, 2)
            self.assertIn("No space left", done.stderr)

    def interrupt(self, number):
        library = self.dir / "interrupt.so"
        run(CC[0], "-shared", "-fPIC", f"-DSIGNAL={number:d}", TOP / "tests/robustness/interrupt.c", "-o", library)
        evcc(*self.arguments, status=-number,
             env={**os.environ, "LD_PRELOAD": str(library), "ASAN_OPTIONS": "verify_asan_link_order=0"})

    def test_a_kill_in_mid_write(self):
        self.interrupt(signal.SIGKILL)
        self.assertEqual((self.contents()["t.c"], self.contents()["t.d"]), ("old", "old"))
        evcc(*self.arguments)
        evcc(*self.arguments, "--verify")

    def test_a_request_to_stop_leaves_no_temporary_file(self):
        self.interrupt(signal.SIGTERM)
        self.assertEqual(sorted(self.contents()), ["t.c", "t.d"])
        evcc(*self.arguments, "--verify")

    def test_runs_at_once(self):
        names = [f"tables{number}" for number in range(4)]
        whole = {"old", *(evcc(EVENTS, "--name", name, "-o", "-").stdout for name in names)}
        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            runs = [pool.submit(evcc, *self.arguments, "--name", name) for name in names * 4]
            for done in concurrent.futures.as_completed(runs):
                done.result()
                self.assertTrue((self.folder / "t.c").read_text() in whole)
        self.assertEqual(sorted(self.contents()), ["t.c", "t.d"])
