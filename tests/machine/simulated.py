"""evprof with Linux's tables, on the made-up machines of ../shared/simulator."""

import csv
import functools
import importlib.machinery
import json
import os
import pathlib
import re
import shutil
import subprocess
import tempfile
import types

import support
from linux import common

SIMULATOR = support.SHARED / "simulator"


@functools.cache
def evprof(*inputs: pathlib.Path) -> pathlib.Path:
    """evprof, linked again with the tables of `inputs`."""
    directory = pathlib.Path(tempfile.mkdtemp(dir=common.programs()))
    objects = support.BUILD / "objects"
    support.evcc(*inputs or [support.CORPUS / "linux-6.12"], "--no-descriptions", "-o", directory / "tables.c")
    support.run(*support.CC, "-O0", *support.INCLUDE, objects / "evprof.a", objects / "common.a", directory / "tables.c",
                support.BUILD / "libevcc.a", "-o", directory / "evprof")
    return directory / "evprof"


def remove_programs() -> None:
    """For tearDownModule."""
    common.remove_programs()
    evprof.cache_clear()


@functools.cache
def environment(machine: str, scarce: bool = False, watchdog: bool = False) -> dict[str, str]:
    module = types.ModuleType("simulator")
    module.__file__ = str(SIMULATOR / "run")
    importlib.machinery.SourceFileLoader("simulator", module.__file__).exec_module(module)
    return {**os.environ, **module.environment(machine, scarce, watchdog), "ASAN_OPTIONS": "verify_asan_link_order=0"}


def instructions(machine: str, *arguments: str, inputs: tuple[pathlib.Path, ...] = ()) -> int:
    """Those of a whole run of evprof. valgrind has a preload of its own, so the loader is given the stand-in."""
    variables = dict(environment(machine))
    loader = re.search(r"interpreter: (.*)]", support.run("readelf", "-l", evprof(*inputs)).stdout)[1]
    stand_in = variables.pop("LD_PRELOAD")
    said = support.run("valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null", loader, "--preload", stand_in,
                       evprof(*inputs), *arguments, env=variables).stderr
    return max(map(int, re.findall(r"Collected : (\d+)", said)))


def pmus(machine: str) -> dict[str, dict[str, object]]:
    return json.loads((SIMULATOR / f"machines/{machine}.json").read_text())["pmus"]


def answers(name: str) -> list[dict[str, str]]:
    with open(support.ANSWERS / name) as file:
        return list(csv.DictReader(file, delimiter="\t"))


class Machine(support.Test):
    """Runs evprof on `self.machine`, or on a copy of its sysfs once `change` has been called."""

    machine = "sapphirerapids"
    inputs: tuple[pathlib.Path, ...] = ()

    def change(self, files: dict[str, object]) -> None:
        """Write files below the PMUs' directory; None removes one."""
        if not (self.dir / "sys").exists():
            shutil.copytree(environment(self.machine)["SYSFS_PATH"], self.dir / "sys")
        for name, text in files.items():
            path = self.dir / "sys/bus/event_source/devices" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if text is not None:
                path.write_text(f"{text}\n")
            elif path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()

    def evprof(self, *arguments: object, scarce: bool = False, watchdog: bool = False,
               **options: object) -> subprocess.CompletedProcess[str]:
        changed = {"SYSFS_PATH": str(self.dir / "sys")} if (self.dir / "sys").exists() else {}
        return support.run(evprof(*self.inputs), *arguments, cwd=self.dir, **options,
                           env={**environment(self.machine, scarce, watchdog), **changed, "SIMULATOR_LOG": str(self.dir / "log")})

    def stat(self, *arguments: object, **options: object) -> tuple[list[dict], list[dict]]:
        """The totals, and the simulator's log of what was open."""
        (self.dir / "log").write_text("")
        totals = self.evprof("stat", "--format", "json", *arguments, "--", "/bin/true", **options).stderr
        return tuple([json.loads(line) for line in text.splitlines()] for text in (totals, (self.dir / "log").read_text()))

    def plan(self, *arguments: object, command: str = "stat") -> list[dict]:
        return [json.loads(line) for line in
                self.evprof(command, "--dry-run", "--format", "json", *arguments).stdout.splitlines()]

    def refusal(self, *arguments: object, status: int = 1, **options: object) -> str:
        return self.evprof("stat", *arguments, "--", "/bin/true", status=status, **options).stderr
