"""Sum gcov's JSON, on standard input, for compiler/ and runtime/ below the directory named."""

import collections
import json
import os
import sys

Hits = dict[tuple[str, int, int], bool]  # by file, line and branch


def read(top: str) -> tuple[Hits, Hits]:
    """A header's code counts once, and as run if any of its copies ran."""
    lines: Hits = collections.defaultdict(bool)
    branches: Hits = collections.defaultdict(bool)
    for report in map(json.loads, sys.stdin):
        for file in report["files"]:
            path = os.path.relpath(os.path.realpath(file["file"]), top)
            for line in file["lines"] if path.startswith(("compiler/", "runtime/")) else []:
                lines[path, line["line_number"], 0] |= line["count"] > 0
                for index, branch in enumerate(line["branches"]):
                    branches[path, line["line_number"], index] |= branch["count"] > 0
    return lines, branches


def share(hits: Hits, folder: str) -> str:
    chosen = [hit for (path, _, _), hit in hits.items() if path.startswith(folder)]
    return f"{100 * sum(chosen) / len(chosen):.1f}% of {len(chosen):,}"


def main() -> None:
    lines, branches = read(sys.argv[1])
    missed = collections.defaultdict(list)
    for (path, number, _), hit in sorted(lines.items()):
        if not hit:
            missed[path].append(number)
    print("The most lines that never ran:")
    for path, numbers in sorted(missed.items(), key=lambda item: -len(item[1]))[:15]:
        print(f"  {path}:", *numbers)
    for folder in "compiler/", "runtime/":
        print(f"{folder:10} {share(lines, folder)} lines, {share(branches, folder)} branches")


if __name__ == "__main__":
    main()
