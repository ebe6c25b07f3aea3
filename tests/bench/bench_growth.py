"""Growth: 20,000 names against 2,000"""

import pathlib

import generated
import measure
import support

SIZES = 2000, 20000
KINDS = {"plain text": generated.plain, "text with masks": generated.masked, "grouped POWER": generated.grouped,
         "JSON": generated.vendor, "many CPUs": generated.many_cpus,
         "names that differ in case": generated.spellings, "one shared description": generated.shared_text}


def run(scratch: pathlib.Path) -> None:
    for kind, make in KINDS.items():
        pairs = [[generated.write(scratch / f"{make.__name__}-{size}-{salt}", make(size, salt)) for salt in (0, 1)]
                 for size in SIZES]
        for old, new in pairs:
            # A refusal would be quick, and would prove nothing.
            support.evcc(old, "-o", scratch / "grown.c")
            support.evcc("diff", old, new, status=1)
        works = {"compile": [[old, "-o", scratch / f"{old.name}.c"] for old, _ in pairs],
                 "check": [["check", old] for old, _ in pairs],
                 "diff": [["diff", *pair] for pair in pairs]}
        if make in (generated.spellings, generated.shared_text):
            works["constants"] = [[old, "--constants", "-o", scratch / f"{old.name}.h"] for old, _ in pairs]
        for work, commands in works.items():
            measure.growth_of_commands(f"{work}, {kind}", [[support.EVCC, *command] for command in commands])
