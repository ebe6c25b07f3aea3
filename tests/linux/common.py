"""What the Linux layer's tests share: programs built once, made-up machines, and an ordinary user."""

import ctypes
import errno
import functools
import os
import pathlib
import shutil
import sys
import tempfile
import unittest
from collections.abc import Mapping

import support

HERE = pathlib.Path(__file__).resolve().parent
NOBODY = 65534
ROOT = os.geteuid() == 0

needs_linux = unittest.skipUnless(sys.platform == "linux", "this is not Linux")
needs_root = unittest.skipUnless(ROOT, "only root can")


def sysctl(name: str, otherwise: int) -> int:
    path = pathlib.Path("/proc/sys/kernel", name)
    return int(path.read_text()) if path.exists() else otherwise


PARANOID = sysctl("perf_event_paranoid", 4)
HAS_PMU = any(pathlib.Path("/sys/bus/event_source/devices").glob("cpu*")) \
    or any(pathlib.Path("/sys/bus/event_source/devices").glob("*/cpus"))


def system_call_works() -> bool:
    """Ask the kernel, not the library: where the call is allowed, a null attr gives EFAULT."""
    number = {"x86_64": 298, "aarch64": 241, "riscv64": 241, "ppc64": 319, "ppc64le": 319, "s390x": 331,
              "i686": 336, "armv7l": 364}.get(os.uname().machine)
    if sys.platform != "linux" or not number or (PARANOID > 2 and not ROOT):
        return False
    ctypes.CDLL(None, use_errno=True).syscall(*map(ctypes.c_long, (number, 0, 0, -1, -1, 0)))
    return ctypes.get_errno() == errno.EFAULT


needs_events = unittest.skipUnless(system_call_works(), "perf_event_open is forbidden here")
needs_level_two = unittest.skipUnless(PARANOID == 2, "kernel.perf_event_paranoid is not 2")
needs_perf = unittest.skipUnless(shutil.which("perf"), "perf is not installed")

# Options for subprocess.
AS_USER = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if ROOT else {}


def users() -> dict[str, dict[str, object]]:
    """Those who can open events here."""
    return {**({"root": {}} if ROOT else {}), **({"ordinary": AS_USER} if PARANOID <= 2 else {})}


@functools.cache
def programs() -> pathlib.Path:
    """A directory that an ordinary user can reach, as the build directory may not be."""
    path = pathlib.Path(tempfile.mkdtemp(prefix="evcc-linux-"))
    path.chmod(0o755)
    return path


def remove_programs() -> None:
    """For tearDownModule."""
    shutil.rmtree(programs(), ignore_errors=True)
    for cached in (programs, driver, workload, evprof):
        cached.cache_clear()


@functools.cache
def driver(name: str, *inputs: pathlib.Path, wrap: str = "", beside: tuple[pathlib.Path, ...] = ()) -> pathlib.Path:
    """Build a C file here, on tables of `inputs`. It stands in for the functions named in `wrap`."""
    program = programs() / pathlib.Path(name).name
    tables = program.with_suffix(".tables.c")
    support.evcc(*inputs or [support.EVENTS], "--no-descriptions", "-o", tables)
    support.run(*support.CC, "-std=gnu11", "-D_GNU_SOURCE", "-O0", *support.INCLUDE, "-I", support.TOP / "runtime",
                HERE / f"{name}.c", *beside, tables, support.BUILD / "libevcc.a", "-pthread",
                *(f"-Wl,--wrap={function}" for function in wrap.split()), "-o", program)
    program.chmod(0o755)
    return program


@functools.cache
def workload() -> pathlib.Path:
    path = programs() / "workload"
    support.run(support.CC[0], "-O0", "-D_GNU_SOURCE", HERE / "workload.c", "-pthread", "-o", path)
    path.chmod(0o755)
    return path


@functools.cache
def evprof() -> pathlib.Path:
    path = pathlib.Path(shutil.copy(support.BUILD / "evprof", programs()))
    path.chmod(0o755)
    return path


def sysfs(pmus: Mapping[str, int | tuple[int, str]], online: str = "0", **sysctls: int) -> dict[str, str]:
    """The files of a machine. Each PMU is its type, or its type and its CPUs."""
    files = {"sys/devices/system/cpu/online": online + "\n"}
    for name, facts in {"software": 1, **pmus}.items():
        for file, value in zip(("type", "cpus"), facts if isinstance(facts, tuple) else (facts,)):
            files[f"sys/bus/event_source/devices/{name}/{file}"] = f"{value}\n"
    return {**files, **{f"proc/sys/kernel/{name}": f"{value}\n" for name, value in sysctls.items()}}


def arm_cpuinfo(*parts: int, architecture: int = 8) -> dict[str, str]:
    return {"proc/cpuinfo": "".join(
        f"processor\t: {number}\nBogoMIPS\t: 48.00\nFeatures\t: fp asimd\nCPU implementer\t: 0x41\n"
        f"CPU architecture: {architecture}\nCPU variant\t: 0x0\nCPU part\t: {part:#05x}\nCPU revision\t: {number}\n\n"
        for number, part in enumerate(parts))}
