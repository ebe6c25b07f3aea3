"""From main to the first encoding, in a static program"""

import os
import pathlib
import statistics

import corpora
import measure
import support

RUNS = 201
# The inputs linked in, a CPU, libpfm4's name for it, and an event. The last is detected, and takes its default.
CASES = ((corpora.ALL[:1], "i386/silvermont", "slm", "page_walks.d_side_walks"),
         (corpora.ALL[:1], "i386/skylake", "skl", "idq.mite_uops"),
         (corpora.ALL, "x86/cascadelakex", "clx", "IDQ.MITE_UOPS"), (corpora.ALL, "", "", ""))


def system_calls(command: list[object]) -> int:
    """How many come between the two calls of getrusage."""
    calls = [line for line in support.run("strace", *command).stderr.splitlines() if "clock_gettime" not in line]
    first, second = (index for index, line in enumerate(calls) if line.startswith("getrusage"))
    return second - first - 1


def run(scratch: pathlib.Path) -> None:
    build = ["gcc", "-O2", "-static", "-Wl,--wrap=malloc", support.TOP / "tests/bench/startup.c"]
    support.run(*build, "-DPEER", "-lpfm", "-o", scratch / "peer")
    for inputs, cpu, pmu, event in CASES:
        support.run(*build, *support.INCLUDE, corpora.object_of(inputs, scratch), support.BUILD / "libevcc.a",
                    "-o", scratch / "ours")
        command = [scratch / "ours", cpu, event]
        environment = {**os.environ, **({"LIBPFM_FORCE_PMU": pmu} if pmu else {})}
        if support.run(*command, status=None).returncode:
            measure.row(f"{cpu or 'detected'}", "no table for this machine")
            continue
        # libpfm4 may not know this machine; then its time to find that out is what counts.
        runs = [[[int(word) for word in support.run(*each, env=environment, status=None).stdout.split()]
                 for each in (command, [scratch / "peer", cpu, event or "INSTRUCTION_RETIRED"])] for _ in range(RUNS)]
        ours, peer = ([statistics.median(run[side][figure] for run in runs) for figure in range(3)] for side in (0, 1))
        title = f"{cpu or 'CPU detected'}, {'every corpus' if len(inputs) > 1 else inputs[0].name} linked in"
        measure.faster(title, ours[0] / 1000, "libpfm4", peer[0] / 1000, "µs", 8 if cpu else 20)
        if cpu:
            calls = system_calls(command)
            measure.row(f"{title}: page faults, mallocs, system calls", f"{ours[1]}, {ours[2]}, {calls}",
                        f"libpfm4 {peer[1]}, {peer[2]}", target="at most 6, 0, 0",
                        met=ours[1] <= 6 and not ours[2] and not calls)
