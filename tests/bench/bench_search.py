"""Searching one CPU, with both tools"""

import pathlib

import corpora
import measure
import support
from machine import simulated

TREE = support.CORPUS / "linux-2026-02"
WORD = "mispredict"
LIMIT_MS = 10

# Today's servers, and the two whose files are the largest.
SERVERS = ["sapphirerapids", "graniterapids", "amdzen5", "icelakex", "cascadelakex"]


def run(scratch: pathlib.Path) -> None:
    objects = support.BUILD / "objects"
    tables = corpora.object_of([TREE], scratch)
    support.run(*support.CC, objects / "evprof.a", objects / "common.a", tables, support.BUILD / "libevcc.a",
                "-o", scratch / "evprof")
    machine = simulated.environment("sapphirerapids")
    # The time includes that of env(1).
    evprof = ["env", *(f"{name}={machine[name]}" for name in ("SYSFS_PATH", "PROCFS_PATH", "PERF_CPUID")), scratch / "evprof"]
    evcc = [support.EVCC, "list", TREE]
    commands = {f"`evprof list {WORD}` on a made-up Sapphire Rapids": [*evprof, "list", WORD],
                f"`evprof list --cpu cascadelakex {WORD}`": [scratch / "evprof", "list", "--cpu", "cascadelakex", WORD],
                **{f"`evcc list --cpu x86/{cpu} {WORD}`": [*evcc, "--cpu", f"x86/{cpu}", WORD] for cpu in SERVERS},
                "Sapphire Rapids by its short name": [*evcc, "--cpu", "sapphirerapids", WORD],
                "Sapphire Rapids by `--cpuid`": [*evcc, "--cpuid", machine["PERF_CPUID"], WORD]}
    for command in commands.values():
        support.run(*command)
    for work, time in zip(commands, measure.milliseconds(*commands.values())):
        measure.at_most(work, time, LIMIT_MS, "ms")
