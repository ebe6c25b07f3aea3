"""evcc_attr after its first call, on made-up machines"""

import os
import pathlib
import random

import measure
import support
from porting import asking

LINUX = support.CORPUS / "linux-6.12"

# Each table's machine and id, and libpfm4's name for it. The simulator has no Silvermont; a Skylake's PMU has its fields.
CPUS = {"x86/silvermont": ("skylake", "GenuineIntel-6-37-3", "slm"),
        "x86/cascadelakex": ("cascadelakex", "GenuineIntel-6-55-7", "clx")}

# Ways to write the event NAME.MASK, and the target for a spec that is new.
SPELLINGS = {"NAME.MASK": 10, "NAME:MASK:u": 10, "PREFIX::NAME:MASK": 10, "NAME:MASK:c=1:i": None}

KERNELS = [f"PERF_COUNT_{name}{mode}" for mode in ("", ":u", ":k") for name in (
    "HW_CPU_CYCLES", "HW_INSTRUCTIONS", "HW_CACHE_MISSES", "HW_BRANCH_MISSES", "SW_TASK_CLOCK", "SW_PAGE_FAULTS")]


def race(program: pathlib.Path, title: str, specs: list[str], variables: dict[str, str], target: int | None) -> None:
    common = support.run(program, "agreed", input="\n".join(specs), env=variables).stdout.split()
    random.Random(1).shuffle(common)
    for work, ours, theirs in map(str.split, support.run(program, input="\n".join(common), env=variables).stdout.splitlines()):
        measure.faster(f"{title}, {len(common)} specs, {work}", float(ours), "libpfm4", float(theirs), "ns",
                       target if work == "new" else 10)


def run(scratch: pathlib.Path) -> None:
    program = scratch / "attr"
    support.evcc(LINUX, *(word for cpu in CPUS for word in ("--cpu", cpu)), "--no-descriptions", "-o", scratch / "tables.c")
    support.run("gcc", "-O2", support.TOP / "tests/bench/attr.c", *asking.MADE_UP, scratch / "tables.c",
                support.BUILD / "libevcc.a", "-l:libpfm.a", "-o", program)
    for cpu, (machine, cpuid, prefix) in CPUS.items():
        variables = {**asking.environment(machine), "PERF_CPUID": cpuid, "LIBPFM_FORCE_PMU": prefix}
        names = [row["name"] for row in support.evcc_json("list", LINUX, "--cpu", cpu) if "terms" not in row]
        masked = [name.split(".", 1) for name in names if "." in name]
        for spelling, target in SPELLINGS.items():
            form = spelling.replace("PREFIX", prefix).replace("NAME", "{0}").replace("MASK", "{1}")
            race(program, f"{cpu} ({len(names)} names): {spelling}", [form.format(*name) for name in masked], variables, target)
    race(program, "the kernel's events, on this machine", KERNELS, dict(os.environ), None)
