"""Run every tests/*/test_*.py, or the modules whose path holds one of the arguments.

Run it from the build directory. Each module gets a process of its own.
"""

import concurrent.futures
import importlib
import os
import pathlib
import signal
import sys
import time
import unittest

TESTS = pathlib.Path(__file__).resolve().parent


def run_module(path: pathlib.Path) -> tuple[int, int, int, str]:
    """Return the counts of passed, failed and skipped tests, and a report."""
    name = ".".join(path.relative_to(TESTS).with_suffix("").parts)
    started = time.monotonic()
    result = unittest.TestResult()
    unittest.defaultTestLoader.loadTestsFromModule(importlib.import_module(name)).run(result)
    problems = result.failures + result.errors + result.expectedFailures
    problems += [(test, "passed, but is marked as failing") for test in result.unexpectedSuccesses]
    failed = len({getattr(test, "test_case", test).id() for test, _ in problems})
    skipped = len(result.skipped)
    lines = [f"{'FAIL' if failed else 'ok  '} {name} ({result.testsRun} tests, {time.monotonic() - started:.1f} s)"]
    lines += [f"     skipped {test}: {reason}" for test, reason in result.skipped]
    lines += [f"--- {test}\n{trace}" for test, trace in problems[:20]]
    return max(result.testsRun - failed - skipped, 0), failed, skipped, "\n".join(lines)


def stop_passing_on_ignored_signals() -> None:
    """Under nohup or in the background, programs would inherit these as ignored. Exec resets a handler."""
    for number in signal.SIGHUP, signal.SIGINT, signal.SIGQUIT:
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


def main() -> int:
    stop_passing_on_ignored_signals()
    wanted = sys.argv[1:] or [""]
    paths = [p for p in sorted(TESTS.glob("*/test_*.py")) if any(w in str(p.relative_to(TESTS)) for w in wanted)]
    passed = failed = skipped = 0
    with concurrent.futures.ProcessPoolExecutor(os.cpu_count()) as pool:
        for more_passed, more_failed, more_skipped, report in pool.map(run_module, paths):
            passed, failed, skipped = passed + more_passed, failed + more_failed, skipped + more_skipped
            print(report, flush=True)
    print(f"{passed} passed, {failed} failed" + (f", {skipped} skipped" if skipped else ""))
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main())
