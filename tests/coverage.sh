#!/bin/sh
# usage: coverage.sh [WORD]...
# Line and branch coverage of compiler/ and runtime/ from the tests, or from those that the words
# choose. It builds in build/coverage.
set -eu
top=$(cd "$(dirname "$0")/.." && pwd -P)
mkdir -p build/coverage
cd build/coverage
# Programs that the tests link need only the library's counters, so the flags are kept apart.
CC=gcc CFLAGS='-O0 --coverage' "$top/configure"
ninja
find . -name '*.gcda' -delete
status=0
CC=gcc CFLAGS=-O1 LDFLAGS='-Wl,-u,__gcov_init,-u,__gcov_merge_add -lgcov' python3 -B "$top/tests/run.py" "$@" || status=$?

find build/objects -name '*.gcno' -exec gcov --branch-probabilities --json-format --stdout {} + 2>/dev/null |
	python3 -B "$top/tests/coverage.py" "$top"
exit $status
