"""The manual's example of evcc_attr, on the real kernel and beside libpfm4."""

import re

import support
from linux import common
from spellings import oracle


@common.needs_linux
class Example(support.Test):
    def setUp(self):
        super().setUp()
        support.evcc(support.EVENTS, "--cpu", "*/generic", "-o", self.dir / "tables.c")

    @common.needs_events
    def test_it_opens_libpfm4s_event_and_counts(self):
        program = self.link(support.TOP / "docs/examples/attr.c", self.dir / "tables.c", *support.STRICT)
        spec = "perf::PERF_COUNT_SW_TASK_CLOCK:u"
        kind, config, *_ = oracle.ask(None, [spec])[spec].attr
        event, count = support.run(program, spec).stdout.splitlines()
        self.assertEqual(event, f"type {kind}, config {config:#x}")
        # A million rounds of the loop take more than 10 microseconds on any machine.
        self.assertGreater(int(count.split()[0]), 10000)
        self.assertIn("unknown event", support.run(program, "NOTHING", status=1).stderr)

    def test_the_page_before_and_after(self):
        """Its two fragments give the same bytes, with :H for libpfm4's exclude_guest. The event is one that any machine has."""
        fragments = re.findall(r"^```c\n(.*?)^```", (support.TOP / "docs/libpfm4.md").read_text(), re.M | re.S)
        attrs = []
        for headers, fragment in zip((["perfmon/pfmlib_perf_event.h"], ["evcc/linux.h", "linux/perf_event.h"]), fragments,
                                     strict=True):
            fragment = fragment.replace(':u"', ':u:H"').replace("INST_RETIRED:ANY_P", "PERF_COUNT_HW_INSTRUCTIONS")
            (self.dir / "main.c").write_text(
                "".join(f"#include <{header}>\n" for header in [*headers, "err.h", "stdio.h"]) +
                f"int main(void) {{\n{fragment}\n"
                'for (size_t i = 8; i < PERF_ATTR_SIZE_VER1; i++) printf("%02x", ((unsigned char *)&attr)[i]);\n'
                'printf(" %u", attr.type); }\n')
            attrs.append(support.run(self.link(self.dir / "main.c", self.dir / "tables.c", "-lpfm"), status=None))
        if "kind of core" in attrs[1].stderr:
            self.skipTest("this machine is a hybrid")
        self.assertEqual([(done.returncode, done.stderr) for done in attrs], [(0, "")] * 2)
        self.assertEqual(attrs[0].stdout, attrs[1].stdout)
