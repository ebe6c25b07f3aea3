"""libpfm4's answers: from the installed library, from its sources, and from ../shared."""

import os
import pathlib
import re
import shlex

from support import ANSWERS, run

# For each event, from a mask's name ("" for none) to its registers. Names are in upper case.
Answers = dict[str, dict[str, tuple[int, int]]]

INSTALLED = {
    "i386/arch_perfmon": "ix86arch", "i386/p4": "netburst", "i386/p4-ht": "netburst", "i386/core_2": "core",
    "i386/atom": "atom", "i386/nehalem": "nhm", "i386/core_i7": "nhm", "i386/westmere": "wsm_dp",
    "i386/sandybridge": "snb", "i386/ivybridge": "ivb", "i386/haswell": "hsw", "i386/broadwell": "bdw",
    "i386/skylake": "skl", "i386/silvermont": "slm", "i386/goldmont": "glm", "i386/knightslanding": "knl",
    "i386/athlon": "amd64_k7", "x86-64/hammer": "amd64_k8_revg", "x86-64/family10": "amd64_fam10h_istanbul",
    "x86-64/family11h": "amd64_fam11h_turion", "x86-64/family12h": "amd64_fam12h_llano",
    "x86-64/family14h": "amd64_fam14h_bobcat", "x86-64/family15h": "amd64_fam15h_interlagos",
    "x86-64/generic": "amd64_fam16h",
}
POWER = [f"ppc64/power{generation}" for generation in range(6, 10)]

# A library built for x86-64 leaves these out.
IN_SOURCES = {
    "i386/ppro": "intel_ppro", "i386/pii": "intel_pii", "i386/piii": "intel_p6", "i386/p6_mobile": "intel_pm",
    "i386/core": "intel_coreduo", "arm/armv6": "arm_1176", "arm/armv7": "arm_cortex_a8",
    "arm/armv7-ca7": "arm_cortex_a7", "arm/armv7-ca9": "arm_cortex_a9", "arm/armv7-ca15": "arm_cortex_a15",
    "arm/armv7-krait": "arm_qcom_krait", "arm/armv8-ca53": "arm_cortex_a53", "arm/armv8-ca57": "arm_cortex_a57",
    "arm/armv8-xgene": "arm_xgene", "arm/armv8-thunderx2": "arm_cavium_tx2", "mips/74K": "mips_74k",
    "s390/z10": "s390x_cpumf", "s390/z196": "s390x_cpumf", "s390/zEC12": "s390x_cpumf", "s390/z13": "s390x_cpumf",
}


def build_dumper(scratch: pathlib.Path) -> pathlib.Path:
    source = pathlib.Path(__file__).with_name("libpfm4_dump.c")
    run(*shlex.split(os.environ.get("CC", "cc")), source, "-lpfm", "-o", scratch / "dump")
    return scratch / "dump"


def from_library(dumper: pathlib.Path, cpu: str) -> Answers:
    answers: Answers = {}
    for line in run(dumper, env={**os.environ, "LIBPFM_FORCE_PMU": INSTALLED[cpu]}).stdout.upper().splitlines():
        event, mask, first, second = line.split("\t")
        answers.setdefault(event, {})[mask] = int(first, 16), int(second, 16)
    return answers


def from_sources(top: pathlib.Path, cpu: str) -> Answers:
    text = (top / "lib/events" / f"{IN_SOURCES[cpu]}_events.h").read_text(errors="replace")
    masks = {table: re.findall(r'\.uname\s*=\s*"(\w+)".*?\.ucode\s*=\s*(\w+)', body, re.S)
             for table, body in re.findall(r"umask_t (\w+)\[\]\s*=\s*\{(.*?)\n\};", text, re.S)}
    answers: Answers = {}
    for entry in re.findall(r"\{[^{}]*\}", text):
        name = re.search(r'\.name\s*=\s*"(\w+)"', entry)
        code = re.search(r"\.(?:code|ctrnum)\s*=\s*(\d\w*)", entry)
        table = re.search(r"\.umasks\s*=\s*(\w+)", entry)
        if name and code:
            listed = masks[table[1]] if table else [("", "0")]
            answers.setdefault(name[1].upper(), {mask.upper(): (int(code[1], 0) | int(bits, 0), 0)
                                                 for mask, bits in listed})
    return answers


def power_codes(cpu: str) -> dict[str, set[int]]:
    """A name's codes, with those that libpfm4 lists as NAME_ALT."""
    codes: dict[str, set[int]] = {}
    for line in (ANSWERS / "libpfm4-power.tsv").read_text().splitlines()[1:]:
        listed_cpu, name, code = line.split("\t")
        if listed_cpu == cpu:
            codes.setdefault(re.sub(r"_ALT\d*$", "", name), set()).add(int(code, 16))
    return codes
