"""Looking up and encoding a name, in random order"""

import collections
import os
import pathlib

import corpora
import measure
import support

# Each CPU, and libpfm4's name for it. Debian's libpfm4 for x86 knows only x86.
CPUS = {"i386/p4-ht": "", "i386/silvermont": "slm", "i386/skylake": "skl", "ppc64/power9": "", "ppc64/power7": "",
        "x86/cascadelakex": "clx"}

# Smaller CPUs have no target against gperf.
LEAST_NAMES = 90

# The instructions that evcc_encode took for a name in 0.1.0, on x86-64 with gcc 12.2 at -O2.
RELEASED_ENCODE = {"i386/p4-ht": 2877, "i386/silvermont": 401, "i386/skylake": 410, "ppc64/power9": 464,
                   "ppc64/power7": 1163, "x86/cascadelakex": 479}


def names_of(cpu: str) -> list[str]:
    """Those that every contestant can hold: sound, and with one meaning in any case."""
    tree = support.CORPUS / ("linux-6.12" if cpu.startswith("x86/") else "oprofile-1.5")
    rows = [row for row in support.evcc_json("list", tree, "--cpu", cpu) if "terms" not in row]
    spellings = collections.Counter(row["name"].lower() for row in rows)
    return [row["name"] for row in rows if spellings[row["name"].lower()] == 1 and "withheld" not in row]


def count_encoding(tables: pathlib.Path, scratch: pathlib.Path) -> None:
    support.run("gcc", "-O2", *support.INCLUDE, support.TOP / "tests/bench/encode.c", tables,
                support.BUILD / "libevcc.a", "-static", "-o", scratch / "encode")
    for cpu, released in RELEASED_ENCODE.items():
        names = names_of(cpu)
        ours = measure.instructions([scratch / "encode", cpu, *names], within="evcc_encode") / len(names)
        measure.row(f"{cpu}: encode, instructions", f"{ours:.0f}", f"0.1.0 {released} (recorded)",
                    f"{ours / released:.2f}x as many", "at most 1.1x", ours <= released * 1.1)


def run(scratch: pathlib.Path) -> None:
    tables = corpora.object_of(corpora.ALL, scratch)
    count_encoding(tables, scratch)
    for cpu, pmu in CPUS.items():
        names = "\n".join(names_of(cpu)) + "\n"
        peer = support.run("gperf", "--ignore-case", "--includes", "--readonly-tables", input=names).stdout
        (scratch / "gperf.c").write_text(peer)
        support.run("gcc", "-O2", *support.INCLUDE, support.TOP / "tests/bench/lookup.c", scratch / "gperf.c", tables,
                    support.BUILD / "libevcc.a", "-static", "-lpfm", "-o", scratch / "lookup")
        forced = {"LIBPFM_FORCE_PMU": pmu} if pmu else {}
        output = support.run(scratch / "lookup", cpu, input=names, env={**os.environ, **forced}).stdout
        times = {(work, who): float(time) for work, who, time in map(str.split, output.splitlines())}
        for work, title, who, peer_name, target in (
                ("spelt", "find", "gperf", "gperf", 2 if len(names.split()) >= LEAST_NAMES else None),
                ("spelt", "find", "bsearch", "bsearch", 4),
                ("find", "find, names both know", "pfm", "libpfm4", None),
                ("case", "find, other case", "gperf", "gperf", 1), ("miss", "find, misses", "gperf", "gperf", 1),
                ("encode", "encode", "pfm", "libpfm4", None)):
            if (work, who) in times:
                measure.faster(f"{cpu} ({len(names.split())} names): {title}", times[work, "evcc"], peer_name,
                               times[work, who], "ns", target)
