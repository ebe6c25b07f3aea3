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


def starting() -> None:
    """Valgrind has its own use for LD_PRELOAD, so the loader is given the stand-in for the kernel."""
    environment = simulated.environment(MACHINE)
    variables = [f"{name}={environment[name]}" for name in ("SYSFS_PATH", "PROCFS_PATH", "PERF_CPUID", "SIMULATOR_CORES")]
    loader = support.run("readelf", "-l", simulated.evprof()).stdout.split("interpreter: ")[1].split("]")[0]
    command = [loader, "--preload", environment["LD_PRELOAD"], simulated.evprof(), "stat", "-M", "TopdownL3", "--", "true"]
    done = support.run("env", *variables, "valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null", *command)
    total = int(done.stderr.rsplit("Collected : ", 1)[1].split()[0])
    measure.at_most("`evprof stat -M TopdownL3 -- true` (perf: 886 M)", total / 1e6, 8, "M instructions")


def run(scratch: pathlib.Path) -> None:
    least_share(scratch, "Least share of time, `TopdownL3` with few counters", "TopdownL3", "3.0%", 12)
    least_share(scratch, "The same beside the watchdog", "TopdownL3", "0", 10, watchdog=True)
    least_share(scratch, "Levels 1 to 4 together", LEVELS, "0.8%", 5)
    starting()
    simulated.remove_programs()
