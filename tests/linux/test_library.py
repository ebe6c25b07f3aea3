"""The library on the real kernel, with software events, as root and as an ordinary user."""

import os

import support
from linux import common

tearDownModule = common.remove_programs


@common.needs_events
class Library(support.Test):
    def measure(self, *arguments):
        """The words that measure_self prints, for each user."""
        for user in common.users().values():
            words = support.run(common.driver("measure_self"), *arguments, **user).stdout.split()
            yield [int(word) if word.isdigit() else word for word in words]

    def test_page_faults_are_exact(self):
        for counts in self.measure("regions"):
            self.assertEqual(counts, ["never", 1000, 1234])

    def test_other_threads_count_only_when_asked_for(self):
        for counts in self.measure("threads"):
            self.assertEqual([count // 1000 for count in counts], [0, 1, 1])

    def test_every_command_counts_and_the_caller_does_not(self):
        for counts in self.measure("commands", common.workload(), "faults", 1000):
            self.assertEqual([count // 1000 for count in counts], [1, 2, 3])

    def test_records_that_wrap_are_whole(self):
        for inside, _, lost, ready in self.measure("sample", "page-faults:1:u", 100, 10):
            self.assertEqual((inside, lost), (1000, 0))
            self.assertTrue(0 < ready < 100 or os.sysconf("SC_PAGESIZE") > 65536, ready)

    def test_a_period_is_kept(self):
        for _, samples, lost, _ in self.measure("sample", "page-faults:100:u", 10, 505):
            self.assertEqual((samples, lost), (50, 0))

    def test_a_tiny_ring_reports_all_its_losses(self):
        if int(os.uname().release.split(".")[0]) < 6:
            self.skipTest("before Linux 6.0 the last losses are never reported")
        for _, samples, lost, _ in self.measure("sample", "page-faults:1:u", 2, 2000):
            self.assertGreater(lost, 0)
            self.assertIn(samples + lost, range(4000, 4010))  # the program's own code faults too

    def test_no_failure_leaks(self):
        program = common.driver("failures", wrap="syscall ioctl epoll_create1 epoll_ctl mmap malloc calloc realloc free")
        for user in common.users().values():
            lines = support.run(program, **user).stdout.splitlines()
            self.assertEqual([line.split()[1:] for line in lines], [["0", "0", "0"]] * 6, lines)
            self.assertGreaterEqual(min(int(line.split()[0]) for line in lines), 8)

    def test_the_example(self):
        tables = self.dir / "tables.c"
        support.evcc(support.EVENTS, "--no-descriptions", "-o", tables)
        example = self.link(*support.STRICT, support.TOP / "docs/examples/count.c", tables)
        self.assertRegex(support.run(example).stdout, r"^[1-9]\d{4,} \S+\n$")
        self.assertRegex(support.run(example, "task-clock", "faults").stdout, r"^[1-9]\d+ task-clock(:u)?\n\d+ faults(:u)?\n$")
        self.assertIn("did you mean faults", support.run(example, "falts", status=1).stderr)


@common.needs_linux
class Manners(support.Test):
    def test_the_library_neither_prints_nor_exits(self):
        needed = support.run("nm", "-u", support.BUILD / "libevcc.a").stdout
        self.assertRegex(needed, r"\bsyscall\b")
        self.assertNotRegex(needed, r"\bU (_*(f?printf|f?puts|fwrite|write|perror|exit|abort|getenv)(_chk)?|stderr|stdout)\n")

    def test_the_header_is_good_cxx(self):
        support.run("g++", *support.STRICT, *support.INCLUDE, "-fsyntax-only", "-x", "c++", "-", input="#include <evcc/linux.h>\n")
