#!/bin/sh
# usage: run.sh TARGET[,TARGET]...|all SECONDS [LIBFUZZER OPTION]...
# Builds in build/fuzz, where new inputs go to corpus/TARGET, failing ones to faults/ and the output to logs/.
# Each target runs for SECONDS, and EVCC_FUZZ_JOBS of them at a time. With 0 seconds it only builds.
set -eu
top=$(cd "$(dirname "$0")/../.." && pwd)
here=$top/tests/fuzz
known=$(cd "$here/corpus" && echo *)

usage() {
	echo "usage: $0 TARGET[,TARGET]...|all SECONDS [OPTION]...; the targets: $known" >&2
	exit 2
}

build() {
	flags='-O2 -g1 -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all'
	# Tracing comparisons takes a third of the time, and tells little about text.
	flags="$flags -fno-sanitize-coverage=trace-cmp,stack-depth"
	[ -e config.ninja ] || CC=clang CFLAGS=$flags "$top/configure"
	ninja build/evcc build/libevcc.a
	[ -e fuzzer ] && [ -z "$(find build/evcc build/libevcc.a "$here/targets" "$here"/*.c -newer fuzzer)" ] && return
	# shellcheck disable=SC2086 # a list
	"$here/link.sh" build/objects fuzzer.new clang -fsanitize=fuzzer $flags "$here/guarded_arena.c"
	mv fuzzer.new fuzzer
}

# The rules' examples are seeds too.
add_examples() {
	mkdir -p corpus/json corpus/oprofile
	find "$top/tests/rules" -mindepth 2 -type d -name bad | while read -r example; do
		[ -n "$(find "$example" -name '*.json')" ] && target=json || target=oprofile
		(cd "$example" && find . -type f -printf '-- %P --\n' -exec cat {} \;) \
			>"corpus/$target/$(basename "$(dirname "$example")")"
	done
}

# usage: fuzz TARGET [OPTION]...
fuzz() {
	target=$1
	shift
	mkdir -p "corpus/$target"
	if EVCC_FUZZ_TARGET=$target ./fuzzer "corpus/$target" "$here/corpus/$target" -max_total_time="$seconds" \
		-max_len=3000 -timeout=20 -entropic=0 -print_final_stats=1 -artifact_prefix="faults/$target-" "$@" >"logs/$target" 2>&1; then
		echo "$target: $(sed -n 's/^stat::number_of_executed_units: *//p' "logs/$target") inputs, no fault"
	else
		echo "$target: FAILED; see build/fuzz/logs/$target"
		return 1
	fi
}

# usage: take_targets [OPTION]...; each job takes the next target that no other has begun.
take_targets() {
	result=0
	for next in $targets; do
		mkdir "$begun/$next" 2>/dev/null || continue
		fuzz "$next" "$@" || result=1
	done
	return $result
}

[ $# -ge 2 ] || usage
[ "$1" = all ] && targets=$known || targets=$(echo "$1" | tr , ' ')
seconds=$2
shift 2
for target in $targets; do
	[ -d "$here/corpus/$target" ] || usage
done
mkdir -p build/fuzz/faults build/fuzz/logs
cd build/fuzz
(
	flock 9
	build
	add_examples
) 9>lock
[ "$seconds" != 0 ] || exit 0

# Recording a stack at each malloc takes much of the time. A saved input, run again, shows them.
export ASAN_OPTIONS="${ASAN_OPTIONS:-malloc_context_size=0:quarantine_size_mb=16}"
export EVCC_FUZZ_EVENTS="${EVCC_FUZZ_EVENTS:-$top/events}"
begun=$(mktemp -d)
trap 'rm -r "$begun"' EXIT
jobs='' status=0
for _ in $(seq "${EVCC_FUZZ_JOBS:-1}"); do
	take_targets "$@" &
	jobs="$jobs $!"
done
for job in $jobs; do
	wait "$job" || status=1
done
exit $status
