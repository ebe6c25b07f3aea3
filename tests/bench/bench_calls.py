"""The other calls and commands, on small and large CPUs"""

import pathlib

import corpora
import measure
import support

# Each CPU's tree, an id that it matches, a spec and a config.
CPUS = {
    "i386/silvermont": ("oprofile-1.5", "GenuineIntel-6-37-3", "CPU_CLK_UNHALTED", "0x3c"),
    "x86/cascadelakex": ("linux-6.12", "GenuineIntel-6-55-7", "INST_RETIRED.ANY_P", "0x1b7"),
    "ppc64/power7": ("oprofile-1.5", "power7", "PM_RUN_CYC", "0x1e"),
}


def run(scratch: pathlib.Path) -> None:
    support.run("gcc", "-O2", *support.INCLUDE, support.TOP / "tests/bench/calls.c", corpora.object_of(corpora.ALL, scratch),
                support.BUILD / "libevcc.a", "-o", scratch / "calls")
    for cpu, (tree, cpuid, spec, config) in CPUS.items():
        for line in support.run(scratch / "calls", cpu, cpuid).stdout.splitlines():
            time, call = line.split(" ", 1)
            measure.row(f"{cpu}: {call}", f"{float(time):,.0f} ns")
        chosen = [support.CORPUS / tree, "--cpu", cpu]
        commands = {"list": ["list", *chosen], "list as JSON": ["list", *chosen, "--format", "json"],
                    "list by id": ["list", support.CORPUS / tree, "--cpuid", cpuid],
                    "encode": ["encode", *chosen, spec], "decode": ["decode", *chosen, config]}
        time_commands({f"{cpu}: evcc {work}": words for work, words in commands.items()})
    time_commands({"evcc explain": ["explain"], "evcc explain RULE": ["explain", "value-too-wide"]})


def time_commands(commands: dict[str, measure.Command]) -> None:
    for work, time in zip(commands, measure.milliseconds(*([support.EVCC, *words] for words in commands.values()))):
        measure.row(work, f"{time:.1f} ms")
