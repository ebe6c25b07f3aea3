"""evcc_attr and its caller: the attr's other fields and its size, several tables, and threads."""

import os

import support
from porting import asking
from linux import common

FORMAT = {"event": "config:0-7", "umask": "config:8-15", "cmask": "config:24-31", "offcore_rsp": "config1:0-63"}


@common.needs_linux
class Calls(support.Test):
    def test_promises(self):
        for name, code in ("evcc_tables", 0x10), ("other_tables", 0x20):
            tree = self.tree({"i386/silvermont/events": support.event("LOADS", code),
                              "i386/silvermont/unit_masks": support.ZERO_MASK}, name)
            support.evcc(tree, "--name", name, "-o", self.dir / f"{name}.c")
        machine = self.tree({**common.sysfs({"cpu": 4}), **{f"sys/bus/event_source/devices/cpu/format/{name}": bits
                                                           for name, bits in FORMAT.items()}})
        program = self.link(asking.HERE / "calls.c", *asking.MADE_UP, *self.dir.glob("*.c"), "-O0", "-pthread")
        for check in "fields", "sizes", "tables", "threads", "files":
            with self.subTest(check):
                support.run(program, check,
                            env={**os.environ, "SYSFS_PATH": str(machine / "sys"), "PERF_CPUID": "GenuineIntel-6-37-3"})
