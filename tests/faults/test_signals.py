"""Ctrl-C round evprof, typed at a terminal.

perf dies of the signal once it has written its results (record__sig_exit in tools/perf/builtin-record.c), and leaves the
command to handle any number of them (skip_signal in tools/perf/builtin-stat.c).
"""

import fcntl
import os
import signal
import subprocess
import sys
import termios

from faults import profiling
from linux import common

tearDownModule = common.remove_programs

COMMANDS = ("stat", "record")
# It answers each signal that is named with a line. SIGTERM ends it with 3.
INTERACTIVE = """import signal, sys
heard = {signal.Signals[name] for name in ("SIGTERM", *sys.argv[1:])}
signal.pthread_sigmask(signal.SIG_BLOCK, heard)
print("ready", flush=True)
while (number := signal.sigwait(heard)) != signal.SIGTERM:
    print(number.name, flush=True)
sys.exit(3)
"""


@common.needs_events
class Signals(profiling.Case):
    def at_terminal(self, *command, on_interrupt=signal.SIG_DFL, before=lambda: None):
        """Start a command in the foreground of a new terminal. Returns it, and a function that types Ctrl-C."""
        keyboard, terminal = os.openpty()

        def take_terminal():
            fcntl.ioctl(terminal, termios.TIOCSCTTY, 0)
            signal.signal(signal.SIGINT, on_interrupt)
            before()
        process = subprocess.Popen([str(word) for word in command], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                   text=True, cwd=self.dir, env=self.environment(), start_new_session=True, preexec_fn=take_terminal)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(lambda: process.poll() is None and os.killpg(process.pid, signal.SIGKILL))
        self.addCleanup(os.close, keyboard)
        self.addCleanup(os.close, terminal)
        return process, lambda: os.write(keyboard, b"\x03")

    def interactive(self, command, *heard, **options):
        process, interrupt = self.at_terminal("evprof", command, "-e", "faults:u", "-o", command, sys.executable, "-c", INTERACTIVE, *heard, **options)
        self.assertEqual(process.stdout.readline(), "ready\n")
        return process, interrupt

    def test_row_27_an_interrupt_stops_a_loop(self):
        for command in COMMANDS:
            shell, interrupt = self.at_terminal("bash", "-c", f"for c in '{common.workload()} wait 0' 'touch again'; do "
                                                              f"evprof {command} -e faults:u -o {command} $c; done")
            self.assertEqual(shell.stdout.readline(), "ready\n")
            interrupt()
            self.assertEqual(shell.wait(60), -signal.SIGINT)
            self.assertIn(b"faults:u", (self.dir / command).read_bytes())
        self.assertEqual(self.files(), sorted(COMMANDS))

    def test_row_27_an_interrupted_attachment_dies_of_the_signal(self):
        target = self.start(common.workload(), "wait", 0)
        for command in COMMANDS:
            process, interrupt = self.at_terminal("evprof", command, "-o", command, "-p", target.pid,
                                                  *["-x,", "--keep-going", "-e", "faults,nothing"] * (command == "stat"))
            self.assertRegex(process.stdout.readline(), "no -e given|unknown event")  # so it has opened its events
            interrupt()
            self.assertEqual(process.wait(60), -signal.SIGINT)
            self.assertTrue((self.dir / command).read_bytes())

    def test_row_27_an_interactive_command_takes_many_interrupts(self):
        for command in COMMANDS:
            for on_interrupt in signal.SIG_DFL, signal.SIG_IGN:
                process, interrupt = self.interactive(command, "SIGINT", on_interrupt=on_interrupt)
                for _ in range(3):
                    interrupt()
                    self.assertEqual(process.stdout.readline(), "SIGINT\n")
                process.terminate()
                self.assertEqual(process.wait(60), 3)

    def test_row_27_an_interrupt_reaches_a_command_in_another_group(self):
        process, interrupt = self.at_terminal("evprof", "stat", "-e", "faults:u", "setsid", common.workload(), "wait", 0)
        self.assertEqual(process.stdout.readline(), "ready\n")
        interrupt()
        self.assertEqual(process.wait(10), -signal.SIGINT)

    def test_row_27_an_interrupt_before_the_command_runs_nothing(self):
        def leave_pending():
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            signal.raise_signal(signal.SIGINT)
        for command in COMMANDS:
            process, _ = self.at_terminal("evprof", command, "-o", "out", "touch", "ran", before=leave_pending)
            self.assertEqual((process.wait(60), self.files()), (-signal.SIGINT, []))

    def test_row_27_other_signals_reach_the_command_and_lose_nothing(self):
        for number in signal.SIGUSR1, signal.SIGUSR2, signal.SIGALRM:
            process = self.start(common.evprof(), "record", "-o", "out", common.workload(), "wait", 0)
            process.send_signal(number)
            self.assertEqual((process.wait(60), self.files()), (128 + number, ["out"]))
            (self.dir / "out").unlink()

    def test_a_second_request_to_end_does_not_wait(self):
        process, _ = self.interactive("stat", "SIGHUP")
        process.send_signal(signal.SIGHUP)
        self.assertEqual(process.stdout.readline(), "SIGHUP\n")
        process.send_signal(signal.SIGHUP)
        self.assertEqual(process.wait(60), 128 + signal.SIGHUP)
