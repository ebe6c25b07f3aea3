#!/usr/bin/env python3
"""Print errata.tsv, with its derived sections made afresh by `evcc check --against`.

usage: derive.py EVCC PERFMON LINUX...

Only lost bits and bits carried twice become errata. Other differences go to standard error.
"""

import collections
import json
import pathlib
import re
import subprocess
import sys

DIFFERENCE = re.compile(r"(\S+) is (uncore_\w+)/(\S*)/ here, but (\w+)/(\S*)/ in (\S+)")
INTEL = "Intel's perfmon files"
LINUX = "another version of Linux's own files"


def terms_of(text):
    pairs = (term.split("=") for term in text.split(",") if term)
    return collections.defaultdict(int, {name: int(value, 0) for name, value in pairs})


def differences(evcc, tree, other):
    """(CPU, name, our terms, their terms) for each event of one PMU that the two encode differently."""
    done = subprocess.run([evcc, "check", pathlib.Path(tree, "x86"), "--against", other, "--format", "json"],
                          capture_output=True, text=True, check=False)
    if done.returncode > 1:
        sys.exit(done.stderr)
    for finding in map(json.loads, done.stdout.splitlines()):
        for hit in (finding, *finding["notes"]) if finding["rule"] == "different-encoding" else ():
            found = DIFFERENCE.fullmatch(hit["message"].removeprefix("also: "))
            if found and found[2] == found[4]:
                yield "x86/" + pathlib.Path(hit["file"]).parent.name, found[1], terms_of(found[3]), terms_of(found[5])


def is_mistake(field, wrong, right, theirs):
    """Whether a difference has one of the shapes that Intel's converter is known to leave."""
    if field == "event":  # ExtSel lost
        return right == wrong | 0x100
    if field == "umask" and not wrong:  # UMaskExt lost
        return not right & 0xff
    if field == "umask":  # PortMask and FCMask carried twice
        twice = (theirs["ch_mask"] << 4 | theirs["fc_mask"] << 16) << 8
        return right == wrong & 0xff and not wrong & ~0xff & ~twice
    if field == "config1":  # not shifted
        return wrong and right == wrong << 32
    return field in ("ch_mask", "fc_mask") and not wrong


def errata(ours, theirs):
    """Every field that differs, if all of them are mistakes of ours."""
    fields = [(field, ours[field], theirs[field]) for field in sorted({*ours, *theirs}) if ours[field] != theirs[field]]
    return fields if all(is_mistake(*field, theirs) for field in fields) else []


def main(evcc, perfmon, *trees):
    cpus = collections.defaultdict(set)  # by source and erratum
    for tree in trees:
        for cpu, name, ours, theirs in differences(evcc, tree, perfmon):
            for erratum in errata(ours, theirs):
                cpus[INTEL, name, *erratum].add(cpu)
            if not errata(ours, theirs):
                print("left alone:", tree, cpu, name, dict(ours), dict(theirs), file=sys.stderr)
    # For a CPU that Intel's files do not cover, one tree may have what another has lost.
    covered = {"x86/" + path.name.split("_")[0].lower() for path in pathlib.Path(perfmon).glob("*/events/*_uncore*")}
    for tree, other in ((tree, other) for tree in trees for other in trees if tree != other):
        for cpu, name, ours, theirs in differences(evcc, tree, pathlib.Path(other, "x86")):
            for erratum in errata(ours, theirs) if cpu not in covered else []:
                cpus[LINUX, name, *erratum].add(cpu)

    sections = collections.defaultdict(list)
    for (source, name, field, wrong, right), names in sorted(cpus.items()):
        sections[" ".join(sorted(names)), source].append(f"{name}\t{field}\t{wrong:#x}\t{right:#x}")
    old = pathlib.Path(__file__).with_name("errata.tsv").read_text().strip().split("\n\n")
    print(*(part for part in old if not part.split("\n")[0].endswith((INTEL, LINUX))), sep="\n\n")
    for (names, source), lines in sorted(sections.items()):
        print("", f"[{names}] {source}", *lines, sep="\n")


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
