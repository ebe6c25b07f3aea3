"""Building programs that call evcc_attr on a made-up machine."""

import os
import pathlib

import support
from machine import simulated

HERE = pathlib.Path(__file__).resolve().parent
MADE_UP = ["-D_GNU_SOURCE", *support.INCLUDE, "-I", support.TOP / "runtime", HERE / "made_up.c",
           "-Wl,--wrap=evcc_choose_kinds"]


def environment(machine: str) -> dict[str, str]:
    """That of one of the simulator's machines, less its stand-in for the kernel, since nothing is opened."""
    made_up = simulated.environment(machine)
    return {**os.environ, **{name: made_up[name] for name in ("SYSFS_PATH", "PROCFS_PATH", "PERF_CPUID")}}
