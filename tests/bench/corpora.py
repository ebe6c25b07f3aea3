"""The tables that the run-time benchmarks link."""

import pathlib

import measure
import support

ALL = [support.CORPUS / name for name in ("oprofile-1.5", "linux-6.12", "intel-perfmon", "arm-data")]


def object_of_all(scratch: pathlib.Path) -> pathlib.Path:
    support.evcc(*ALL, "-o", scratch / "all.c")
    measure.object_bytes(scratch / "all.c")
    return scratch / "all.o"
