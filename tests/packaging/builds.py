"""Second builds, which the settings of the first must not steer."""

import os
import pathlib
import re
import shutil
import subprocess
import time

from support import BUILD, EVENTS, TOP, run

VERSION = re.search(r'EVCC_VERSION "(.*)"', (TOP / "runtime/include/evcc.h").read_text())[1]
STEERING = ("CC", "CPPFLAGS", "CFLAGS", "LDFLAGS", "AR", "CC_FOR_BUILD", "MAKEFLAGS", "MAKELEVEL", "DESTDIR",
            "SOURCE_DATE_EPOCH")

# From the demo: AMD's code for DATA_CACHE_MISSES, or the lack of its CPU.
WITH_HAMMER = r"hammer +DATA_CACHE_MISSES:50000 +type 4, config 0x41,"
WITHOUT_HAMMER = r"hammer +DATA_CACHE_MISSES:50000 +no such CPU"


def environment(**changes: str) -> dict[str, str]:
    return {**{name: value for name, value in os.environ.items() if name not in STEERING}, **changes}


def run_in(directory: pathlib.Path, *command: object, status: int = 0, **changes: str) -> subprocess.CompletedProcess:
    directory.mkdir(parents=True, exist_ok=True)
    return run(*command, cwd=directory, env=environment(**changes), status=status)


def install(prefix: pathlib.Path, libdir: str = "lib") -> None:
    """Install the build under test."""
    run_in(BUILD.parent, "sh", TOP / "packaging/install.sh", VERSION, prefix, libdir, "yes", "linux")


def copy_events(name: str, tree: pathlib.Path) -> None:
    """Add an architecture or a CPU, dated now."""
    time.sleep(0.02)  # file times move in ticks
    shutil.copytree(EVENTS / name, tree / name, copy_function=shutil.copyfile)
    for path in tree / name, *(tree / name).rglob("*"):
        os.utime(path)
