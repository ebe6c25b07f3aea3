"""What evcc says about an option that it cannot take."""
import subprocess
import unittest

from support import EVCC


class WrongOptions(unittest.TestCase):
    def test_each_is_named_and_escaped(self):
        for option, words in (("--d\x1b[31mx", b"unknown or ambiguous option '--d"), ("-\x1b", b"unknown option '-"),
                              ("--help=\x1b[31m", b"takes no argument"), ("--cpu", b"'--cpu' requires an argument")):
            done = subprocess.run([EVCC, "list", option], capture_output=True, check=False)
            self.assertEqual(done.returncode, 2)
            self.assertIn(words, done.stderr)
            self.assertNotIn(b"\x1b", done.stderr)

    def test_missing_arguments_are_named(self):
        for arguments, words in (([], "(INPUT)"), (["check"], "(INPUT)"), (["list", "--cpu", "skylake"], "(INPUT)"),
                                 (["encode", "cycles"], "(INPUT), then an event"), (["decode", "0xc0"], "(INPUT), then a config"),
                                 (["metric", "ipc"], "(INPUT), then a metric"), (["diff", "old"], "(OLD and NEW)")):
            done = subprocess.run([EVCC, *arguments], capture_output=True, check=False, text=True)
            self.assertEqual(done.returncode, 2)
            self.assertIn(words, done.stderr.splitlines()[0])
