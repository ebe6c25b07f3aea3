"""Embedding: the size of the core, and evhelp's start-up"""

import pathlib

import measure
import support

SMALL = ["gcc", "-std=c99", "-Os", *support.INCLUDE, "-I", support.TOP / "runtime"]


def sections(path: pathlib.Path) -> tuple[int, int, int]:
    """The bytes of code, of all that is loaded but unwind tables, and of those."""
    sizes = [line.split()[:2] for line in support.run("size", "-A", path).stdout.splitlines() if line.startswith(".")]

    def total(*prefixes: str) -> int:
        return sum(int(size) for name, size in sizes if name.startswith(prefixes))

    return total(".text"), total(".text", ".rodata", ".data", ".bss"), total(".eh_frame")


def core(scratch: pathlib.Path) -> None:
    support.run(*SMALL, "-r", *sorted((support.TOP / "runtime/core").rglob("*.c")), "-o", scratch / "core.o")
    code, loaded, unwind = sections(scratch / "core.o")
    measure.row("The core's code at -Os, every scheme", f"{code / 1024:.1f} KiB")
    measure.row("The same with its constants and unwind tables", f"{(loaded + unwind) / 1024:.1f} KiB")


def standalone(scratch: pathlib.Path) -> None:
    for title, tree in ("events/", support.EVENTS), ("oprofile-1.5", support.CORPUS / "oprofile-1.5"):
        support.evcc(tree, "--cpu", "i386/silvermont", "--no-descriptions", "--standalone", "-o", scratch / "pmu.c")
        support.run(*SMALL, "-ffreestanding", "-c", scratch / "pmu.c", "-o", scratch / "pmu.o")
        _, loaded, unwind = sections(scratch / "pmu.o")
        measure.at_most(f"Standalone Silvermont of {title} at -Os, all that is loaded", (loaded + unwind) / 1024, 26, "KiB")
        measure.row("The same without unwind tables, as a kernel builds", f"{loaded / 1024:.1f} KiB")


def evhelp(scratch: pathlib.Path) -> None:
    (scratch / "empty.c").write_text("int main(void) { return 0; }\n")
    support.run(*support.CC, scratch / "empty.c", "-o", scratch / "empty")
    command = [support.BUILD / "evhelp", "-c", "i386/silvermont", "-e", "CPU_CLK_UNHALTED:100000", "INST_RETIRED:100000"]
    support.run(*command)
    ours, empty = measure.milliseconds(command, [scratch / "empty"], runs=2001)
    measure.row("evhelp -e", f"{ours * 1000:.0f} us", f"an empty C program {empty * 1000:.0f} us",
                f"{ours / empty:.2f}x the time", "at most 1.15x", ours / empty <= 1.15)


def run(scratch: pathlib.Path) -> None:
    core(scratch)
    standalone(scratch)
    evhelp(scratch)
