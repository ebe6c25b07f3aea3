#!/bin/sh
# usage: coverage.sh [WORD]...
# Line and branch coverage of compiler/ and runtime/ from the tests, or from those that the words
# choose. It builds in build/coverage.
set -eu
top=$(cd "$(dirname "$0")/.." && pwd -P)
mkdir -p build/coverage
cd build/coverage
CC=gcc CFLAGS='-O0 --coverage' "$top/configure"
ninja
# Empty counts that anyone may write, since some tests run programs as another user.
find build -name '*.gcno' | sed 's/gcno$/gcda/' | xargs -n 1 install -m 666 /dev/null
status=0
# The -fsanitize flag changes no code. It tells the tests that the build is slow and brings a heap.
CC=gcc CFLAGS='-O1 -fsanitize-recover=undefined' \
	LDFLAGS='-Wl,-u,__gcov_init,-u,__gcov_merge_add -lgcov' python3 -B "$top/tests/run.py" "$@" || status=$?

find build/objects -name '*.gcno' -exec gcov --branch-probabilities --json-format --stdout {} + 2>/dev/null |
	python3 -B "$top/tests/coverage.py" "$top"
exit $status
