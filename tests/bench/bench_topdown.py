"""Top-down on a made-up Sapphire Rapids: the share of time of each event, and the cost of planning"""

import json
import pathlib

import measure
import support
from machine import simulated

MACHINE = "sapphirerapids"
LEVELS = "TopdownL1,TopdownL2,TopdownL3,TopdownL4"


def least_share(scratch: pathlib.Path, work: str, names: str, perf: str, target: float, watchdog: bool = False) -> None:
    log = scratch / "opened.jsonl"
    support.run(simulated.evprof(), "stat", "-M", names, "--", "true",
                env={**simulated.environment(MACHINE, True, watchdog), "SIMULATOR_LOG": str(log)})
    share = 100 * min(json.loads(line)["share"] for line in log.read_text().splitlines())
    measure.row(work, f"{share:.1f}%", f"perf {perf}", target=f"at least {target:g}%", met=share >= target)


def run(scratch: pathlib.Path) -> None:
    least_share(scratch, "Least share of time, `TopdownL3` with few counters", "TopdownL3", "3.0%", 12)
    least_share(scratch, "The same beside the watchdog", "TopdownL3", "0", 10, watchdog=True)
    least_share(scratch, "Levels 1 to 4 together", LEVELS, "0.8%", 5)
    measure.at_most("`evprof stat -M TopdownL3 -- true` (perf: 886 M)",
                    simulated.instructions(MACHINE, "stat", "-M", "TopdownL3", "--", "true") / 1e6, 8, "M instructions")
    simulated.remove_programs()
