"""A second reading of the vendors' JSON, which shares nothing with the compiler."""

import csv
import json
import pathlib
from typing import Any, NamedTuple

from support import CORPUS

LINUX, PERFMON, ARM = CORPUS / "linux-6.12", CORPUS / "intel-perfmon", CORPUS / "arm-data"
NEWER, SERVERS = CORPUS / "linux-2026-02", CORPUS / "intel-servers"
Record = dict[str, Any]

# What perf programs for the fixed events that the oldest files give no code of their own.
FIXED = {"INST_RETIRED.ANY": 0xc0, "CPU_CLK_UNHALTED.THREAD": 0x3c, "CPU_CLK_UNHALTED.CORE": 0x3c,
         "CPU_CLK_UNHALTED.THREAD_ANY": 0x3c, "CPU_CLK_UNHALTED.REF": 0x300, "CPU_CLK_UNHALTED.REF_TSC": 0x300}
# intel_skt_event_constraints, in arch/x86/events/intel/core.c, by the files' own code for each counter.
SKYMONT = {0x500: 0x73, 0x600: 0x19c, 0x700: 0x2c2}
# What every PMUv3 has, whether or not its file says so.
PMUV3 = {"SW_INCR": 0, "L1D_CACHE_REFILL": 3, "L1D_CACHE": 4, "INST_RETIRED": 8, "BR_MIS_PRED": 0x10, "CPU_CYCLES": 0x11,
         "BR_PRED": 0x12}
SHIFTS = {"EdgeDetect": 18, "AnyThread": 21, "Invert": 23, "CounterMask": 24, "Equal": 36, "UMaskExt": 40}


class Expected(NamedTuple):
    config: int
    config1: int = 0
    precise: bool = False
    period: int = 0  # 0 where the file suggests none
    counters: int = 0  # 0 where it lists none


def numbers(record: Record, key: str) -> list[int]:
    words = [word.strip().lower() for word in record.get(key, "0").split(",")]
    return [int(word, 16 if word.startswith("0x") else 10) for word in words]


def x86_event(record: Record) -> Expected:
    second = numbers(record, "MSRIndex") == [0x1a7]
    code, mask = (numbers(record, key)[-1 if second else 0] for key in ("EventCode", "UMask"))
    if second and (code, mask) == (0xb7, 1):
        mask = 2  # intel_knl_extra_regs
    config = code & 0xff | code >> 8 << 32 | (mask & 0xff) << 8 | mask >> 8 << 40
    listed = record.get("Counter")
    counters = sum(1 << n for n in numbers(record, "Counter")) if listed and "Fixed" not in listed else 0
    if listed and "Fixed" in listed:
        config = FIXED.get(record["EventName"], config)
        counters = 1 << 32 + {0xc0: 0, 0x3c: 1}.get(config, (config >> 8) - 1)
    config = SKYMONT.get(config, config)
    config |= sum(numbers(record, key)[0] << shift for key, shift in SHIFTS.items())
    precise = record.get("PEBS") == "2" or record.get("CollectPEBSRecord") == "3" or numbers(record, "MSRIndex") == [0x3f6]
    precise |= config == 0x2cd and counters == 1 << 3  # precise stores
    return Expected(config, numbers(record, "MSRValue")[0], precise, numbers(record, "SampleAfterValue")[0], counters)


def with_required(events: dict[str, Expected], required: dict[str, int]) -> dict[str, Expected]:
    codes = {event.config for event in events.values()}
    return {**{name: Expected(code) for name, code in required.items() if code not in codes}, **events}


def records_in(directory: pathlib.Path) -> list[Record]:
    files = [json.loads(path.read_text()) for path in sorted(directory.glob("*.json"))]
    return [record for records in files if isinstance(records, list) for record in records]


def map_rows(path: pathlib.Path) -> list[list[str]]:
    return [row for row in csv.reader(path.read_text().splitlines()[1:]) if row and not row[0].startswith("#")]


def linux(top: pathlib.Path = LINUX) -> dict[str, dict[str, Expected]]:
    cpus: dict[str, dict[str, Expected]] = {}
    for arch in (path.parent for path in top.glob("*/mapfile.csv")):
        standard = {(record.get("EventName") or record["MetricName"]).lower(): record for record in records_in(arch)}
        for directory in {row[2] for row in map_rows(arch / "mapfile.csv")}:
            for record in records_in(arch / directory):
                record = {**standard.get(record.get("ArchStdEvent", "").lower(), {}), **record}
                unit = record.get("Unit", "")
                if "EventName" not in record or unit not in ("", "CPU-M-CF", "cpu_core", "cpu_atom", "cpu_lowpower"):
                    continue
                name = f"{arch.name}/{directory}" + (f"/{unit}" if unit.startswith("cpu_") else "")
                whole = numbers(record, "ConfigCode" if "ConfigCode" in record else "EventCode")[0]
                cpus.setdefault(name, {})[record["EventName"]] = \
                    x86_event(record) if arch.name == "x86" else Expected(whole)
    return {name: with_required(events, PMUV3 if name.startswith("arm64/") else {}) for name, events in cpus.items()}


def perfmon_name(path: str) -> str:
    return "intel/" + path.rsplit("/", 1)[1].lower().removesuffix("_core.json")


def perfmon(top: pathlib.Path = PERFMON) -> dict[str, dict[str, Expected]]:
    return {perfmon_name(str(path)): {record["EventName"]: x86_event(record)
                                      for record in json.loads(path.read_text())["Events"]}
            for path in top.glob("*/events/*_core.json")}


def arm() -> dict[str, dict[str, Expected]]:
    files = {path.stem: json.loads(path.read_text()) for path in ARM.glob("*.json")}
    return {f"arm/{stem}": with_required({event.get("name", f"EVENT_0x{event['code']:02X}"): Expected(event["code"])
                                          for event in data["events"] if "code" in event}, {"CPU_CYCLES": 0x11})
            for stem, data in files.items() if "cpuid" in data}
