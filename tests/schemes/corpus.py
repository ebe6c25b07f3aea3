"""Every spec that a CPU's tables offer, and its encoding."""

import functools
import pathlib
from typing import Any

from support import CORPUS, encode, evcc_json

NEW = CORPUS / "oprofile-1.5"
OLD = CORPUS / "oprofile-0.9.9"

Row = dict[str, Any]


def cpus_of(tree: pathlib.Path) -> list[str]:
    return [row["cpu"] for row in evcc_json("list", tree)]


@functools.cache
def encode_names(tree: pathlib.Path, cpu: str) -> dict[str, Row]:
    """Each event and each named mask, by name."""
    return encode(tree, cpu, [row["name"] for row in evcc_json("list", tree, "--cpu", cpu) if "terms" not in row])
