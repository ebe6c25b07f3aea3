"""Where evcc writes: streams, event files, and what a replaced file keeps."""

import errno
import fcntl
import json
import os
import select
import signal
import socket
import struct
import subprocess
import unittest

from support import CC, EVCC, EVENTS, TOP, ZERO_MASK, Test, evcc, event, run

CPU = EVENTS / "i386/arch_perfmon"
JSON = json.dumps([{"EventName": "A", "EventCode": "0x10", "BriefDescription": "An event"}])


def contents(tree):
    return {path: path.read_bytes() for path in tree.rglob("*") if path.is_file()}


class Streams(Test):
    def shell(self, line, status=0):
        """Run a line in which `evcc` compiles one CPU, and return the log."""
        (self.dir / "log").write_text("before\n")
        run("sh", "-c", f'E=$0 C=$1; evcc() {{ "$E" "$C" "$@"; }}; {line}', EVCC, CPU, cwd=self.dir, status=status)
        return (self.dir / "log").read_text()

    def test_row_21_every_name_of_a_descriptor_is_appended_to(self):
        tables = evcc(CPU, "-o", "-").stdout
        for link, target in ("link", "/dev/stdout"), ("chain", "link"), ("fds", "/dev/fd"):
            (self.dir / link).symlink_to(target)
        for output in ("/dev/stdout >>log", "/dev/stderr 2>>log", "/dev/fd/7 7>>log", "/proc/self/fd/7 7>>log",
                       "/proc/thread-self/fd/1 >>log", "chain >>log", "fds/7 7>>log", "/dev/../dev//stdout >>log"):
            with self.subTest(output):
                self.assertEqual(self.shell(f"evcc -o {output}"), "before\n" + tables)

    def test_row_21_the_offset_is_shared_with_the_shell(self):
        self.assertEqual(self.shell("{ echo a; evcc -o /dev/stdout; echo b; } >log"),
                         f"a\n{evcc(CPU, '-o', '-').stdout}b\n")

    def test_row_21_another_process_s_descriptor_is_appended_to(self):
        (self.dir / "log").write_text("before\n")
        with open(self.dir / "log", "a") as log:
            evcc(CPU, "-o", f"/proc/{os.getpid()}/fd/{log.fileno()}")
        self.assertRegex((self.dir / "log").read_text(), r"\Abefore\n/\* Generated")

    def test_row_21_the_depfile_is_appended_too(self):
        self.assertRegex(self.shell("evcc -o t.c --depfile /dev/stderr 2>>log"), r"\Abefore\nt\.c: ")
        self.assertRegex(self.shell("evcc -o /dev/stdout --depfile /dev/stderr >>log 2>&1"),
                         r"(?s)\Abefore\n/\* Generated.*\n/dev/stdout: ")

    def test_row_21_a_socket_is_written(self):
        ours, theirs = socket.socketpair()
        with ours, theirs, ours.makefile() as reader:
            subprocess.run([EVCC, CPU, "-o", self.dir / "t.c", "--depfile", "/dev/stdout"], stdout=theirs, check=True)
            self.assertIn("t.c: ", reader.readline())

    def test_row_21_a_descriptor_for_reading_is_refused(self):
        self.assertEqual(self.shell("evcc -o /dev/stdin <log", status=2), "before\n")

    def test_row_21_a_link_to_a_missing_file_stays_a_link(self):
        (self.dir / "link.c").symlink_to("t.c")
        evcc(CPU, "-o", self.dir / "link.c")
        self.assertTrue((self.dir / "link.c").is_symlink() and (self.dir / "t.c").is_file())

    def test_row_26_a_signal_ends_a_blocked_write(self):
        os.mkfifo(self.dir / "fifo")
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            for outputs in ["-o", "-"], ["-o", "fifo"], ["-o", "t.c", "--depfile", "fifo"]:
                with self.subTest(number=number, outputs=outputs):
                    self.assertEqual(self.interrupted(outputs, number), -number)
                    self.assertEqual(os.listdir(self.dir), ["fifo"])

    def interrupted(self, outputs, number):
        """The status after a signal that comes once evcc has begun to write more than the FIFO holds."""
        fifo = os.open(self.dir / "fifo", os.O_RDWR)
        fcntl.fcntl(fifo, fcntl.F_SETPIPE_SZ, 4096)
        with subprocess.Popen([EVCC, f"{EVENTS}{'/.' * 200}", *outputs], cwd=self.dir, stdout=fifo,
                              preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as process:
            try:
                select.select([fifo], [], [], 60)
                process.send_signal(number)
                return process.wait(10)
            finally:
                process.kill()
                os.close(fifo)


class EventFiles(Test):
    def assert_refused(self, tree, *arguments):
        before = contents(self.dir)
        self.assertIn("will not be overwritten", evcc(*arguments, cwd=tree, status=2).stderr)
        self.assertEqual(contents(self.dir), before)

    def test_row_22_a_shell_glob_after_o(self):
        self.assert_refused(self.tree({"a.json": JSON, "b.json": JSON}), "-o", "a.json", "b.json")

    def test_row_22_any_file_of_a_cpu_that_was_not_read(self):
        others = {"i386/b/events": "", "i386/b/unit_masks": ZERO_MASK, "i386/b/cpu": "title: B\n",
                  "i386/b/event_mappings": "# none\n", "i386/b/waivers": "zero-minimum B rare\n",
                  "x/mapfile.csv": "a,b,c,core\n", "x/broken.JSON": "rubbish"}
        self.tree(others, "other")
        tree = self.tree({"i386/a/events": event("A"), "i386/a/unit_masks": ZERO_MASK, "i386/b/events": event("B")})
        self.assert_refused(tree, ".", "--cpu", "i386/a", "-o", "i386/b/events")
        for path in others:
            for options in ["-o"], ["--constants", "-o"], ["-o", "t.c", "--depfile"]:
                with self.subTest(path=path, options=options):
                    self.assert_refused(tree, "i386/a", *options, f"../other/{path}")

    def test_row_22_an_event_file_under_another_name(self):
        tree = self.tree({"cpu": "title: B\n", "events": "\ufeff# A licence\n\n" + event("B"), "core.txt": " " + JSON})
        (tree / "soft.c").symlink_to("cpu")
        os.link(tree / "events", tree / "hard.c")
        for name in "soft.c", "hard.c", "core.txt":
            with self.subTest(name):
                self.assert_refused(tree, CPU, "-o", name)

    def test_evcc_s_own_output_is_replaced_whatever_its_name(self):
        for name in "first", "second":
            evcc(EVENTS, "--name", name, "-o", self.dir / "events", "--depfile", self.dir / "rule.json")
            self.assertIn(name, (self.dir / "events").read_text())


class ReplacedFiles(Test):
    """Each test covers both --fix and -o."""

    def setUp(self):
        super().setUp()
        self.root = self.tree({"i386/atom/events": event("A").replace("\n", "\r\n"), "i386/atom/unit_masks": ZERO_MASK,
                               "t.c": "old"})
        self.events, self.tables = self.root / "i386/atom/events", self.root / "t.c"
        self.commands = {self.events: ["check", self.root, "--fix"], self.tables: [CPU, "-o", self.tables]}

    def replace(self, path):
        evcc(*self.commands[path])
        self.assertEqual(path.read_bytes().decode(), event("A") if path == self.events else evcc(CPU, "-o", "-").stdout)

    @unittest.skipIf(os.geteuid(), "only root can give a file away")
    def test_row_25_the_owner_stays(self):
        for path in self.commands:
            os.chown(path, 1234, 5678)
            self.replace(path)
            self.assertEqual((path.stat().st_uid, path.stat().st_gid), (1234, 5678))

    def test_row_25_hard_links_stay(self):
        for path in self.commands:
            os.link(path, self.dir / path.name)
            before = contents(self.dir).keys()
            self.replace(path)
            self.assertTrue(path.samefile(self.dir / path.name))
            self.assertEqual(contents(self.dir).keys(), before)

    def test_row_25_attributes_stay(self):
        for path in self.commands:
            try:
                os.setxattr(path, "user.origin", b"vendor")
            except OSError as error:
                if error.errno != errno.ENOTSUP:
                    raise
                self.skipTest("the file system has no attributes")
            self.replace(path)
            self.assertEqual(os.getxattr(path, "user.origin"), b"vendor")

    def test_row_25_an_acl_is_not_swapped_for_the_directory_s_default(self):
        def acl(user):
            """Linux's form of user::rw-, user:USER:r--, group::r--, mask::r--, other::---."""
            entries = (1, 6, -1), (2, 4, user), (4, 4, -1), (16, 4, -1), (32, 0, -1)
            return struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)

        for path in self.commands:
            try:
                os.setxattr(path, "system.posix_acl_access", acl(1234))
                os.setxattr(path.parent, "system.posix_acl_default", acl(5678))
            except OSError as error:
                if error.errno not in (errno.ENOTSUP, errno.EINVAL):
                    raise
                self.skipTest("the file system cannot hold these access control lists")
            self.replace(path)
            self.assertEqual(os.getxattr(path, "system.posix_acl_access"), acl(1234))

    def test_row_25_a_file_that_two_cpus_share_is_fixed(self):
        for name, link in ("soft", os.symlink), ("hard", os.link):
            link(self.events, self.tree({f"i386/{name}/unit_masks": ZERO_MASK}) / f"i386/{name}/events")
        self.replace(self.events)
        self.assertEqual([path.samefile(self.events) for path in self.root.glob("*/*/events")], [True] * 3)

    def test_row_25_a_read_only_file_stays(self):
        for path in self.commands:
            path.chmod(0o444)
        before = contents(self.dir)
        self.assertIn("read-only", evcc(*self.commands[self.events], status=None).stderr)
        self.assertIn("Permission denied", evcc(*self.commands[self.tables], status=2).stderr)
        self.assertEqual(contents(self.dir), before)

    def test_row_25_no_signal_leaves_a_temporary_file(self):
        before = contents(self.dir)
        library = self.dir / "interrupt.so"
        for number in signal.SIGUSR1, signal.SIGALRM, signal.SIGRTMIN:
            run(CC[0], "-shared", "-fPIC", f"-DSIGNAL={number:d}", TOP / "tests/robustness/interrupt.c", "-o", library)
            for path, command in self.commands.items():
                path.write_bytes(before[path])
                evcc(*command, status=-number,
                     env={**os.environ, "LD_PRELOAD": str(library), "ASAN_OPTIONS": "verify_asan_link_order=0"})
                self.assertEqual(contents(self.root).keys(), before.keys())
