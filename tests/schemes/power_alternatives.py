"""Perf codes that Linux takes for one event: get_alternatives in arch/powerpc/perf/power[678]-pmu.c."""

LISTED = {
    "ppc64/power6": [
        {0x130e8, 0x2000f6, 0x3000fc}, {0x80080, 0x10000d, 0x30000c, 0x4000f0}, {0x80088, 0x200054, 0x3000f0},
        {0x10000a, 0x2000f4, 0x600005}, {0x10000b, 0x2000f5}, {0x10000e, 0x400010}, {0x100010, 0x4000f8},
        {0x10001a, 0x200010}, {0x100026, 0x3000f8}, {0x100054, 0x2000f0}, {0x100056, 0x2000fc},
        {0x1000f0, 0x40000a}, {0x1000f8, 0x200008}, {0x1000fc, 0x400006}, {0x20000e, 0x400007},
        {0x200012, 0x300012}, {0x2000f2, 0x3000f2}, {0x2000f8, 0x300010}, {0x2000fe, 0x300056},
        {0x2d0030, 0x30001a}, {0x30000a, 0x400018}, {0x3000f6, 0x40000e}, {0x3000fe, 0x400056}],
    "ppc64/power7": [
        {0x200f2, 0x300f2}, {0x200f4, 0x600f4}, {0x400fa, 0x500fa}],
    "ppc64/power8": [{0x1d14e, 0x401e8}, {0x2013c, 0x3012e}],
}


def alternatives(cpu: str, code: int) -> set[int]:
    """The code's alternatives, and the code without its counter."""
    found = set().union(*(codes for codes in LISTED.get(cpu, []) if code in codes))
    select = code & 0xfe
    if cpu == "ppc64/power6":
        pmc, rest = code >> 20, code & 0xfffff
        found.add(rest)
        if select in (0x32, 0x34):
            found.add(rest ^ 6 | (5 - pmc) << 20)
        if select in (0x38, 0x3a):
            found.add(rest ^ 2 | (pmc - 2 if pmc > 2 else pmc + 2) << 20)
    if cpu == "ppc64/power7":
        found.add(code & 0xffff)
        if code >> 16 in (2, 4) and select & 0xf8 == 0x40:
            found.add(code - 0x10000 + 8)
        if code >> 16 in (1, 3) and select & 0xf8 == 0x48:
            found.add(code + 0x10000 - 8)
    return found
