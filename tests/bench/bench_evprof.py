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


def recorder_cost(command: measure.Command, data: pathlib.Path) -> tuple[float, int]:
    """The CPU time in ms of the recorder without its command, and the records that it lost."""
    with subprocess.Popen([str(word) for word in command], stderr=subprocess.DEVNULL) as recorder:
        os.waitid(os.P_PID, recorder.pid, os.WEXITED | os.WNOWAIT)
        nanoseconds = int(pathlib.Path(f"/proc/{recorder.pid}/schedstat").read_text().split()[0])
    if recorder.returncode:
        raise RuntimeError(f"{command} failed")
    losses = support.run("perf", "script", "--show-lost-events", "-F", "tid", "-i", data).stdout
    return nanoseconds / 1e6, sum(map(int, re.findall(r"LOST lost (\d+)", losses)))


def run(scratch: pathlib.Path) -> None:
    if not common.system_call_works():
        measure.row("evprof", "not measured: perf_event_open is forbidden here")
        return
    data = scratch / "perf.data"

    ours, same, default = measure.milliseconds([EVPROF, "stat", "--", "true"], ["perf", "stat", "-e", "cpu-clock", "--", "true"],
                                               ["perf", "stat", "--", "true"], runs=41)
    measure.faster("`stat -- true`", ours, "perf stat", default, "ms", 5)
    measure.faster("the same, with perf on one event too", ours, "perf stat", same, "ms")
    ours, theirs = measure.milliseconds([EVPROF, "record", "-o", data, "--", "true"],
                                        [*PERF_RECORD, "-o", scratch / "peer.data", "--", "true"])
    measure.faster("`record -- true`", ours, "perf record -B -N --no-bpf-event", theirs, "ms", 10)

    work = ["-e", "cpu-clock", "-F", 10000, "-g", "-o", data, "--", common.workload(), "split", 2000]
    rounds = [[recorder_cost([*tool, *work], data) for tool in ([EVPROF, "record"], PERF_RECORD)] for _ in range(RUNS)]
    common.remove_programs()
    ours, theirs = (statistics.median(time for time, _ in runs) for runs in zip(*rounds))
    measure.faster("the recorder's CPU time, at 10 kHz with call chains", ours, "perf record", theirs, "ms", 2)
    lost, peer_lost = (sum(count for _, count in runs) for runs in zip(*rounds))
    measure.row(f"records lost in those {RUNS} runs", str(lost), f"perf record {peer_lost}", target="no more", met=lost <= peer_lost)
