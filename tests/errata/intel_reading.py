"""A second reading of Intel's uncore files, which shares nothing with the compiler."""

import json
import re

UNITS = {"CBO": "cbox", "SBO": "sbox", "QPI LL": "qpi", "UPI LL": "upi", "NCU": "cbox_0"}

# From the drivers' tables of free-running counters: the type, from 1, is the upper digit.
FREE_RUNNING = {"UNC_IIO_CLOCKTICKS": 0x10, "UNC_M_CLOCKTICKS": 0x10}
FREE_RUNNING |= {f"UNC_IIO_BANDWIDTH_{way}.PART{part}": first + part
                 for way, first in (("IN", 0x20), ("OUT", 0x30)) for part in range(8)}


def read_event(model, event):
    """Its PMU, its terms, and the rule that the reader must withhold it by, or None."""
    def number(key):
        return int(event.get(key, "0"), 0)

    name, unit = event["EventName"], event["Unit"]
    pmu = "uncore_" + UNITS.get(unit, unit.lower())
    if event["Counter"] == "FIXED":
        return pmu, {"event": 0xff}, None
    if event.get("CounterType") == "FREERUN":
        lacking = model == "icelakex" and "_OUT." in name
        return (pmu + "_free_running", {"event": 0xff, "umask": FREE_RUNNING[name.removesuffix("_FREERUN")]},
                "unknown-counter" if lacking else None)
    terms = {"event": number("EventCode") + 256 * number("ExtSel"), "umask": number("UMask"),
             "cmask": number("CounterMask"), "config1": number("FILTER_VALUE") << 32}
    if unit == "IIO":
        # As the control register has them, in Ice Lake's layout.
        register = number("UMaskExt") << 32 | number("PortMask") << 36 | number("FCMask") << 48
        terms |= {"ch_mask": register >> 36 & 0xfff, "fc_mask": register >> 48}
    else:
        terms["umask"] += 256 * number("UMaskExt")
    if "POWER_STATE_OCCUPANCY" in name and model in ("jaketown", "ivytown", "haswellx", "broadwellx"):
        terms["occ_sel"] = terms.pop("umask") // 64
    lacks_filter = re.search("filter|match", event.get("Filter", ""), re.I) and not terms["config1"]
    return pmu, {key: value for key, value in terms.items() if value}, "missing-filter" if lacks_filter else None


def read_file(path):
    model = path.name.split("_")[0].lower()
    return {event["EventName"]: read_event(model, event) for event in json.loads(path.read_text())["Events"]}


def read_tree(tree):
    """From each CPU that has uncore files to its events by name."""
    cpus = {}
    for path in sorted(tree.glob("*/events/*_uncore*.json")):
        cpus.setdefault("intel/" + path.name.split("_")[0].lower(), {}).update(read_file(path))
    return cpus
