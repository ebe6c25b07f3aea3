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


def names_of(cpu: str) -> list[str]:
    """Those that every contestant can hold: sound, and with one meaning in any case."""
    tree = support.CORPUS / ("linux-6.12" if cpu.startswith("x86/") else "oprofile-1.5")
    rows = support.evcc_json("list", tree, "--cpu", cpu)
    spellings = collections.Counter(row["name"].lower() for row in rows)
    return [row["name"] for row in rows if spellings[row["name"].lower()] == 1 and "withheld" not in row]


def run(scratch: pathlib.Path) -> None:
    tables = corpora.object_of(corpora.ALL, scratch)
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
                ("spelt", "find", "gperf", "gperf", 2), ("spelt", "find", "bsearch", "bsearch", 4),
                ("find", "find, names both know", "pfm", "libpfm4", 70),
                ("case", "find, other case", "gperf", "gperf", 1), ("miss", "find, misses", "gperf", "gperf", 1),
                ("encode", "encode", "pfm", "libpfm4", 40)):
            if (work, who) in times:
                measure.faster(f"{cpu} ({len(names.split())} names): {title}", times[work, "evcc"], peer_name,
                               times[work, who], "ns", target)
