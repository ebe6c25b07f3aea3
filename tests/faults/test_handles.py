"""Attaching, resuming, forking and null arguments, on the real kernel."""

import support
from linux import common

tearDownModule = common.remove_programs

BAD_ARGUMENT, SYSTEM = -13, -15


def numbers(scenario):
    return [int(word) for word in support.run(common.driver("../faults/handles", wrap="calloc"), scenario).stdout.split()]


@common.needs_events
class Handles(support.Test):
    def test_row_12_every_thread_once(self):
        for scenario in ["attach-forced"] + ["attach"] * 20:
            counted, made = numbers(scenario)
            self.assertGreaterEqual(counted, made, scenario)
            # A thread's own few faults come on top; under a sanitizer, many.
            self.assertTrue(counted < made * 1.25 or support.SANITIZED, counted)

    def test_row_13_commands_do_not_pretend_to_resume(self):
        self.assertEqual(numbers("resume"), [0, 0, SYSTEM, 1])

    def test_row_20_a_sampler_in_a_forked_child(self):
        """kernel/events/core.c: perf_mmap sets VM_DONTCOPY."""
        self.assertEqual(numbers("fork"), [0, 0, 1])

    def test_row_28_null_arguments(self):
        self.assertEqual(numbers("nulls"), [BAD_ARGUMENT] * 16)
