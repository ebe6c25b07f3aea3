"""What --exclude-cpu leaves out, and what the machines of those CPUs get."""

import re

from faults.inputs import HEADER, events, hybrid, linux, perfmon
from support import ZERO_MASK, Test, evcc, event, run

ROWS = [("GenuineIntel-6-C5", "mixed"), ("GenuineIntel-6-5E", "bad"), ("GenuineIntel-6-[[:xdigit:]]+", "rest")]
TREE = linux(ROWS, mixed=hybrid(cpu_atom="0x1", cpu_core="0x2", cpu_lowpower="0x3"), bad="[{", rest=events())

# Prints the CPUs of a machine: arguments are its model, and the core type and native model of CPUID leaf 0x1a.
ASK = r"""
#include <evcc.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
	struct evcc_id id = {EVCC_ID_X86, "GenuineIntel", {6, strtoul(argv[1], NULL, 0)}};
	struct evcc_cpu cpus[4];
	size_t count;

	id.fields[EVCC_X86_CORE_TYPE] = strtoul(argv[2], NULL, 0);
	id.fields[EVCC_X86_NATIVE_MODEL] = strtoul(argv[argc - 1], NULL, 0);
	evcc_cpu_match(evcc_tables(), &id, cpus, 4, &count);
	for (size_t i = 0; i < count; i++)
		puts(cpus[i].name);
	return 0;
}
"""


class ExcludedCpus(Test):
    def checked(self, tree, *options):
        return int(re.search(r"in (\d+) CPU", evcc("check", tree, *options).stderr)[1])

    def machines(self, tree, *options):
        evcc(tree, *options, "-o", self.dir / "t.c")
        program = self.link(self.tree({"ask.c": ASK}, "source") / "ask.c", self.dir / "t.c")
        return lambda *machine: run(program, *machine).stdout.split()

    def test_row_31_exclusion_wins_and_takes_a_hybrid_or_one_kind(self):
        tree = self.tree(TREE)
        for options, count in (((), 4), (("--exclude-cpu", "X86/Mixed"), 1), (("--exclude-cpu", "*/cpu_atom"), 3),
                               (("--cpu", "x86/bad", "--cpu", "x86/rest"), 1),
                               (("--cpu", "x86/mixed", "--exclude-cpu", "x86/mixed/cpu_core"), 2),
                               (("--cpu", "x86/mixed/cpu_core", "--cpu", "x86/rest", "--exclude-cpu", "x86/mixed"), 1)):
            self.assertEqual(self.checked(tree, "--exclude-cpu", "x86/bad", *options), count, options)
        evcc("diff", tree, tree, "--exclude-cpu", "x86/bad")

    def test_row_31_excluded_cpu_is_not_read_in_any_format(self):
        rows = "GenuineIntel-6-1,V1,/A/a_core.json,core\nGenuineIntel-6-2,V1,/B/b_cove_core.json,hybridcore,0x40,1,Core\n"
        for number, (files, cpu) in enumerate((
                ({"i386/atom/events": event("E"), "i386/atom/unit_masks": ZERO_MASK, "i386/b/events": "\0"}, "i386/b"),
                ({"mapfile.csv": HEADER + rows, "A/a_core.json": perfmon(), "B/b_cove_core.json": "\0"}, "intel/b"),
                ({"a.json": "\0", "b.json": '{"events": []}'}, "arm/a"),
                (linux(ROWS[:1], mixed=hybrid(cpu_atom="0xZZ", cpu_core="0x2")), "x86/mixed/cpu_atom"))):
            self.assertEqual(self.checked(self.tree(files, f"t{number}"), "--exclude-cpu", cpu), 1, cpu)

    def test_row_31_exclusion_of_nothing_or_of_all_is_refused(self):
        tree = self.tree({**TREE, "x86/bad/a.json": events()})
        for command in (("check", tree), ("diff", tree, tree)):
            for glob, message in (("x86/nosuch", "--exclude-cpu 'x86/nosuch' matches no CPU"),
                                  ("x86/rest/cpu_atom", "matches no CPU"), ("*", "leaves no CPU")):
                self.assertIn(message, evcc(*command, "--exclude-cpu", glob, status=2).stderr)

    def test_row_31_kind_that_is_left_out_gets_no_other_table(self):
        """The core types are those of arch/x86/events/perf_event.h: 0x20 is an Atom, and 0x40 a big core."""
        ask = self.machines(self.tree(TREE), "--cpu", "x86/mixed/cpu_atom", "--cpu", "x86/rest")
        self.assertEqual([ask(0xc5, 0x20, 3), ask(0xc5, 0x20, 2), ask(0xc5, 0x40, 3), ask(0xc5, 0, 0)],
                         [["x86/mixed/cpu_atom"], [], [], ["x86/mixed/cpu_atom"]])

    def test_row_31_compiled_tables_keep_an_excluded_cpu_from_a_later_row(self):
        ask = self.machines(self.tree(TREE), "--exclude-cpu", "x86/bad", "--exclude-cpu", "*/cpu_core")
        self.assertEqual([ask(0x5e, 0, 0), ask(0xc5, 0x40, 3), ask(0x4e, 0, 0)], [[], [], ["x86/rest"]])
