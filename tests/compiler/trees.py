"""Making small trees, and looking at what the compiler makes of them."""

import collections
import pathlib
import re
import typing

from support import TOP, ZERO_MASK, Test, encode, evcc, evcc_json, run

CPU = "i386/haswell"  # Intel's scheme, four counters

# enum evcc_status
UNKNOWN_MASK, WITHHELD, NO_PERF_CONFIG = -3, -6, -10

Contents = typing.Union[str, bytes]
Files = dict[str, Contents]
Row = collections.namedtuple("Row", "cpu_counters found status code mask minimum counters type config precise text")


def cpu_files(events: Contents, masks: Contents = ZERO_MASK, name: str = CPU, **more: Contents) -> Files:
    return {f"{name}/{file}": text for file, text in {"events": events, "unit_masks": masks, **more}.items()}


def mask(name: str, kind: str, default: str, *entries: str) -> str:
    return f"name:{name} type:{kind} default:{default}\n" + "".join(f"\t{entry}\n" for entry in entries)


def findings(stderr: str) -> list[tuple[str, int, int, str]]:
    """The file name, line, column and rule of each finding."""
    return [(file, int(line), int(column), rule) for file, line, column, rule in
            re.findall(r"^\S*?([^/\s]+):(\d+):(\d+): (?:error|warning): .* \[([\w-]+)\]$", stderr, re.M)]


class TreeTest(Test):
    made = 0

    def fresh(self, files: Files) -> pathlib.Path:
        self.made += 1
        return self.tree(files, f"tree{self.made}")

    def compiled(self, files: Files, *options: str) -> str:
        return evcc(self.fresh(files), "-o", "-", *options).stdout

    def refused(self, files: Files) -> list[tuple[str, int, int, str]]:
        """The findings on a tree that must not compile."""
        done = evcc(self.fresh(files), "-o", "-", status=1)
        self.assertEqual(done.stdout, "")
        self.assertEqual(done.stderr.count("\nhelp: "), len(findings(done.stderr)), done.stderr)
        return findings(done.stderr)

    def listed(self, files: Files, cpu: str = CPU) -> dict[str, dict]:
        return {row["name"]: row for row in evcc_json("list", self.fresh(files), "--cpu", cpu, status=0)}

    def assert_configs(self, files: Files, expected: dict[str, typing.Union[int, str]], cpu: str = CPU) -> None:
        """Each spec, in the counting form, gives its config, or an error that holds its text."""
        rows = encode(self.fresh(files), cpu, expected, "--counting")
        got = {spec: int(row["config"], 16) if "config" in row else row.get("error", "no config")
               for spec, row in rows.items()}
        self.assertEqual({spec: expected[spec] if str(expected[spec]) in str(value) and isinstance(expected[spec], str)
                          else value for spec, value in got.items()}, expected)

    def dumped(self, tree: pathlib.Path, *options: str) -> dict[str, dict[str, Row]]:
        """Every name of every CPU, as a program linked with the tables sees it."""
        evcc(tree, "-o", self.dir / "tables.c", *options)
        program = self.link(TOP / "tests/compiler/dump.c", self.dir / "tables.c", "-trigraphs")
        cpus: dict[str, dict[str, Row]] = collections.defaultdict(dict)
        for line in run(program).stdout.split("\n")[:-1]:
            cpu, name, *numbers, text = line.split("\t", 12)
            cpus[cpu][name] = Row(*map(int, numbers), text)
        return cpus
