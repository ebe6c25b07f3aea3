"""The uncore events that a linked program sees."""

import collections
import re

from support import TOP, evcc, run

ERRATA = TOP / "compiler/errata/errata.tsv"
Event = collections.namedtuple("Event", "pmu terms rule per_package")


def compiled(test, tree, *options):
    """From each CPU to its events by name. A withheld event has a rule."""
    evcc(tree, *options, "-o", test.dir / "t.c", "--no-descriptions")
    cpus = {}
    for line in run(test.link(TOP / "tests/errata/dump.c", test.dir / "t.c")).stdout.splitlines():
        cpu, name, pmu, per_package, withheld, *terms = line.split("\t")
        terms = {key: int(value) for key, value in (term.split("=") for term in terms)}
        cpus.setdefault(cpu, {})[name] = Event(pmu, terms, withheld.split(":")[0] or None, per_package == "1")
    return cpus


def lacks_extsel(pmu, terms):
    """Linux's drivers have the ninth bit of a code only for QPI."""
    return terms.get("event", 0) > 0xff and pmu != "uncore_qpi"


def errata():
    """(CPU, name, field, wrong, right) for each."""
    for section in ERRATA.read_text().strip().split("\n\n")[1:]:
        heading, *lines = (line for line in section.split("\n") if not line.startswith("#"))
        for cpu in re.fullmatch(r"\[([^]]+)\] \S.*", heading)[1].split(" "):
            yield from ((cpu, *line.split("\t")) for line in lines)
