"""Event trees of any size. Each maker returns a dict from paths to text; `salt` changes one encoding."""

import json
import pathlib

from support import ZERO_MASK

Files = dict[str, str]


def write(directory: pathlib.Path, files: Files) -> pathlib.Path:
    for name, text in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(text)
    return directory


def line(code: int, name: str, um: str = "zero", counters: str = "0,1") -> str:
    return f"event:{code:#x} counters:{counters} um:{um} minimum:1000 name:{name} : What {name} counts\n"


def plain(count: int, salt: int = 0) -> Files:
    return {"arm/armv8-ca57/events": "".join(line(0x40 + i + (0x8000 * salt if i == 0 else 0), f"EVENT_{i}")
                                             for i in range(count)),
            "arm/armv8-ca57/unit_masks": ZERO_MASK}


def masked(count: int, salt: int = 0) -> Files:
    """Ten names an event. Past 200 events the codes repeat, with another counter mask."""
    events = range(count // 10)
    return {"i386/haswell/events": "".join(line(1 + i % 200 + (210 * salt if i == 0 else 0), f"event_{i}", f"masks_{i}")
                                           for i in events),
            "i386/haswell/unit_masks": "".join(
                f"name:masks_{i} type:exclusive default:kind_1\n" +
                "".join(f"\t{j:#x} extra:cmask={i // 200 % 9 + 1} kind_{j} Kind {j} of {i}\n" for j in range(1, 10))
                for i in events)}


def grouped(count: int, salt: int = 0) -> Files:
    """Groups of four, in which each name comes back about twice."""
    events, mappings = [line(1, "CYCLES", counters="3")], ["event:0x1 mmcr0:0x0 mmcr1:0x1e mmcra:0x0\n"]
    for group in range(1, count // 4 + 1):
        pair = (group + 1) // 2
        mmcr1 = (pair & 0xff) << 24 | (pair >> 8 & 0xff) << 16 | 0x1200 | 0x1e + 2 * salt * (group == 1)
        for counter in range(4):
            events.append(line(group << 4 | counter, f"PM_EVENT_{pair}_{counter}_GRP{group}", counters=str(counter)))
            mappings.append(f"event:{group << 4 | counter:#x} mmcr0:0x0 mmcr1:{mmcr1:#x} mmcra:0x0\n")
    return {"ppc64/power6/events": "".join(events), "ppc64/power6/event_mappings": "".join(mappings),
            "ppc64/power6/unit_masks": ZERO_MASK}


def vendor(count: int, salt: int = 0) -> Files:
    events = [{"EventName": f"EVENT_{i // 200}.KIND_{i % 200}", "EventCode": hex(1 + i // 200 % 250),
               "UMask": hex(1 + i % 200 + (210 * salt if i == 0 else 0)), "Counter": "0,1,2,3",
               "SampleAfterValue": "100003", "BriefDescription": f"What event {i} counts"} for i in range(count)]
    return {"x86/mapfile.csv": "Family-model,Version,Filename,EventType\nGenuineIntel-6-5E,v1,lake,core\n",
            "x86/lake/events.json": json.dumps(events, indent=4)}


def many_cpus(count: int, salt: int = 0) -> Files:
    """Ten names a CPU."""
    return {name.replace("armv8-ca57", f"core{i}"): text
            for i in range(count // 10) for name, text in plain(10, salt * (i == 0)).items()}


def spellings(count: int, salt: int = 0) -> Files:
    """Names that differ only in case."""
    def spelt(number: int) -> str:
        return "".join(letter.upper() if number >> i & 1 else letter for i, letter in enumerate("abcdefghijklmnop"))

    return {"arm/armv8-ca57/events": "".join(line(0x40 + i + (0x8000 * salt if i == 0 else 0), spelt(i))
                                             for i in range(count)),
            "arm/armv8-ca57/unit_masks": ZERO_MASK}


def shared_text(count: int, salt: int = 0) -> Files:
    """Two names an event. All masks have one description, which grows too, and which `salt` changes."""
    return {"i386/haswell/events": "".join(line(1 + i % 200, f"event_{i}", "shared") for i in range(count // 2)),
            "i386/haswell/unit_masks":
                f"name:shared type:exclusive default:only\n\t0x1 extra: only {'ab ' * count}{salt}\n"}
