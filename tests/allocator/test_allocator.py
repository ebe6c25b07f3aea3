"""evcc_allocate against brute force, on seeded random trees.

Here an event is a list of ways to count it, the preferred first, each a code and its counters.
"""

import collections
import pathlib
import random

import support
from support import ZERO_MASK, evcc, event, run

UNAVAILABLE, CONFLICT, BAD_ARGUMENT = -7, -11, -13
FIRST_FIXED = 32


def first_fit(events, taken=()):
    """The first assignment, as (counter, code) pairs, in the order of events, ways and counters."""
    if not events:
        return []
    for code, counters in events[0]:
        for counter in sorted(set(counters) - set(taken)):
            rest = first_fit(events[1:], (*taken, counter))
            if rest is not None:
                return [(counter, code), *rest]
    return None


def best_fit(events):
    return first_fit([ways[:1] for ways in events]) or first_fit(events)


def marked(items, bits):
    return [item for n, item in enumerate(items) if bits >> n & 1]


def commas(numbers):
    return ",".join(map(str, sorted(numbers)))


class RandomCpu:
    """Six listed counters, two fixed ones, alternatives, and events that the hardware may lack."""

    def __init__(self, rng):
        self.ways, self.filters, self.lines = {}, {}, ""
        for n in range(12):
            name, free = f"E{n}", rng.sample(range(6), 6)
            if n < 2:
                self.filters[name] = n
                self.ways[name] = [(n + 1, range(32))]
                self.lines += event(name, n + 1, counters="cpuid").replace("name:", f"filter:{n} name:")
                continue
            self.ways[name] = []
            for way in range(rng.choice([1, 1, 2, 3])):
                counters = [free.pop() for _ in range(rng.randint(1, 2))]
                self.ways[name].append((n * 16 + way, counters))
                self.lines += event(name, n * 16 + way, counters=commas(counters))
        for n in range(2):
            self.ways[f"F{n}"] = [(0xf0 + n, [FIRST_FIXED + n])]
            self.lines += event(f"F{n}", 0xf0 + n)

    def files(self, name):
        return {f"{name}/events": self.lines, f"{name}/unit_masks": ZERO_MASK,
                f"{name}/cpu": "scheme: intel\ncounters: 6\nfixed: F0 0\nfixed: F1 1\n"}

    def events(self, specs, present):
        return [[(code, [c for c in counters if c < present or c >= FIRST_FIXED])
                 for code, counters in self.ways[spec]] for spec in specs]


class RandomGroups:
    """Groups of four, which may hold a name twice."""

    def __init__(self, rng):
        self.groups = {number: rng.choices("ABCDEFG", k=4) for number in range(1, 9)}

    def files(self, name):
        rows = [(number, counter, f"{letter}_GRP{number}") for number, letters in self.groups.items()
                for counter, letter in enumerate(letters)]
        return {f"{name}/events": "".join(event(text, n * 16 + c, counters=c) for n, c, text in rows),
                f"{name}/event_mappings": "".join(f"event:{n * 16 + c:#x} mmcr0:0x0 mmcr1:{n:#x} mmcra:0x0\n"
                                                  for n, c, _ in rows),
                f"{name}/unit_masks": ZERO_MASK, f"{name}/cpu": "scheme: power-groups\ncounters: 4\n"}

    def spec(self, rng, near):
        number = near if rng.random() < 0.8 else rng.choice(list(self.groups))
        return rng.choice(self.groups[number]) + rng.choice(["", "", f"_GRP{number}"])

    def holding(self, specs):
        return [number for number, letters in self.groups.items()
                if all(spec[0] in letters and spec[1:] in ("", f"_GRP{number}") for spec in specs)]

    def fit(self, specs, numbers):
        for number in numbers:
            fit = best_fit([[(number * 16 + counter, [counter]) for counter, letter in enumerate(self.groups[number])
                             if spec[0] == letter] for spec in specs])
            if fit:
                return [(*pair, number) for pair in fit]
        return None


class Allocator(support.Test):
    def allocate(self, cpus, cases):
        """For each (CPU, counters, missing, specs): status, culprits and (counter, code, group)s."""
        tree = self.tree({path: text for name, cpu in cpus.items() for path, text in cpu.files(name).items()})
        self.assertEqual(evcc(tree, "-o", self.dir / "tables.c").stderr, "")
        program = self.link(pathlib.Path(__file__).with_name("allocate.c"), self.dir / "tables.c")
        lines = run(program, input="".join(f"{name} {present} {missing} {' '.join(specs)}\n"
                                           for name, present, missing, specs in cases)).stdout.splitlines()
        self.assertEqual(len(lines), len(cases))
        rows = [[int(word) for word in line.split()] for line in lines]
        return [(row[0], row[1], list(zip(row[2::3], row[3::3], row[4::3]))) for row in rows]

    def test_counters(self):
        rng = random.Random(1)
        cpus = {f"test/cpu{n}": RandomCpu(rng) for n in range(30)}
        cases = [(name, rng.choice([3, 5, 6, 6, 6, 8]), rng.choice([0, 0, 0, 1, 2, 3]),
                  rng.choices(list(cpu.ways), k=rng.randint(1, 7))) for name, cpu in cpus.items() for _ in range(200)]
        seen = collections.Counter()
        for case, (status, culprits, given) in zip(cases, self.allocate(cpus, cases)):
            name, present, missing, specs = case
            events = cpus[name].events(specs, present)
            lacking = [n for n, spec in enumerate(specs) if missing >> cpus[name].filters.get(spec, 9) & 1]
            if lacking:
                self.assertEqual((status, culprits), (UNAVAILABLE, 1 << lacking[0]), case)
            elif fit := best_fit(events):
                self.assertEqual((status, culprits, given), (0, 0, [(*pair, 0) for pair in fit]), case)
                seen["alternative"] += any(code != ways[0][0] for (_, code), ways in zip(fit, events))
            else:
                self.assertEqual(status, CONFLICT, case)
                self.assertIsNone(first_fit(marked(events, culprits)), case)
                seen["bystander"] += culprits != (1 << len(specs)) - 1
            seen[status] += 1
        self.assertGreater(min(seen[kind] for kind in (0, UNAVAILABLE, CONFLICT, "alternative", "bystander")), 200)

    def test_power_groups(self):
        rng = random.Random(2)
        cpus = {f"ppc64/cpu{n}": RandomGroups(rng) for n in range(20)}
        cases = [(name, 4, 0, [cpu.spec(rng, near) for _ in range(rng.randint(1, 5))])
                 for name, cpu in cpus.items() for near in rng.choices(list(cpu.groups), k=200)]
        seen = collections.Counter()
        for case, (status, culprits, given) in zip(cases, self.allocate(cpus, cases)):
            cpu, specs = cpus[case[0]], case[3]
            if fit := cpu.fit(specs, cpu.holding(specs)):
                self.assertEqual((status, culprits, given), (0, 0, fit), case)
            else:
                self.assertEqual(status, CONFLICT, case)
                self.assertNotEqual(culprits, 0, case)
                # They clash in a group that has every name or, if there is none, share no group.
                blamed = marked(specs, culprits)
                self.assertTrue(any(not cpu.fit(blamed, [number]) for number in cpu.holding(specs))
                                or not cpu.holding(blamed), (case, culprits))
            seen[status] += 1
        self.assertGreater(min(seen[0], seen[CONFLICT]), 500)

    def test_limits(self):
        cpus = {"test/cpu": RandomCpu(random.Random(3))}
        full, over, most, too_many, empty = self.allocate(
            cpus, [("test/cpu", 32, 0, ["E0"] * count) for count in (32, 33, 64, 65, 0)])
        self.assertEqual(full, (0, 0, [(counter, 1, 0) for counter in range(32)]))
        self.assertEqual(over[:2], (CONFLICT, (1 << 33) - 1))
        self.assertEqual((most[0], too_many[0], empty), (CONFLICT, BAD_ARGUMENT, (0, 0, [])))
