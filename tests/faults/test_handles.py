"""Attaching, resuming, forking and null arguments, on the real kernel."""

import support
from linux import common

tearDownModule = common.remove_programs

BAD_ARGUMENT = -13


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

    def test_row_13_commands_stop_and_resume(self):
        one, stopped, resumed = numbers("resume")
        self.assertEqual(stopped, one)
        self.assertAlmostEqual(resumed, 2 * one, delta=one / 3)

    def test_row_13_sampled_commands_stop_for_good(self):
        before, after, is_refused = numbers("stop")
        self.assertEqual((before > 0, after, is_refused), (True, before, 1))

    def test_row_20_a_sampler_in_a_forked_child(self):
        """kernel/events/core.c: perf_mmap sets VM_DONTCOPY."""
        self.assertEqual(numbers("fork"), [0, 0, 1])

    def test_row_28_null_arguments(self):
        self.assertEqual(numbers("nulls"), [BAD_ARGUMENT] * 17)
