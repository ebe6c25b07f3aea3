"""./configure --events=linux, with small archives in place of Debian's."""

import json
import re
import shlex

from packaging.builds import run_in
from support import EVENTS, TOP, Test, evcc, run

ARCH = "tools/perf/pmu-events/arch"
MAP = "Family-model,Version,Filename,EventType\nAuthenticAMD-26-[[:xdigit:]]+,v1,zen,core\n"


class LinuxEvents(Test):
    def archive(self, version, files):
        name = f"linux-source-{version}"
        self.tree(files, name)
        (self.dir / "s rc").mkdir(exist_ok=True)
        run("tar", "-cJf", self.dir / f"s rc/{name}.tar.xz", "-C", self.dir, name)

    def configure(self, *options, target="x86_64-linux-gnu", status=0):
        compiler = self.tree({"cc": f'#!/bin/sh\n[ "$1" != -dumpmachine ] || exec echo {target}\nexec gcc "$@"\n'}) / "cc"
        compiler.chmod(0o755)
        return run_in(self.dir / "out", TOP / "configure", "--events=linux", f"--linux-source={self.dir}/s rc", *options,
                      CC=str(compiler), status=status)

    def inputs(self):
        command = run_in(self.dir / "out", "ninja", "-t", "commands", "-s", "build/system/tables.c").stdout
        return shlex.split(re.match(r"build/evcc (.*) --name", command)[1])

    def test_the_newest_archive_gives_this_architecture_alone(self):
        for version in "6.1", "6.9", "6.12":
            self.archive(version, {
                f"{ARCH}/x86/mapfile.csv": MAP, f"{ARCH}/arm64/mapfile.csv": "", "arch/x86/Makefile": "",
                f"{ARCH}/common/common/metrics.json": "[]",
                f"{ARCH}/x86/zen/a.json": json.dumps([{"EventName": f"from_{version.replace('.', '_')}", "EventCode": "1"}])})
        self.configure()
        run_in(self.dir / "out", "make", "build/linux-events.stamp")
        build = self.dir / "out/build"
        self.assertEqual(sorted(str(path.relative_to(build)) for path in build.glob("linux*/**/*") if path.is_file()),
                         [f"linux-events/{name}" for name in ("common/common/metrics.json", "x86/mapfile.csv", "x86/zen/a.json")])
        self.assertEqual(self.inputs(), [str(EVENTS), "build/linux-events"])
        self.assertIn("from_6_12", evcc("list", build / "linux-events", "--cpu", "x86/zen").stdout)
        self.assertNotIn("linux-events", run_in(self.dir / "out", "ninja", "-t", "commands", "demo").stdout)

        self.configure(target="riscv64-linux-gnu")
        self.assertIn(f"has no {ARCH}/riscv", run_in(self.dir / "out", "make", "build/linux-events.stamp", status=2).stdout)

    def test_with_other_inputs_and_where_linux_has_none(self):
        self.archive("6.12", {"Makefile": ""})
        mine = self.tree({"a.json": "[]"}, "my $events")
        self.configure(f"--events={mine}", f"--events={EVENTS}", "--events=linux")
        self.assertEqual(self.inputs(), ["build/linux-events", str(mine), str(EVENTS)])
        self.assertIn("no events for mips", self.configure(target="mips-linux-gnu").stdout)
        self.assertEqual(self.inputs(), [str(EVENTS)])

    def test_a_missing_archive_is_named(self):
        self.assertRegex(self.configure(status=2).stderr, "no archive .*/s rc: .*--install-deps")
        self.assertFalse((self.dir / "out/config.ninja").exists())
