"""Compiling Linux's x86 files, beside jevents.py"""

import json
import pathlib
import shutil
import sys

import measure
import support

LINUX = pathlib.Path("/usr/src/linux-source-6.12.tar.xz")


def write_core_events(arch: pathlib.Path) -> None:
    """Linux's x86 directory without uncore events and metrics, laid out as Linux lays it out."""
    source = support.CORPUS / "linux-6.12/x86"
    for path in source.glob("*/*.json"):
        records = json.loads(path.read_text())
        core = [record for record in records if "EventName" in record and "MetricName" not in record
                and record.get("Unit") in (None, "cpu_core", "cpu_atom")] if isinstance(records, list) else []
        if core:
            copy = arch / "x86" / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(json.dumps(core, indent=4) + "\n")
    shutil.copy(source / "mapfile.csv", arch / "x86")


def smaller(work: str, ours: int, peer: int, most: float) -> None:
    measure.row(work, f"{ours / 1e3:,.0f} kB", f"jevents.py {peer / 1e3:,.0f} kB", f"{ours / peer:.2f}x the size",
                f"at most {most:g}x", ours / peer <= most)


def compare(what: str, scratch: pathlib.Path, arch: pathlib.Path, speed: float | None, size: float) -> None:
    perf = scratch / "tools/perf"
    shutil.copytree(perf / "pmu-events/arch/test", arch / "test")  # jevents.py insists on it
    ours, bare, theirs = scratch / "evcc.c", scratch / "bare.c", scratch / "jevents.c"

    # evcc leaves an output alone if it is current, so both write to standard output.
    compile_ours = [support.EVCC, arch / "x86", "-o"]
    compile_theirs = [sys.executable, perf / "pmu-events/jevents.py", "x86", "all", arch]
    support.run(*compile_ours, ours)
    support.run(*compile_ours, bare, "--no-descriptions")
    support.run(*compile_theirs, theirs)
    times = measure.milliseconds([*compile_ours, "-"], compile_theirs, runs=7)
    measure.faster(f"{what}: JSON to C", times[0], "jevents.py", times[1], "ms", speed)

    headers = ["-D_GNU_SOURCE", *(f"-I{scratch}/tools/{path}" for path in (
        "perf", "perf/util", "perf/util/include", "perf/arch/x86/include", "include", "include/uapi", "lib",
        "lib/perf/include", "arch/x86/include"))]
    peer_size = measure.object_bytes(theirs, *headers)
    smaller(f"{what}: object", measure.object_bytes(ours), peer_size, size)
    smaller(f"{what}: object with --no-descriptions", measure.object_bytes(bare), peer_size, 0.3)

    gcc = ["gcc", "-O2", "-c", "-o", scratch / "timed.o"]
    times = measure.milliseconds([*gcc, *support.INCLUDE, ours], [*gcc, *headers, theirs], runs=5)
    measure.faster(f"{what}: gcc -O2 on the output", times[0], "jevents.py's", times[1], "ms", 1)


def run(scratch: pathlib.Path) -> None:
    if not LINUX.exists():
        measure.row(f"not run: {LINUX} is missing", "", met=False)
        return
    support.run("tar", "-xf", LINUX, "-C", scratch, "--strip-components=1", "linux-source-6.12/tools", timeout=600)
    write_core_events(scratch / "core")
    compare("Core events", scratch, scratch / "core", None, 0.75)
    shutil.copytree(support.CORPUS / "linux-6.12/x86", scratch / "whole/x86", copy_function=shutil.copyfile)
    for directory in scratch / "whole/x86", *(scratch / "whole/x86").glob("*/"):
        directory.chmod(0o755)  # so that the copy of a read-only tree can be removed
    compare("With uncore and metrics", scratch, scratch / "whole", 30, 0.7)
