"""The summary of `check`: how much was examined, and what was not."""

import json

from support import ZERO_MASK, Test, evcc, event

MAP = "Family-model,Version,Filename,EventType\nGenuineIntel-6-FE,v1,lake,core\nGenuineIntel-6-FD,v1,bay,core\n"
LINUX = {
    "x86/mapfile.csv": MAP,
    "x86/lake/cache.json": json.dumps([{"EventName": "A", "EventCode": "0x10"}, {"EventName": "B", "EventCode": "0x11"}]),
    "x86/bay/cache.json": json.dumps([{"EventName": "A", "EventCode": "0x10"},
                                      {"EventName": "UNC_M", "EventCode": "0x1", "Unit": "iMC"},
                                      {"MetricName": "twice", "MetricExpr": "2 * A"}]),
}


class Summary(Test):
    def check(self, files, *options):
        """The last line, and a dict from each kind that was not examined to its names."""
        lines = evcc("check", self.tree(files), *options, status=None).stderr.splitlines()
        return lines[-1], dict(line.split(": ")[2:] for line in lines if line.startswith("evcc: not examined: "))

    def test_counts(self):
        summary, left = self.check(LINUX)
        self.assertRegex(summary, "in 2 CPUs; examined 3 events, 1 uncore event, 1 metric and 3 files$")
        self.assertNotIn("files that were not read", left)

    def test_unread_files_and_directories_are_named(self):
        more = {"x86/lake/memory.jsn": "[]", "test/soc/cpu/a.json": "[]", "x86/README": "Text", "x86/old/a.txt": ""}
        self.assertEqual(self.check({**LINUX, **more})[1]["files that were not read"], "test/, x86/old/, x86/lake/memory.jsn")

    def test_chosen_cpus(self):
        summary, left = self.check({**LINUX, "x86/lake/memory.jsn": "[]"}, "--cpu", "x86/lake")
        self.assertIn("examined 2 events, 0 uncore events", summary)
        self.assertEqual(left, {"CPUs other than": "x86/lake", "files that were not read": "x86/lake/memory.jsn"})
        self.assertEqual(self.check(LINUX, "--exclude-cpu", "*/bay")[1]["CPUs that match"], "*/bay")

    def test_a_fatal_finding_hides_the_rest_of_its_file(self):
        self.assertRegex(self.check({**LINUX, "x86/bay/cache.json": "[{"})[0], "; a fatal finding may hide more in x86/bay$")

    def test_generic_events_are_counted(self):
        left = self.check({**LINUX, "common/common/software.json": '[{"EventName": "cpu-clock", "Unit": "software"}]'})[1]
        self.assertEqual(left["events that the kernel and perf define themselves"], "1")

    def test_a_cpu_with_no_known_encoding(self):
        summary, left = self.check({"tile/tile64/events": event("A"), "tile/tile64/unit_masks": ZERO_MASK})
        self.assertIn("examined 1 event, 0 uncore events, 0 metrics and 2 files", summary)
        self.assertEqual(left, {"the fields of CPUs with no known encoding": "tile/tile64"})
