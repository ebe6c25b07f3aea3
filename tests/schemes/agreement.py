"""Compare the encodings of OProfile 1.5 with libpfm4's, and print the table of docs/agreement.md.

From the build directory: PYTHONPATH=tests python3 -B -m schemes.agreement [--differences] [--sources DIR]
"""

import argparse
import dataclasses
import pathlib
import re
import tempfile
from collections.abc import Iterator

from schemes import libpfm4
from schemes.corpus import NEW, Row, encode_names
from schemes.power_alternatives import alternatives
from support import encode

X86_CONTROLS = 0x530000
P4_SECOND_THREAD = 0x3
P4_INTERRUPT = 0x4000000


@dataclasses.dataclass
class Tally:
    cpu: str
    equal: int = 0
    alternative: int = 0
    no_config: int = 0
    differences: list[str] = dataclasses.field(default_factory=list)

    def __str__(self) -> str:
        agreeing = self.equal + self.alternative
        compared = agreeing + len(self.differences)
        share = f"{100 * agreeing / compared:.1f}%" if compared else "-"
        return (f"| `{self.cpu}` | {compared} | {self.equal} | {self.alternative} | {len(self.differences)} "
                f"| {share} | {self.no_config} |")


def their_mask(cpu: str, registers: tuple[int, int]) -> int:
    return registers[0] >> 9 & 0xffff if cpu.startswith("i386/p4") else registers[0] >> 8 & 0xff


def pairs(cpu: str, answers: libpfm4.Answers) -> Iterator[tuple[Row, tuple[int, int]]]:
    """Pair masks by name or, where OProfile gives an event's masks no names, by number."""
    named = {name.upper(): row for name, row in encode_names(NEW, cpu).items()}
    with_named_masks = {name.split(".")[0] for name in named if "." in name}
    numbered = {}
    for event, masks in answers.items():
        for mask, registers in masks.items():
            name = f"{event}.{mask}" if mask else event
            if (mask or len(masks) == 1) and name in named:
                yield named[name], registers
            elif mask and event in named and event not in with_named_masks:
                numbered.setdefault(f"{named[event]['spec']}:{their_mask(cpu, registers):#x}", registers)
    for spec, row in encode(NEW, cpu, numbered, "--counting").items():
        if "error" not in row:
            yield row, numbered[spec]


def compare(cpu: str, answers: libpfm4.Answers) -> Tally:
    tally = Tally(cpu)
    for row, (first, second) in pairs(cpu, answers):
        if "config" not in row:
            tally.no_config += 1
            continue
        ours, theirs = int(row["config"], 16), first & ~X86_CONTROLS
        if cpu.startswith("i386/p4"):
            ours = int(row["registers"]["escr"], 16) << 32 | int(row["registers"]["cccr"], 16) & ~P4_INTERRUPT
            theirs = (first & ~P4_SECOND_THREAD) << 32 | second
        if ours == theirs:
            tally.equal += 1
        else:
            tally.differences.append(f"{row['spec']} {ours:#x} {theirs:#x}")
    return tally


def compare_power(cpu: str) -> Tally:
    tally = Tally(cpu)
    codes = libpfm4.power_codes(cpu)
    for name, row in encode_names(NEW, cpu).items():
        theirs = codes.get(re.sub(r"_GRP\d+$", "", name))
        if not theirs:
            continue
        if "config" not in row:
            tally.no_config += 1
        elif int(row["config"], 16) in theirs:
            tally.equal += 1
        elif alternatives(cpu, int(row["config"], 16)) & theirs:
            tally.alternative += 1
        else:
            tally.differences.append(f"{name} {row['config']} {min(theirs):#x}")
    return tally


def tallies(scratch: pathlib.Path) -> list[Tally]:
    dumper = libpfm4.build_dumper(scratch)
    return [compare(cpu, libpfm4.from_library(dumper, cpu)) for cpu in libpfm4.INSTALLED] + \
        [compare_power(cpu) for cpu in libpfm4.POWER]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--differences", action="store_true", help="list them: the spec, our value and libpfm4's")
    parser.add_argument("--sources", type=pathlib.Path, help="compare the other CPUs, with libpfm4's source tree")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        results = [compare(cpu, libpfm4.from_sources(arguments.sources, cpu)) for cpu in libpfm4.IN_SOURCES] \
            if arguments.sources else tallies(pathlib.Path(scratch))
    for tally in results:
        print(tally, *(tally.differences if arguments.differences else []), sep="\n    ")


if __name__ == "__main__":
    main()
