"""Running pretend.c, and reading what it prints."""

import functools
import json
import pathlib
import re
import struct
import subprocess
import types
from collections.abc import Mapping

import support
from linux import common

CAUSES = re.findall(r"^\tEVCC_CAUSE_(\w+)", (support.TOP / "runtime/include/evcc/linux.h").read_text(), re.M)

DEVICES = "sys/bus/event_source/devices/"

# From include/uapi/linux/perf_event.h.
FIELDS = "type size config period sample_type read_format flags wakeup bp_type config1".split()
FLAGS = ("disabled inherit pinned exclusive exclude_user exclude_kernel exclude_hv exclude_idle mmap comm freq "
         "inherit_stat enable_on_exec task watermark precise_1 precise_2 mmap_data sample_id_all exclude_host "
         "exclude_guest exclude_callchain_kernel exclude_callchain_user mmap2 comm_exec use_clockid context_switch "
         "write_backward namespaces ksymbol bpf_event aux_output cgroup text_poke build_id").split()


def metric(name, *events, **more):
    """The sum of some events, which are written as specs."""
    formula = " + ".join(re.sub("([-=,])", r"\\\1", event).replace("/", "@") for event in events)
    return {"MetricName": name, "MetricExpr": formula, **more}


def codes(*numbers, pmu="cpu"):
    return [f"{pmu}/event={number:#x}/" for number in numbers]


# A hybrid, a Zen, a Haswell, a mainframe and two POWER tables, in the form of Linux's pmu-events/arch.
VENDOR = {
    "x86/mapfile.csv": "Family-model,Version,Filename,EventType\nGenuineIntel-6-97,v1,mixed,core\n"
                       "AuthenticAMD-25-[[:xdigit:]]+,v1,zen,core\nGenuineIntel-6-3[CD],v1,big,core\n",
    "x86/big/events.json": json.dumps([{"EventName": "BRANCHES", "EventCode": "0xc4", "Counter": "0,1,2,3"},
                                       {"EventName": "TICKS.FIXED", "UMask": "0x2", "Counter": "Fixed counter 1"},
                                       {"EventName": "UNC_SHARED", "EventCode": "0x4", "Unit": "iMC", "PerPkg": "1"}]),
    "x86/big/metrics.json": json.dumps([
        metric("three", *codes(1, 2, 3)), metric("switches", "context-switches"),
        metric("two_without_watchdog", *codes(4, 5), MetricConstraint="NO_GROUP_EVENTS_NMI"),
        metric("two_without_smt", *codes(4, 5), MetricConstraint="NO_GROUP_EVENTS_SMT"),
        metric("responses", *(f"cpu/event=0xb7,umask=1,offcore_rsp={number}/" for number in (1, 2, 4))),
        metric("loads_and_cycles", *codes(0xd1, 0xd2, 0x3c)), metric("core_and_box", "BRANCHES", "box/event=1/"),
        metric("four_in_a_box", *codes(1, 2, 3, 4, pmu="box")),
        metric("shares", "topdown-retiring", "cpu/topdown-bad-spec/u", *codes(1, 2)),
        {"MetricName": "for_each_cpu", "MetricExpr": "BRANCHES / #num_cpus_online"}]),
    "x86/mixed/metrics.json": json.dumps([metric("five", *codes(0xc0, 1, 2, 3, 4, pmu="cpu_atom"), Unit="cpu_atom")]),
    "s390/mapfile.csv": "Family-model,Version,Filename,EventType\n^IBM.390[67].*$,1,cf_z14,core\n",
    "s390/cf_z14/events.json": json.dumps([{"EventName": name, "EventCode": code, "Unit": "CPU-M-CF"}
                                           for name, code in (("INSTRUCTIONS", "1"), ("L1I_DIR_WRITES", "2"))]),
    "powerpc/mapfile.csv": "# PVR,Version,Path,Type\n0x0080[[:xdigit:]]{4},1,power10,core\n0x00ffffff,1,compat,core\n",
    "powerpc/power10/events.json": json.dumps([{"EventName": "PM_TICKS", "EventCode": "0x100f0"}]),
    "powerpc/compat/events.json": json.dumps([{"EventName": "PM_TICKS", "EventCode": "0x600f4"}]),
    "x86/mixed/events.json": json.dumps([
        {"EventName": name, "EventCode": code, "UMask": mask, "Unit": unit, "Counter": "0,1,2,3",
         "BriefDescription": "An event", "SampleAfterValue": "200003"}
        for name, code, mask, unit in (("LOADS.ALL", "0xd0", "0x81", "cpu_core"), ("LOADS.ALL", "0xd1", "0x04", "cpu_atom"),
                                       ("SMALL.ONLY", "0x71", "0x01", "cpu_atom"))]),
    "x86/zen/events.json": json.dumps([{"EventName": "fused", "EventCode": "0x1d0", "BriefDescription": "An event"}]),
}

# One event that cannot be used, under a name that the kernel has too.
TINY = {
    "i386/tiny/cpu": "scheme: intel\ncounters: 2\nmatch: x86 TinyVendor family=1\nno-config: CYCLES\n",
    "i386/tiny/events": support.event("CYCLES", 0x3c) + support.event("INSTRUCTIONS", 0xc0),
    "i386/tiny/unit_masks": support.ZERO_MASK,
    # And a CPU that counts cycles on three of its six counters.
    "x86-64/narrow/cpu": "scheme: amd\ncounters: 6\nmatch: x86 TinyVendor family=2\ndefault: TICKS\n",
    "x86-64/narrow/events": "".join(support.event(name, code, counters="0,1,2")
                                    for name, code in (("TICKS", 0x76), ("LOW0", 0x80), ("LOW1", 0x81), ("LOW2", 0x82))),
    "x86-64/narrow/unit_masks": support.ZERO_MASK,
    # One whose IBS events have different least periods.
    "x86-64/slow/cpu": "scheme: amd\nmatch: x86 TinyVendor family=3\n",
    "x86-64/slow/events": "".join(f"event:{code:#x} ext:ibs_op um:zero minimum:{least} name:{name} : An event\n"
                                  for name, code, least in (("OFTEN", 0xf100, 160000), ("SELDOM", 0xf101, 320000))),
    "x86-64/slow/unit_masks": support.ZERO_MASK,
    # And two kinds of core that give one name different codes.
    **{f"arm/kind{kind}/{name}": text for kind in (1, 2) for name, text in {
        "cpu": f"scheme: armv8\nmatch: arm implementer=0x41 part=0xf0{kind}\n",
        "events": support.event("OWN", 0xc0 + kind), "unit_masks": support.ZERO_MASK}.items()},
}


@functools.cache
def inputs(directory: pathlib.Path) -> list[pathlib.Path]:
    for name, files in (("arch", VENDOR), ("tiny", TINY)):
        for path, text in files.items():
            (directory / name / path).parent.mkdir(parents=True, exist_ok=True)
            (directory / name / path).write_text(text)
    return [directory / "arch", directory / "tiny", support.EVENTS]


def box(name: str, kind: int, more: Mapping[str, object] | None = None) -> dict[str, str]:
    """The files of a PMU outside the cores."""
    files = {"type": kind, "format/event": "config:0-7", **(more or {})}
    return {f"{DEVICES}{name}/{path}": f"{text}\n" for path, text in files.items()}


def topology(**files: list[object]) -> dict[str, str]:
    """Each list has a file's text for each CPU."""
    return {f"sys/devices/system/cpu/cpu{cpu}/topology/{name}": f"{text}\n"
            for name, texts in files.items() for cpu, text in enumerate(texts)}


def read_open(row: Mapping[str, object]) -> dict[str, object]:
    """Every field that is not 0, so that a comparison is of the whole attr."""
    raw = bytes.fromhex(row["open"])
    attr = dict(zip(FIELDS, struct.unpack_from("=IIQQQQQIIQ", raw)))
    assert attr.pop("size") == len(raw) and not any(raw[64:]) and attr["flags"] >> len(FLAGS) == 0
    attr["flags"] = {name for bit, name in enumerate(FLAGS) if attr["flags"] >> bit & 1}
    place = {key: row[key] for key in ("cpu", "group") if row[key] >= 0}
    return {**{key: value for key, value in attr.items() if value or key in ("type", "config")}, **place}


class Test(support.Test):
    def pretend(self, machine: Mapping[str, str], *specs: str, ring: bytes = b"", **settings: object) -> types.SimpleNamespace:
        root = self.tree(machine, f"root{len(list(self.dir.iterdir()))}")
        program = common.driver("pretend", *inputs(common.programs()), wrap="syscall ioctl mmap read close",
                                beside=(support.TOP / "runtime/tools/evprof/record/perf_data.c",))
        done = subprocess.run([program, f"root={root}", *(f"{key}={value}" for key, value in settings.items()), "--", *specs],
                              input=ring, capture_output=True, check=False)
        self.assertEqual((done.returncode, done.stderr), (0, b""))
        rows = [json.loads(line) for line in done.stdout.splitlines()]
        found = {key: [row for row in rows if key in row] for key in ("open", "label", "count", "sample", "totals", "ring", "cause", "place", "metric")}
        error = found["cause"][0] if found["cause"] else {"cause": 0, "text": ""}
        return types.SimpleNamespace(
            opens=[read_open(row) for row in found["open"]], events=found["label"], counts=found["count"],
            labels=[row["label"] for row in found["label"]], samples=found["sample"], rings=[row["ring"] for row in found["ring"]],
            places=[row["place"] for row in found["place"]], metrics=found["metric"],
            totals=found["totals"] and found["totals"][0]["totals"], cause=CAUSES[error["cause"]], text=error["text"])
