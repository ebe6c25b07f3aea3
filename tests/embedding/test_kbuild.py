"""--standalone in a Linux module, with each set of headers that is installed. `make test-kbuild` installs one."""

import pathlib
import shutil
import unittest

from packaging.builds import run_in
from support import EVENTS, TOP, Test, evcc, run

HEADERS = sorted(path.parent for path in pathlib.Path("/usr/src").glob("linux-headers-*/Module.symvers"))


@unittest.skipUnless(HEADERS, "Linux's headers are not installed")
class Kbuild(Test):
    def test_the_example_builds_without_a_warning(self):
        """With an uncore event, a metric and the dialects, so that every part of the core is there."""
        more = self.tree({"x86/lake/a.json": '[{"EventName": "UNC_A", "Unit": "CHA", "EventCode": "1"},'
                          '{"MetricName": "m", "MetricExpr": "1"}]'})
        for headers in HEADERS:
            module = shutil.copytree(TOP / "docs/examples/module", self.dir / headers.name)
            evcc(EVENTS, more, "--no-descriptions", "--standalone", "-o", module / "pmu.c")
            done = run_in(module, "make", "-s", "-j2", "-C", headers, f"M={module}", "W=1", "KCFLAGS=-DEVCC_DIALECTS=1 -g0",
                          "CONFIG_DEBUG_INFO_BTF_MODULES=")  # which would need pahole
            self.assertNotRegex(done.stdout + done.stderr, "(?i)warning")
            symbols = run("nm", module / "event_demo.ko").stdout
            for name in "evcc_encode", "evcc_uncore_find", "evcc_list_next", "init_module":
                self.assertIn(f" T {name}\n", symbols)
