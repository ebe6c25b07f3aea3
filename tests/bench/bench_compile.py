"""Compiling OProfile 1.5's tree"""

import pathlib

import measure
import support

# OProfile is not packaged. This is what its libop takes, under callgrind, only to load the same tree.
LIBOP_INSTRUCTIONS = 202e6


def run(scratch: pathlib.Path) -> None:
    output = scratch / "tables.c"
    command = [support.EVCC, support.CORPUS / "oprofile-1.5", "-o", output]
    count = measure.instructions(command)
    measure.row("instructions", f"{count / 1e6:.1f} M", f"libop {LIBOP_INSTRUCTIONS / 1e6:.0f} M (recorded), to load only",
                f"{LIBOP_INSTRUCTIONS / count:.2f}x fewer", "at most 100 M", count <= 100e6)
    output.unlink()
    measure.at_most("peak memory", measure.megabytes(command), 16, "MB")
    measure.row("wall time", f"{measure.milliseconds(command)[0]:.1f} ms")
    measure.at_most("object file", measure.object_bytes(output) / 1000, 1700, "KB")
    support.run(*command, "--no-descriptions")
    measure.at_most("object file, --no-descriptions", measure.object_bytes(output) / 1000, 600, "KB")
