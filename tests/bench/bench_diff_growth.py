"""Growth of diff where everything changes: ten times the input against one"""

import json
import pathlib
import random
from collections.abc import Callable

import generated
import measure
import support

Record = dict[str, str]


def box_event(number: int, mask: int) -> Record:
    return {"EventName": f"U{number}", "Unit": "BOX", "EventCode": str(number), "UMask": str(mask)}


def long_descriptions(size: int, salt: int) -> list[Record]:
    return [{**box_event(i, 1), "BriefDescription": " ".join(random.Random(i + 99 * salt).choices("ab", k=size * 5))} for i in range(20)]


def long_formulas(size: int, salt: int) -> list[Record]:
    return [{"MetricName": f"m{i}", "MetricExpr": "1".join(random.Random(i + 99 * salt).choices("+-*/", k=size * 5)).join("11")}
            for i in range(20)]


def chain_of_metrics(size: int, salt: int) -> list[Record]:
    return [*(box_event(i, salt) for i in range(size)),
            *({"MetricName": f"m{i}", "MetricExpr": f"U{i} + m{i + 1} * {salt}"} for i in range(size))]


def one_name(size: int, salt: int) -> list[Record]:
    return [*(box_event(0, 2 * i + salt) for i in range(size)),
            *({"MetricName": "m", "MetricExpr": f"U0 * {2 * i + salt}"} for i in range(size * (1 + salt)))]


def unknown_keys(size: int, salt: int) -> list[Record]:
    return [{"MetricName": "m", "MetricExpr": "1", **{f"Key{i}": str(salt) for i in range(size * 5)}}]


SHAPES: list[Callable[[int, int], list[Record]]] = [long_descriptions, long_formulas, chain_of_metrics, one_name, unknown_keys]


def run(scratch: pathlib.Path) -> None:
    for make in SHAPES:
        pairs = [[generated.write(scratch / f"{make.__name__}-{size}-{salt}", {"x86/lake/all.json": json.dumps(make(size, salt))})
                  for salt in (0, 1)] for size in (400, 4000)]
        commands = [[support.EVCC, "diff", *pair, "--format", "json"] for pair in pairs]
        work = f"diff, {make.__name__.replace('_', ' ')}"
        measure.growth_of_commands(work, commands)
        measure.growth(work, *(len(support.run(*command, status=1).stdout) / 1e3 for command in commands), "kB printed")
