"""A second reading of a well-formed OProfile tree, which shares nothing with the compiler."""

import collections
import dataclasses
import functools
import operator
import pathlib
import re
import typing

FLAG_BITS = {"edge": 1 << 18, "any": 1 << 21, "inv": 1 << 23, "pebs": 0}


class Choice(typing.NamedTuple):
    value: int
    flags: frozenset[str]


class Mask(typing.NamedTuple):
    default: str
    entries: list[tuple[str, Choice]]


@dataclasses.dataclass
class Name:
    code: int
    minimum: int
    counters: int  # -1 for all
    choices: list[Choice]  # more than one if the name is ambiguous
    conflicting: bool
    entries: frozenset[Choice] = frozenset()  # of an event: its masks, named or not


def records(root: pathlib.Path, cpu: str, file: str, via: tuple = ()) -> typing.Iterator[tuple[tuple, str]]:
    """Each line that is not a comment, with the chain of includes that led to it."""
    path = root / cpu / file
    for line in path.read_text(errors="replace").split("\n") if path.exists() else []:
        if line.startswith("include:"):
            yield from records(root, line[8:].strip(), file, (*via, cpu))
        elif line.strip() and not line.startswith("#"):
            yield (*via, cpu), line


def tags(line: str) -> dict[str, str]:
    return dict(word.split(":") for word in re.split(r"\s:", line)[0].split())


def read_masks(root: pathlib.Path, cpu: str) -> dict[str, Mask]:
    masks = {}
    for _, line in records(root, cpu, "unit_masks"):
        words = line.split()
        if not line[0].isspace():
            mask = masks[tags(line)["name"]] = Mask(tags(line)["default"], [])
        elif words[1].startswith("extra:"):
            mask.entries.append((words[2], Choice(int(words[0], 16), frozenset(words[1][6:].split(",")) - {""})))
        else:
            mask.entries.append(("", Choice(int(words[0], 16), frozenset())))
    return masks


def default_of(mask: Mask) -> Choice:
    if not mask.default.startswith("0x"):
        return next(choice for name, choice in mask.entries if name == mask.default)
    value = int(mask.default, 16)
    same = [choice for _, choice in mask.entries if choice.value == value]
    return same[0] if same else Choice(value, frozenset())


def counters_of(event: dict[str, str]) -> int:
    if "ext" in event:
        return 0
    listed = event.get("counters", "cpuid")
    return -1 if listed == "cpuid" else sum({1 << int(counter) for counter in listed.split(",")})


def surviving(definitions: list[tuple[tuple, dict]]) -> list[dict]:
    """Drop an included line if the files that include it define the name, but never with its code."""
    kept = []
    for via, event in definitions:
        above = {int(other["event"], 16) for chain, other in definitions if chain != via and via[:len(chain)] == chain}
        if not above or int(event["event"], 16) in above:
            kept.append(event)
    return kept


def read_cpu(root: pathlib.Path, cpu: str) -> dict[str, Name]:
    masks = read_masks(root, cpu)
    by_name = collections.defaultdict(list)
    for via, line in records(root, cpu, "events"):
        by_name[tags(line)["name"]].append((via, tags(line)))
    names: dict[str, Name] = {}
    for name, definitions in by_name.items():
        events = surviving(definitions)
        conflicting = not cpu.startswith("ppc64/") and any(
            int(a["event"], 16) != int(b["event"], 16) and counters_of(a) & counters_of(b)
            for a in events for b in events)
        for event in events:
            used = [masks[mask] for mask in event["um"].split(",")]
            facts = int(event["event"], 16), int(event["minimum"]), counters_of(event)
            default = Choice(*(functools.reduce(operator.or_, part) for part in zip(*map(default_of, used))))
            entries = frozenset(choice for mask in used for _, choice in mask.entries)
            names.setdefault(name, Name(*facts, [default], conflicting, entries))
            for entry, choice in (pair for mask in used for pair in mask.entries if pair[0]):
                known = names.setdefault(f"{name}.{entry}", Name(*facts, [], conflicting))
                if choice not in known.choices and known.code == facts[0]:
                    known.choices.append(choice)
    return names


def cpus_of(root: pathlib.Path) -> list[str]:
    return sorted(str(path.parent.relative_to(root)) for path in root.rglob("events"))


def x86_config(code: int, choice: Choice) -> int:
    """The layout of arch/x86/include/asm/perf_event.h; only AMD has codes over 0xff."""
    flags = sum(int(flag[6:], 16) << 24 if flag.startswith("cmask=") else FLAG_BITS[flag] for flag in choice.flags)
    return code & 0xff | code >> 8 << 32 | choice.value << 8 | flags
