"""Metrics: evaluating them, and what they add to Linux's x86 tables"""

import pathlib

import measure
import support

X86 = support.CORPUS / "linux-6.12/x86"


def evaluating(scratch: pathlib.Path) -> None:
    tables, program = scratch / "spr.c", scratch / "metrics"
    support.evcc(X86, "--cpu", "x86/sapphirerapids", "--no-descriptions", "-o", tables)
    support.run("gcc", "-O2", *support.INCLUDE, pathlib.Path(__file__).with_name("metrics.c"), tables,
                support.BUILD / "libevcc.a", "-o", program)
    count = support.run(program).stdout.split()[0]
    measure.at_most(f"Evaluating all {count} Sapphire Rapids metrics once",
                    measure.instructions([program], "evaluate_all") / 1e3, 100, "K instructions")
    measure.row("The same with their thresholds",
                f"{measure.instructions([program, 'with-thresholds'], 'evaluate_all') / 1e3:.1f} K instructions")


def compiling(scratch: pathlib.Path) -> None:
    sizes = []
    for options in [], ["--no-metrics"]:
        support.evcc(X86, "--no-descriptions", *options, "-o", scratch / "x86.c")
        sizes.append(measure.object_bytes(scratch / "x86.c"))
    measure.at_most("What metrics add to the x86 object, with --no-descriptions", (sizes[0] - sizes[1]) / 1e3, 300, "kB")
    command = [support.EVCC, X86, "-o", "-"]
    both, bare = measure.milliseconds(command, [*command, "--no-metrics"])
    measure.row("What they add to its compile", f"{both - bare:.1f} ms of {both:.0f}")


def run(scratch: pathlib.Path) -> None:
    evaluating(scratch)
    compiling(scratch)
