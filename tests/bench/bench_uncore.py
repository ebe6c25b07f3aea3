"""Looking up an uncore name, beside a core name of the same CPU, and opening one"""

import pathlib

import corpora
import measure
import support
from machine import simulated


def run(scratch: pathlib.Path) -> None:
    support.run("gcc", "-O2", *support.INCLUDE, support.TOP / "tests/bench/uncore.c", corpora.object_of(corpora.ALL, scratch),
                support.BUILD / "libevcc.a", "-static", "-o", scratch / "uncore")
    for cpu in "x86/cascadelakex", "x86/sapphirerapids":
        found, known, described, uncore = map(float, support.run(scratch / "uncore", cpu).stdout.split())
        measure.faster(f"{cpu}: find", known, "a core name", found, "ns", 1)
        measure.faster(f"{cpu}: find, with its terms and texts", uncore, "a core name", described, "ns")
    ours = simulated.instructions("sapphirerapids", "stat", "-a", "-e", "UNC_M_CAS_COUNT.RD", "--", "/bin/true") / 1e6
    simulated.remove_programs()
    measure.faster("`evprof stat` of one uncore event, start to end", ours, "perf (recorded)", 5.9, "M instructions", 5)
