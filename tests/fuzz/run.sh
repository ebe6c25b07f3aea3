#!/bin/sh
# usage: run.sh TARGET SECONDS [LIBFUZZER OPTION]...
# Builds in build/fuzz, where new inputs go to corpus/TARGET and failing ones to faults/.
# With 0 seconds it only builds.
set -eu
top=$(cd "$(dirname "$0")/../.." && pwd)
here=$top/tests/fuzz
if [ $# -lt 2 ] || [ ! -d "$here/corpus/$1" ]; then
	echo "usage: $0 TARGET SECONDS [OPTION]...; the targets: $(cd "$here/corpus" && echo *)" >&2
	exit 2
fi
target=$1 seconds=$2
shift 2
flags='-O1 -g1 -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all'
mkdir -p build/fuzz/faults "build/fuzz/corpus/$target"
cd build/fuzz

(
	flock 9
	[ -e config.ninja ] || CC=clang CFLAGS=$flags "$top/configure"
	ninja build/evcc build/libevcc.a
	[ -e fuzzer ] && [ -z "$(find build/evcc build/libevcc.a "$here"/*.[ch] -newer fuzzer)" ] && exit
	# shellcheck disable=SC2086 # a list
	clang $flags -fsanitize=fuzzer -D_GNU_SOURCE -I"$top/compiler" -I"$top/runtime" -I"$top/runtime/include" \
		-DARENA_SEPARATE "$top/compiler/base/memory.c" \
		"$here/bundle.c" "$here/ring.c" "$here/specs.c" "$here/targets.c" "$here/tree.c" \
		-Wl,--start-group build/objects/*.a -Wl,--end-group -lyajl -lutf8proc -o fuzzer
) 9>lock
[ "$seconds" != 0 ] || exit 0

# The rules' examples are seeds too.
find "$top/tests/rules" -mindepth 2 -type d -name bad | while read -r example; do
	case $target:$(find "$example" -name '*.json') in
	oprofile: | json:?*) ;;
	*) continue ;;
	esac
	(cd "$example" && find . -type f -printf '-- %P --\n' -exec cat {} \;) \
		>"corpus/$target/$(basename "$(dirname "$example")")"
done

export EVCC_FUZZ_TARGET="$target" EVCC_FUZZ_EVENTS="${EVCC_FUZZ_EVENTS:-$top/events}"
exec ./fuzzer "corpus/$target" "$here/corpus/$target" -max_total_time="$seconds" -max_len=3000 -timeout=20 \
	-close_fd_mask=3 -print_final_stats=1 -artifact_prefix="faults/$target-" "$@"
