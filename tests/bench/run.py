"""Run every tests/bench/bench_*.py, or those whose name holds one of the arguments.

Run it from the build directory. Each module has run(scratch), which prints rows with measure.row.
"""

import importlib
import pathlib
import sys
import tempfile

HERE = pathlib.Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

import measure  # noqa: E402
import support  # noqa: E402


def main() -> int:
    if not support.CORPUS.is_dir():
        print("the benchmarks need the event trees in ../shared/corpus", file=sys.stderr)
        return 2
    for path in sorted(HERE.glob("bench_*.py")):
        if any(word in path.stem for word in sys.argv[1:] or [""]):
            module = importlib.import_module(path.stem)
            print(f"\n## {module.__doc__.splitlines()[0]}\n\n{measure.HEADING}", flush=True)
            with tempfile.TemporaryDirectory(prefix="evcc-bench-") as scratch:
                module.run(pathlib.Path(scratch))
    print(f"\n{measure.outcomes.count(True)} targets met, {measure.outcomes.count(False)} missed")
    return 0


if __name__ == "__main__":
    sys.exit(main())
