"""perf reads `--format perf` as the attributes that `--format json` gives."""

import os
import re
import shutil
import unittest

from support import EVENTS, ZERO_MASK, Test, evcc, evcc_json, event, run

PMUS = {"cpu": 4, "ibs_op": 11, "ibs_fetch": 10}
LABELS = {"type": "type", "config": "config", "config1": "{ bp_addr, config1 }", "precise": "precise_ip",
          "period": "{ sample_period, sample_freq }", "exclude_kernel": "exclude_kernel", "exclude_user": "exclude_user"}


@unittest.skipUnless(shutil.which("perf"), "perf is not installed")
class PerfFormat(Test):
    def attributes(self, text, pmus):
        """What perf makes of an event: it prints the attributes before it tries to open them."""
        files = {f"bus/event_source/devices/{name}/{path}": contents for name, number in pmus.items()
                 for path, contents in (("type", f"{number}\n"), ("format/event", "config:0-7\n"))}
        done = run("perf", "record", "-vv", "-N", "-B", "-o", self.dir / "data", "-e", text, "true", status=None,
                   env={**os.environ, "SYSFS_PATH": str(self.tree(files, "-".join(pmus)))})
        self.assertIn("perf_event_attr:", done.stderr, text)
        block = done.stderr.split("perf_event_attr:")[1].split("-----")[0]
        return {label: int(value, 0) for label, value in re.findall(r"^  (\S.*?) +(\d\w*)", block, re.M)}

    def check(self, arguments, specs, pmus=PMUS):
        texts = evcc("encode", *arguments, "--format", "perf", *specs).stdout.splitlines()
        for text, row in zip(texts, evcc_json("encode", *arguments, *specs), strict=True):
            found = self.attributes(text, pmus)
            row["type"] = pmus[row["pmu"]] if "pmu" in row else row["type"]
            row["period"] = row["period"] if "period=" in row["spec"] else found[LABELS["period"]]
            self.assertEqual({key: found.get(label, 0) for key, label in LABELS.items()},
                             {key: int(row[key], 16) if key.startswith("config") else row[key] for key in LABELS}, text)
        return texts

    def test_raw_events(self):
        texts = self.check([EVENTS, "--cpu", "i386/silvermont"],
                           ["r1c2", "r1c2:upp", "r1b7:config1=0x10001", "r1b7:config1=1:period=70000:k", "r3c:period=9"])
        self.assertEqual(texts[:2], ["r1c2", "r1c2:upp"])

    def test_a_pmu_with_another_name(self):
        self.check([EVENTS, "--cpu", "arm/armv8-ca53"], ["CPU_CYCLES:period=700000:u", "CPU_CYCLES:config1=1"],
                   {"armv8_cortex_a53": 8})

    def test_ibs(self):
        self.check([EVENTS, "--cpu", "x86-64/family12h"], ["IBS_OP_ALL:period=80000", "IBS_FETCH_ALL:rand"])

    def test_the_kernels_events_keep_their_names(self):
        names = [row["name"] for row in evcc_json("list", EVENTS, "--cpu", "linux/generic")]
        texts = evcc("encode", EVENTS, "--cpu", "linux/generic", "--format", "perf", *names).stdout.split()
        self.assertEqual({name for name, text in zip(names, texts) if name != text},
                         {"cpu-cycles", "branch-instructions", "idle-cycles-frontend", "idle-cycles-backend", "faults",
                          "cs", "migrations"})
        self.check([EVENTS, "--cpu", "linux/generic"],
                   ["cycles:u", "faults:period=500:u", "LLC-store-misses:period=7000", "idle-cycles-backend", "cs:k"])

    def test_s390_and_a_kernel_event_with_no_name(self):
        for scheme, code, text in ("s390", 1, "instructions:u"), ("kernel", 0x1000020, "1:0x20:u"):
            tree = self.tree({"a/b/cpu": f"scheme: {scheme}\n", "a/b/events": event("E", code),
                              "a/b/unit_masks": ZERO_MASK})
            self.assertEqual(self.check([tree, "--counting"], ["E:u"]), [text])
