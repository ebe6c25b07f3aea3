"""Reading counters, against the bare system calls"""

import pathlib

import measure
import support
from linux import common


def run(scratch: pathlib.Path) -> None:
    if not common.system_call_works():
        measure.row("reading", "not measured: perf_event_open is forbidden here")
        return
    support.run(*support.CC, "-O2", "-D_GNU_SOURCE", *support.INCLUDE, pathlib.Path(__file__).with_name("reading.c"),
                support.BUILD / "libevcc.a", "-o", scratch / "reading")
    read, bare_read, switch, bare_switch = map(float, support.run(scratch / "reading").stdout.split())
    for work, ours, peer, bare in (("`evcc_counters_read_all`, six software events", read, "one read", bare_read),
                                   ("stop and start", switch, "two ioctls", bare_switch)):
        measure.row(work, f"{ours:.0f} ns", f"{peer} {bare:.0f} ns", f"{ours / bare:.2f}x", "at most 1.2x", ours <= 1.2 * bare)
