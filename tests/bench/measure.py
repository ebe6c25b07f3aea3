"""Ways to measure a command, and the table that the benchmarks print."""

import os
import pathlib
import re
import statistics
import time
from collections.abc import Sequence

import support

Command = Sequence[object]

HEADING = "| Work | evcc | Peer | Ratio | Target | Met |\n|---|---|---|---|---|---|"
outcomes: list[bool] = []


def row(work: str, ours: str, peer: str = "", ratio: str = "", target: str = "", met: bool | None = None) -> None:
    if met is not None:
        outcomes.append(met)
    print(f"| {work} | {ours} | {peer} | {ratio} | {target} | {'' if met is None else 'yes' if met else 'NO'} |",
          flush=True)


def faster(work: str, ours: float, peer_name: str, peer: float, unit: str, least: float | None = None) -> None:
    """A row for a time that should be `least` times shorter than the peer's."""
    row(work, f"{ours:.1f} {unit}", f"{peer_name} {peer:.1f} {unit}", f"{peer / ours:.2f}x faster",
        f"{least:g}x" if least else "", peer / ours >= least if least else None)


def at_most(work: str, ours: float, limit: float, unit: str) -> None:
    row(work, f"{ours:,.1f} {unit}".replace(".0 ", " "), target=f"at most {limit:,g} {unit}", met=ours <= limit)


def growth(work: str, small: float, large: float, unit: str) -> None:
    """A row for the cost of ten times the input."""
    row(work, f"{large:.1f} {unit}", f"a tenth: {small:.1f} {unit}", f"{large / small:.1f}x", "at most 13x", large <= 13 * small)


def growth_of_commands(work: str, commands: Sequence[Command], **options: object) -> None:
    """The instructions and the memory of a command on a small input, and then on a large one."""
    growth(work, *(instructions(command, **options) / 1e6 for command in commands), "M instructions")
    growth(work, *(megabytes(command, **options) for command in commands), "MB")


def spawn(command: Command) -> float:
    """Run it with its output thrown away. Return the wall time in ms."""
    words = [str(word) for word in command]
    quiet = [(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_WRONLY, 0) for fd in (1, 2)]
    started = time.perf_counter()
    _, status = os.waitpid(os.posix_spawnp(words[0], words, os.environ, file_actions=quiet), 0)
    elapsed = (time.perf_counter() - started) * 1000
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        raise RuntimeError(f"{words} failed")
    return elapsed


def milliseconds(*commands: Command, runs: int = 21) -> list[float]:
    """The median wall time of each command. They take turns, so that noise falls on all alike."""
    rounds = [[spawn(command) for command in commands] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds)]


def instructions(command: Command, within: str = "", **options: object) -> int:
    """Those of the whole run, or of the calls of one function."""
    only = [f"--toggle-collect={within}"] if within else []
    done = support.run("valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null", *only, *command, status=None,
                       **options)
    return int(re.findall(r"Collected : (\d+)", done.stderr)[-1])


def megabytes(command: Command, **options: object) -> float:
    """Peak resident memory. A child of Python would inherit Python's, so time(1) starts it."""
    done = support.run("/usr/bin/time", "-f", "%M", *command, status=None, **options)
    return int(done.stderr.split()[-1]) * 1024 / 1e6


def object_bytes(source: pathlib.Path, *flags: object) -> int:
    output = source.with_suffix(".o")
    support.run("gcc", "-O2", *support.INCLUDE, *flags, "-c", source, "-o", output)
    return output.stat().st_size
