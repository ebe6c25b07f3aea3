"""The fixed counters and extra registers of Linux's driver for Intel cores, read from its source."""

import functools
import pathlib
import re
import subprocess
from typing import NamedTuple

SOURCE = pathlib.Path("/usr/src/linux-source-6.12.tar.xz")

# Which tables intel_pmu_init picks: a pattern for evcc's name of the CPU, its constraints, its extra registers.
# The first row that matches applies. A CPU that is newer than the driver gets the generic constraints alone.
DRIVERS = [
    (r"pantherlake|clearwaterforest|novalake|cpu_lowpower|arrowlake_crestmont", "v5_gen", None),
    (r"(lunar|arrow)lake.*(atom|skymont)", "skt", "cmt"),
    (r"(lunar|arrow)lake", "lnc", "lnc"),
    (r"meteorlake.*(atom|crestmont)|sierraforest|grandridge", "grt", "cmt"),
    (r"meteorlake|graniterapids", "glc", "rwc"),
    (r"alderlake.*(atom|gracemont)|alderlaken", "grt", "grt"),
    (r"alderlake|sapphirerapids|emeraldrapids", "glc", "glc"),
    (r"icelake|tigerlake|rocketlake", "icl", "icl"),
    (r"skylake|cascadelake", "skl", "skl"),
    (r"broadwell", "bdw", "snbep"),
    (r"haswell", "hsw", "snbep"),
    (r"ivytown", "ivb", "snbep"),
    (r"jaketown", "snb", "snbep"),
    # OProfile has one table for the client and the server, so it gets the wider masks.
    (r"i386/ivybridge", "ivb", "snbep"),
    (r"i386/sandybridge", "snb", "snbep"),
    (r"ivybridge", "ivb", "snb"),
    (r"sandybridge", "snb", "snb"),
    (r"westmere", "westmere", "westmere"),
    (r"nehalem|core_i7", "nehalem", "nehalem"),
    (r"elkhartlake|snowridge", "slm", "tnt"),
    (r"goldmont", "slm", "glm"),
    (r"knightslanding", "slm", "knl"),
    (r"silvermont", "slm", "slm"),
    (r"bonnell|i386/atom|arch_perfmon", "gen", None),
    (r"core_2", "core2", None),
    (r"i386/(ppro|pii|piii|p6_mobile|core)$", "v1", None),
]
NOT_INTEL_CORES = r"x86/amd|i386/(p4|athlon)"


class Driver(NamedTuple):
    fixed: dict[int, int]  # from a code and mask to its fixed counter
    extra: dict[int, int]  # from a code and mask to the valid bits of config1
    knows_the_cpu: bool


@functools.cache
def source() -> str:
    return subprocess.run(["tar", "-xOf", SOURCE, "--occurrence", "linux-source-6.12/arch/x86/events/intel/core.c"],
                          capture_output=True, text=True, check=True).stdout


def table(name: str) -> str:
    return re.search(rf"^static struct \w+ {name}\[\][^;]*;", source(), re.M)[0]


def driver_of(cpu: str) -> Driver:
    constraints, registers = next(row[1:] for row in DRIVERS if re.search(row[0], cpu))
    fixed = re.findall(r"FIXED_EVENT_CONSTRAINT\((\w+), (\d+)\)", table(f"intel_{constraints}_event_constraints"))
    text = table(f"intel_{registers}_extra_regs") if registers else ""
    extra = re.findall(r"UEVENT_EXTRA_REG\((\w+), \w+, (0x[0-9a-f]+)", text)
    extra += [(code, "0xffff") for code in re.findall(r"LDLAT_EXTRA_REG\((\w+)\)", text)]
    return Driver({int(code, 16): int(counter) for code, counter in fixed},
                  {int(code, 16): int(bits, 16) for code, bits in extra}, constraints != "v5_gen")
