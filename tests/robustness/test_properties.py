"""Seeded properties: what goes in comes back, nothing else does, and order does not matter."""

import itertools
import random
import string

from compiler.trees import CPU, TreeTest, cpu_files, mask
from support import encode, event

LETTERS = string.ascii_letters + string.digits + "_"
FLAGS = {"edge": 1 << 18, "any": 1 << 21, "inv": 1 << 23, "cmask=1f": 0x1f << 24}


def random_names(rng, count):
    """Of every length that the hash treats differently. None reads as a raw code."""
    lengths = [*range(1, 34), 63, 64, 65, 127, 128, 129, 239, 240, 241, 254]
    names = {rng.choice("EeXx") + "".join(rng.choices(LETTERS, k=rng.choice(lengths))) for _ in range(count)}
    return rng.sample(sorted(names), len(names))


def random_cpu(rng, cpu, size):
    """Its files, and each name's config, minimum and counters."""
    events, masks, facts = "", "", {}
    for number, name in enumerate(random_names(rng, size)):
        code, minimum, counters = rng.randrange(1, 0xb0), rng.randrange(1, 1 << 32), rng.sample(range(4), rng.randint(1, 4))
        lines, entries = [], random_names(rng, rng.randint(1, 6))
        for entry in entries:
            value, flags = rng.randrange(0x20, 256), rng.sample(list(FLAGS), rng.randint(0, 4))
            lines.append(f"{value:#x} extra:{','.join(flags)} {entry} Words")
            facts[f"{name}.{entry}"] = (code | value << 8 | sum(map(FLAGS.get, flags)), minimum,
                                        sum(1 << counter for counter in counters))
        default = rng.choice(entries)
        facts[name] = facts[f"{name}.{default}"]
        masks += mask(f"m{number}", rng.choice(["exclusive", "bitmask"]), default, *lines)
        events += f"event:{code:#x} counters:{','.join(map(str, counters))} um:m{number} minimum:{minimum} name:{name} :\n"
    return cpu_files(events, masks, cpu, cpu="scheme: intel\ncounters: 4\n"), facts


def random_tree(rng):
    files, facts = {}, {}
    for size in [1, 1, 2, 2, 3, 4, 5, 7, 8, 16, 17, 64, 300]:
        cpu = f"{rng.choice(['one', 'two'])}/core{len(facts)}"
        more, facts[cpu] = random_cpu(rng, cpu, size)
        files |= more
    return files, facts


class Properties(TreeTest):
    def test_a_random_tree_comes_back_from_linked_tables(self):
        for seed in range(3):
            files, facts = random_tree(random.Random(seed))
            for cpu, names in self.dumped(self.fresh(files)).items():
                self.assertEqual({name: (row.config, row.minimum, row.counters) for name, row in names.items()},
                                 facts.pop(cpu))
            self.assertEqual(facts, {})

    def test_no_other_name_matches(self):
        rng = random.Random(4)
        for size in 1, 2, 30:
            files, facts = random_cpu(rng, CPU, size)
            near = set(random_names(rng, 200))
            for name in facts:
                at = rng.randrange(1, len(name))
                near |= {name[:-1], name + "_", name + name[-1], name[:at] + name[at + 1:],
                         name[:at] + rng.choice(LETTERS) + name[at + 1:],
                         name[:at] + chr(ord(name[at]) ^ 0x20) + name[at + 1:]}
            known = {name.lower() for name in facts}
            near = sorted(name for name in near if name.lower() not in known)
            rows = encode(self.fresh(files), CPU, near)
            self.assertEqual([name for name in near if "error" not in rows[name]], [])

    def test_any_letter_case_matches(self):
        rng = random.Random(5)
        files, facts = random_cpu(rng, CPU, 100)
        folded = [name.lower() for name in facts]
        self.assert_configs(files, {"".join(rng.choice([letter, letter.swapcase()]) for letter in name): config
                                    for name, (config, _, _) in facts.items() if folded.count(name.lower()) == 1})

    def test_order_of_creation_does_not_matter(self):
        rng = random.Random(6)
        files, _ = random_tree(rng)
        outputs = {self.compiled(dict(rng.sample(list(files.items()), len(files)))) for _ in range(4)}
        self.assertEqual(len(outputs), 1)

    def check_distinct(self, names, absent):
        arm = "arm/armv8-ca57"
        files = cpu_files("".join(event(name, code) for code, name in enumerate(names)), name=arm)
        self.assert_configs(files, {**{name: code for code, name in enumerate(names)}, **absent}, arm)

    def test_thousands_of_names_that_differ_only_in_case(self):
        *names, last = map("".join, itertools.product(*zip("abcdefghijkl", "ABCDEFGHIJKL")))
        self.check_distinct(names, {last: "could be any of"})

    def test_thousands_of_names_that_differ_only_in_bit_5(self):
        *names, last = map("".join, itertools.product("E", *["[{", "]}", "^~", "@`"] * 3))
        self.check_distinct(names, {last: "unknown event"})

    def test_long_names_that_differ_in_one_byte(self):
        self.check_distinct(["x" * at + "y" + "x" * (254 - at) for at in range(255)], {"x" * 255: "unknown event"})
