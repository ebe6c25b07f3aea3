"""evprof against perf"""

import os
import pathlib
import re
import statistics
import subprocess

import measure
import support
from linux import common

EVPROF = support.BUILD / "evprof"
PERF_RECORD = ["perf", "record", "-B", "-N", "--no-bpf-event"]
RUNS = 5


def recorder_cost(command: measure.Command, data: pathlib.Path) -> tuple[float, int, int]:
    """The recorder's own CPU time in ms, the records lost to full rings, and all that the kernel calls lost."""
    with subprocess.Popen([str(word) for word in command], stderr=subprocess.DEVNULL) as recorder:
        os.waitid(os.P_PID, recorder.pid, os.WEXITED | os.WNOWAIT)
        nanoseconds = int(pathlib.Path(f"/proc/{recorder.pid}/schedstat").read_text().split()[0])
    if recorder.returncode:
        raise RuntimeError(f"{command} failed")
    overflows = support.run("perf", "script", "--show-lost-events", "-F", "tid", "-i", data).stdout
    report = support.run("perf", "report", "--stdio", "-D", "-i", data).stdout
    return (nanoseconds / 1e6, sum(map(int, re.findall(r"LOST lost (\d+)", overflows))),
            sum(map(int, re.findall(r"lost samples :(\d+)", report))))


def run(scratch: pathlib.Path) -> None:
    if not common.system_call_works():
        measure.row("evprof", "not measured: perf_event_open is forbidden here")
        return
    data = scratch / "perf.data"

    ours, theirs = measure.milliseconds([EVPROF, "stat", "--", "true"], ["perf", "stat", "--", "true"], runs=101)
    measure.faster("`stat -- true`, with the default events", ours, "perf stat", theirs, "ms", 4)
    ours, theirs = measure.milliseconds(*([tool, "stat", "-e", "cpu-clock", "--", "true"] for tool in (EVPROF, "perf")), runs=101)
    measure.faster("the same, with one event", ours, "perf stat", theirs, "ms")
    ours, theirs = measure.milliseconds([EVPROF, "record", "-o", data, "--", "true"],
                                        [*PERF_RECORD, "-o", scratch / "peer.data", "--", "true"])
    measure.faster("`record -- true`", ours, "perf record -B -N --no-bpf-event", theirs, "ms", 10)

    work = ["-e", "cpu-clock", "-F", 10000, "-g", "-o", data, "--", common.workload(), "split", 1000]
    rounds = [[recorder_cost([*tool, *work], data) for tool in ([EVPROF, "record"], PERF_RECORD)] for _ in range(RUNS)]
    common.remove_programs()
    ours, theirs = (list(zip(*runs)) for runs in zip(*rounds))
    measure.faster("the recorder's CPU time, at 10 kHz with call chains", statistics.median(ours[0]), "perf record",
                   statistics.median(theirs[0]), "ms", 2)
    measure.row(f"records lost to full rings in those {RUNS} runs", str(sum(ours[1])), f"perf record {sum(theirs[1])}",
                target="no more", met=sum(ours[1]) <= sum(theirs[1]))
    # Some kernels drop a few clock samples however large the ring, so this has no target.
    measure.row("records lost for any reason", str(sum(ours[2])), f"perf record {sum(theirs[2])}")
