"""Compare the encodings of Linux's x86 JSON with perf's and libpfm4's.

PYTHONPATH=tests python3 -B -m vendor_json.peers [--differences]
"""

import os
import pathlib
import re
import sys
import tempfile

from schemes import libpfm4
from support import CORPUS, encode, evcc_json, run

LINUX = CORPUS / "linux-6.12"
Codes = dict[str, tuple[int, int]]  # from a name in upper case to config and config1

PERF = {
    "x86/silvermont": "GenuineIntel-6-37-1", "x86/haswell": "GenuineIntel-6-3C-1", "x86/skylake": "GenuineIntel-6-5E-3",
    "x86/cascadelakex": "GenuineIntel-6-55-7", "x86/icelake": "GenuineIntel-6-7E-1",
    "x86/alderlake/cpu_atom": "GenuineIntel-6-97-2", "x86/alderlake/cpu_core": "GenuineIntel-6-97-2",
    "x86/amdzen2": "AuthenticAMD-23-31-0", "x86/amdzen3": "AuthenticAMD-25-1-1",
}
LIBPFM4 = {"x86/silvermont": "slm", "x86/haswell": "hsw", "x86/skylake": "skl", "x86/icelake": "icl"}
FORMATS = {"event": "config:0-7,32-35", "umask": "config:8-15", "edge": "config:18", "any": "config:21",
           "inv": "config:23", "cmask": "config:24-31", "offcore_rsp": "config1:0-63", "ldlat": "config1:0-15",
           "frontend": "config1:0-23"}
CONTROL_BITS = 0x530000


def from_evcc(cpu: str) -> Codes:
    rows = encode(LINUX, cpu, [row["name"] for row in evcc_json("list", LINUX, "--cpu", cpu) if "terms" not in row])
    return {name.upper(): (int(row["config"], 16), int(row["config1"], 16)) for name, row in rows.items()
            if name != "OFFCORE_RESPONSE"}  # the peers give it a config that counts nothing


def fake_sysfs(top: pathlib.Path, pmus: list[str]) -> None:
    for number, pmu in enumerate(pmus):
        directory = top / "bus/event_source/devices" / pmu
        (directory / "format").mkdir(parents=True, exist_ok=True)
        (directory / "type").write_text(f"{1000 + number}\n")  # no real PMU has it
        if len(pmus) > 1:
            (directory / "cpus").write_text("0\n")
        for name, bits in FORMATS.items():
            (directory / "format" / name).write_text(bits + "\n")


def from_perf(scratch: pathlib.Path, cpu: str, wanted: Codes) -> Codes:
    """perf prints each attribute before it tries to open it, so no PMU is needed."""
    pmu = cpu.rsplit("/", 1)[1] if "/cpu_" in cpu else "cpu"
    fake_sysfs(scratch / pmu, ["cpu"] if pmu == "cpu" else ["cpu_core", "cpu_atom"])
    env = {**os.environ, "SYSFS_PATH": str(scratch / pmu), "PERF_CPUID": PERF[cpu]}
    listed = run("perf", "list", "--deprecated", "pmu", env=env).stdout
    entries = re.findall(r"^  (\S+) *\n((?:     .*\n)*)", listed, re.M)
    names = sorted({name for name, text in entries if name.upper() in wanted and (pmu == "cpu" or pmu in text)})
    codes: Codes = {}
    for start in range(0, len(names), 200):
        batch = names[start:start + 200]
        printed = run("perf", "stat", "-vv", "-e", ",".join(f"{pmu}/{name}/" for name in batch), "true",
                      env=env, status=None).stderr
        blocks = printed.split("perf_event_attr:")[1:]
        # Without the right to count in the kernel, perf tries each event again without it.
        blocks = [block for block in blocks if "exclude_kernel" not in block]
        assert len(blocks) == len(batch), printed[-2000:]
        for name, block in zip(batch, blocks):
            config, config1 = (re.search(rf"^  {key} +(\w+)", block, re.M) for key in ("config", r"\{ bp_addr, config1 \}"))
            codes[name.upper()] = int(config[1], 0) if config else 0, int(config1[1], 0) if config1 else 0
    return codes


def from_libpfm4(dumper: pathlib.Path, cpu: str) -> Codes:
    codes: Codes = {}
    for line in run(dumper, env={**os.environ, "LIBPFM_FORCE_PMU": LIBPFM4[cpu]}).stdout.upper().splitlines():
        event, mask, first, second = line.split("\t")
        codes[f"{event}.{mask}" if mask else event] = int(first, 16) & ~CONTROL_BITS, int(second, 16)
    return codes


def compare(scratch: pathlib.Path, peer: str) -> dict[str, tuple[int, dict[str, str]]]:
    """For each CPU, how many names both have, and how those that differ do."""
    dumper = libpfm4.build_dumper(scratch) if peer == "libpfm4" else None
    results = {}
    for cpu in LIBPFM4 if dumper else PERF:
        ours = from_evcc(cpu)
        theirs = from_libpfm4(dumper, cpu) if dumper else from_perf(scratch, cpu, ours)
        shared = sorted(set(ours) & set(theirs))
        results[cpu] = len(shared), {name: "evcc {:#x} {:#x}, peer {:#x} {:#x}".format(*ours[name], *theirs[name])
                                     for name in shared if ours[name] != theirs[name]}
    return results


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        for peer_name in ("perf", "libpfm4"):
            for cpu_name, (count, differences) in compare(pathlib.Path(temporary), peer_name).items():
                print(f"{peer_name} {cpu_name}: {count - len(differences)} / {count}")
                for event_name, how in differences.items() if sys.argv[1:] else ():
                    print(f"    {event_name}: {how}")
