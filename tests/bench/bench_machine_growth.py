"""Growth of every command, with ten times the uncore events, metrics and CPUs"""

import json
import pathlib

import generated
import measure
import support
from machine import simulated

SIZES = 300, 3000
MACHINE = "sapphirerapids"
CHOSEN = ["--cpu", "x86/lake"]


def core(number: int) -> str:
    return f"EVENT_{number // 200}.KIND_{number % 200}"


def box(number: int) -> str:
    return f"UNC_M_EVENT_{number // 200}.KIND_{number % 200}"


def machine(size: int, salt: int) -> generated.Files:
    """One CPU with `size` each of core events, uncore events and metrics, among a tenth as many small CPUs."""
    files = generated.vendor(size, salt)
    files["x86/mapfile.csv"] = files["x86/mapfile.csv"].replace("6-5E", "6-8F") + "".join(
        f"GenuineIntel-{20 + i // 200}-{i % 200:X},v1,small{i},core\n" for i in range(size // 10))
    files["x86/lake/uncore.json"] = json.dumps([
        {"EventName": box(i), "Unit": "iMC", "EventCode": hex(2 + i // 200), "UMask": hex(1 + salt + i % 200),
         "PerPkg": "1", "BriefDescription": f"What box event {i} counts"} for i in range(size)])
    files["x86/lake/metrics.json"] = json.dumps([
        {"MetricName": f"ratio_{i}", "MetricGroup": f"All;Group{i // 20}", "MetricThreshold": f"ratio_{i} > 0.5",
         "MetricExpr": (f"{box(i)} / {box(i // 2)}" if i % 4 == 3 else f"({core(i)} + {core(i * 7 % size)}) / {core(i % 5)}")
                       + (f" + ratio_{i // 2}" if i % 8 == 2 else "") + " + 1" * salt,
         "BriefDescription": f"What metric {i} shows"} for i in range(size)])
    for i in range(size // 10):
        files[f"x86/small{i}/events.json"] = generated.vendor(10)["x86/lake/events.json"]
    return files


def compiler_commands(size: int, old: pathlib.Path, new: pathlib.Path) -> dict[str, list[object]]:
    names = [name(i) for name in (core, box) for i in range(size)]
    counts = old.with_suffix(".csv")
    counts.write_text("".join(f"{1000 + i},,{name},1000,100.00,,\n" for i, name in enumerate(names)))
    return {"compile": [old, "-o", "-"], "--standalone": [old, "--standalone", "-o", old.with_suffix(".c")],
            "--constants": [old, *CHOSEN, "--constants", "-o", "-"], "--metric": [old, "--metric", "Group*", "-o", "-"],
            "check": ["check", old], "check --base": ["check", new, "--base", old],
            "check --against": ["check", new, "--against", old, "--format", "sarif"],
            **{f"diff as {form}": ["diff", old, new, "--format", form] for form in ("text", "json", "markdown")},
            "list of CPUs": ["list", old], "list": ["list", old, *CHOSEN], "list --metrics": ["list", old, *CHOSEN, "--metrics"],
            "list WORDS": ["list", old, *CHOSEN, "what", "counts"], "list --cpuid": ["list", old, "--cpuid", "GenuineIntel-6-8F-8"],
            "encode": ["encode", old, *CHOSEN, *names], "decode": ["decode", old, *CHOSEN, "0x101"],
            "metric": ["metric", old, *CHOSEN, "All"], "metric --counts": ["metric", old, *CHOSEN, "--counts", counts, "All"]}


def profiler_commands(size: int) -> dict[str, list[object]]:
    """A tenth of the names are asked for, since a process may have only so many descriptors."""
    events = ",".join(name(i) for name in (core, box) for i in range(size // 20))
    groups = ",".join(f"Group{i}" for i in range(size // 150))
    return {"list": ["list"], "list --metrics": ["list", "--metrics"], "list WORD": ["list", "kind"],
            "stat -e": ["stat", "-C", "0", "-e", events, "true"], "stat -M": ["stat", "-C", "0", "-M", groups, "true"],
            "record -e": ["record", "--dry-run", "-e", ",".join(core(i) for i in range(size // 20))]}


def run(scratch: pathlib.Path) -> None:
    trees = [[generated.write(scratch / f"tree-{size}-{salt}", machine(size, salt)) for salt in (0, 1)] for size in SIZES]
    small, large = (compiler_commands(size, *pair) for size, pair in zip(SIZES, trees))
    for work in small:
        # A refusal would be quick, and would prove nothing.
        support.evcc(*large[work], status=int(work.startswith("diff")))
        measure.growth_of_commands(f"evcc {work}", [[support.EVCC, *words[work]] for words in (small, large)])

    for work in profiler_commands(SIZES[0]):
        runs = [(profiler_commands(size)[work], pair[0]) for size, pair in zip(SIZES, trees)]
        measure.growth(f"evprof {work}", *(simulated.instructions(MACHINE, *words, inputs=(tree,)) / 1e6 for words, tree in runs),
                       "M instructions")
        measure.growth(f"evprof {work}", *(measure.megabytes([simulated.evprof(tree), *words], env=simulated.environment(MACHINE))
                                           for words, tree in runs), "MB")
    simulated.remove_programs()
