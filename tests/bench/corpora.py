"""The tables that the run-time benchmarks link."""

import pathlib

import measure
import support

ALL = [support.CORPUS / name for name in ("oprofile-1.5", "linux-6.12", "intel-perfmon", "arm-data")]


def object_of(inputs: list[pathlib.Path], scratch: pathlib.Path) -> pathlib.Path:
    support.evcc(*inputs, "-o", scratch / "tables.c")
    measure.object_bytes(scratch / "tables.c")
    return scratch / "tables.o"
