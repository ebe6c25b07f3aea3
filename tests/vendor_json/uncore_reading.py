"""A second reading of Linux's uncore events, which shares nothing with the compiler's."""

import collections
import json
import pathlib
import re

Uncore = collections.namedtuple("Uncore", "scale unit per_package deprecated description terms")

CORES = {"", "cpu", "cpu_core", "cpu_atom", "cpu_lowpower", "CPU-M-CF"}
RENAMED = {"L3PMC": "amd_l3", "DFPMC": "amd_df", "UMCPMC": "amd_umc", "PAI-CRYPTO": "pai_crypto", "PAI-EXT": "pai_ext"}
TERMS = {"EventCode": "event", "ConfigCode": "config", "EventidCode": "eventid", "UMask": "umask", "PortMask": "ch_mask",
         "FCMask": "fc_mask", "NodeType": "type", "CounterMask": "cmask", "EdgeDetect": "edge", "Invert": "inv",
         **{key: key.lower() for key in ("EnAllCores", "EnAllSlices", "SliceId", "ThreadMask", "RdWrMask")}}


def pmu_of(unit: str) -> str:
    return unit if re.match("hisi_|imx|ali_|arm_", unit) else RENAMED.get(unit, "uncore_" + unit.lower())


def event_of(record: dict[str, str]) -> Uncore:
    terms = {term: int(record[key], 0) for key, term in TERMS.items() if key in record}
    for term, value in re.findall(r"(\w+)=(\w+)", record.get("Filter", "")):
        terms[term] = terms.get(term, 0) | int(value, 0)  # as perf does
    scale, unit = re.match(r"([\d.]*(?:[eE]-?\d+)?)(.*)", record.get("ScaleUnit", "")).groups()
    text = record.get("BriefDescription", "").strip() or record.get("PublicDescription", "")
    return Uncore(scale, unit, record.get("PerPkg") == "1", record.get("Deprecated") == "1", " ".join(text.split()),
                  {term: value for term, value in terms.items() if value})


def linux(top: pathlib.Path) -> dict[tuple[str, str, str, str], Uncore]:
    """By model (or "-" for a system table), name, PMU and Compat."""
    events = {}
    for path in top.glob("*/*/**/*.json"):
        model = path.parent.relative_to(top)
        records = json.loads(path.read_text())
        for record in records if isinstance(records, list) and model.parts[0] not in ("test", "common") else []:
            if "EventName" in record and record.get("Unit", "") not in CORES:
                key = ("-" if model.name == "sys" else str(model), record["EventName"], pmu_of(record["Unit"]),
                       record.get("Compat", ""))
                assert events.setdefault(key, event_of(record)) == event_of(record), key
    return events
