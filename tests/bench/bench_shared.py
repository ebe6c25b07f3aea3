"""Loading the shared library, built with --events=linux"""

import pathlib

import measure
import support

# Each takes a function's address and calls nothing, so that only the loading is timed.
PROGRAM = "int {0}();\nint (*volatile kept)() = {0};\nint main(void) {{ return 0; }}\n"


def run(scratch: pathlib.Path) -> None:
    support.run(support.TOP / "configure", "--events=linux", "CC=gcc", "CFLAGS=-O2", "LDFLAGS=", cwd=scratch)
    support.run("ninja", "build/libevcc.so", cwd=scratch, timeout=900)
    built = scratch / "build"
    # Both libraries are found in the same way, by a run path.
    peer = pathlib.Path(support.run("gcc", "-print-file-name=libpfm.so").stdout.strip()).resolve().parent
    programs = {"empty": ("int main(void) { return 0; }\n", []),
                "ours": (PROGRAM.format("evcc_system_tables"), [f"-L{built}", f"-Wl,-rpath,{built}", "-levcc"]),
                "peer": (PROGRAM.format("pfm_initialize"), [f"-Wl,-rpath,{peer}", "-lpfm"])}
    for name, (source, flags) in programs.items():
        support.run("gcc", "-O2", "-x", "c", "-", *flags, "-o", scratch / name, input=source)
        support.run(scratch / name)
    empty, ours, theirs = (1000 * time for time in measure.milliseconds(*([scratch / name] for name in programs), runs=2001))
    size = (built / "libevcc.so").stat().st_size / 1e6
    measure.faster(f"libevcc.so ({size:.1f} MB), over an empty program's {empty:.0f} µs", ours - empty, "libpfm4",
                   theirs - empty, "µs", 5)
