"""AMD's instruction-based sampling: encodings, capabilities and the derived events."""

import pathlib
import random

from support import EVENTS, Test, encode, evcc, run

UNAVAILABLE, BAD_PERIOD = -7, -9


def bits(word, *places):
    return [word >> place & 1 for place in places]


def fetch_events(control):
    done, miss, translated, l1_miss, l2_miss = bits(control, 50, 51, 52, 55, 56)
    page = control >> 53 & 3 if translated else None
    return dict(enumerate([
        1, not (done or miss or translated or l1_miss or l2_miss), 1, done, not done, translated and not l1_miss,
        l1_miss and not l2_miss, l1_miss and l2_miss, miss, done and not miss, page == 0, page == 1, page == 2, 0,
        control >> 32 & 0xffff], 0xf000))


def branch_events(data):
    resync, returns, taken, wrong, branch = bits(data, 32, 34, 35, 36, 37)
    kinds = [1, wrong, taken, taken and wrong, returns, returns and wrong]
    return dict(enumerate([1, data >> 16 & 0xffff, data & 0xffff, *(branch and kind for kind in kinds), resync], 0xf100))


def memory_events(data3, family):
    load, store, l1_miss, l2_miss, l1_2m, l2_2m, miss, valid = bits(data3, 0, 1, 2, 3, 4, 6, 7, 17)
    l1_1g, load_bank, store_bank, cancelled, l2_1g = bits(0 if family == 0x14 else data3, 5, 9, 10, 12, 19)
    misaligned, forwarded, combining, uncached, locked, buffered = bits(data3, 8, 11, 13, 14, 15, 16)
    l1_hit, l2_hit = valid and not l1_miss, valid and l1_miss and not l2_miss
    return dict(enumerate([
        1, load, store, l1_hit, l2_hit, valid and l1_miss and l2_miss, miss, not miss, misaligned, load_bank,
        store_bank, load and forwarded, load and cancelled, uncached, combining, locked, buffered,
        l1_hit and not l1_2m and not l1_1g, l1_hit and l1_2m, l1_hit and not l1_2m and l1_1g, 0,
        l2_hit and not l2_2m and not l2_1g, l2_hit and l2_2m and not l2_1g, l2_hit and not l2_2m and l2_1g, 0,
        load and miss and data3 >> 32 & 0xffff], 0xf200)) if load or store else {}


def northbridge_events(data2, data3, family):
    remote, owned = bits(0 if family in (0x12, 0x14) else data2, 4, 5)
    source, latency, local = data2 & 7, data3 >> 32 & 0xffff, not remote
    return dict(enumerate([
        local, remote, local and source == 1, *(side and source == kind for kind in (2, 3, 7) for side in (local, remote)),
        source == 2 and not owned, source == 2 and owned, local and latency, remote and latency], 0xf240)) \
        if source and all(bits(data3, 0, 7)) else {}


def expected_line(is_op, family, capabilities, words):
    if len(words) < (5 if is_op else 2) or (is_op and family != 0x10 and words[2] >> 38 & 1):
        return "1 0"
    events = branch_events(words[2]) | memory_events(words[4], family) | northbridge_events(*words[3:5], family) \
        if is_op else fetch_events(words[0])
    target = words[7] if events.get(0xf103) and capabilities & 0x20 and len(words) > 7 else 0
    return " ".join([f"0 {target:x}"] + [f"{code:x}={count:x}" for code, count in events.items() if count])


class Ibs(Test):
    def driver(self):
        evcc(EVENTS, "--cpu", "x86-64/family12h", "-o", self.dir / "tables.c")
        return self.link(pathlib.Path(__file__).with_name("ibs_driver.c"), self.dir / "tables.c")

    def test_derived_events(self):
        chance = random.Random(3)
        samples = [(chance.randrange(2), chance.choice([0x10, 0x12, 0x14, 0x15]), chance.getrandbits(8),
                    [chance.getrandbits(64) for _ in range(chance.choice([1, 4, 7, 8, 8, 9]))]) for _ in range(4000)]
        text = "".join(" ".join(f"{number:x}" for number in (*head, len(words), *words)) + "\n"
                       for *head, words in samples)
        lines = run(self.driver(), input=text).stdout.splitlines()
        for sample, line in zip(samples, lines, strict=True):
            self.assertEqual(line, expected_line(*sample), sample)
        self.assertEqual(len({word[:4] for line in lines for word in line.split()[2:]}), 61)

    def test_capabilities_and_periods(self):
        driver = self.driver()
        for capabilities, spec, status, period in [
            (0, "IBS_OP_ALL:134217727:5", 0, 0x7fffff0), (0, "IBS_OP_ALL:134217728", BAD_PERIOD, 0),
            (0xff, "IBS_FETCH_ALL:1048575", 0, 0xffff0), (0xff, "IBS_FETCH_ALL:1048576", BAD_PERIOD, 0),
            (0x1f, "IBS_OP_ALL:1048576", BAD_PERIOD, 0), (0x5f, "IBS_OP_ALL:1048576", 0, 1048576),
            (0x07, "IBS_OP_ALL.ops", UNAVAILABLE, 0), (0x07, "IBS_OP_ALL.cycles:50001", 0, 50000),
            (0x1f, "IBS_OP_ALL.branch_target_log", UNAVAILABLE, 0), (0x05, "IBS_FETCH_ALL", UNAVAILABLE, 0),
            (0x10, "IBS_OP_ALL.ops", UNAVAILABLE, 0), (0x10, "IBS_FETCH_ALL:60000", 0, 60000),
        ]:
            self.assertEqual(run(driver, "encode", hex(capabilities), spec).stdout, f"{status} {period}\n", spec)

    def test_configs_and_registers(self):
        expected = {
            "IBS_OP_LOAD:0x1234560": ("ibs_op", "0x80000", {"ibs_op_ctl": "0x12a3456"}),
            "IBS_OP_LOAD.cycles:0x10000": ("ibs_op", "0x0", {"ibs_op_ctl": "0x21000"}),
            "IBS_FETCH_ALL:0x10000:rand": ("ibs_fetch", hex(1 << 57), {"ibs_fetch_ctl": "0x201000000001000"}),
        }
        rows = encode(EVENTS, "x86-64/family12h", expected)
        self.assertEqual({spec: (row["pmu"], row["config"], row["registers"]) for spec, row in rows.items()}, expected)

    def test_refusals(self):
        rows = encode(EVENTS, "x86-64/family12h", ["IBS_OP_ALL:u", "IBS_OP_ALL:rand", "IBS_FETCH_ALL:cmask=1"])
        rows |= encode(EVENTS, "x86-64/family12h", ["IBS_OP_ALL"], "--counting")
        self.assertEqual(["error" in row for row in rows.values()], [True] * 4)
