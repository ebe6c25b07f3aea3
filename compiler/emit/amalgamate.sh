#!/bin/sh
# Make one of the texts that --standalone writes, and a depfile for it, in DIRECTORY.
# usage: amalgamate.sh TOP core|linux|xxhash DIRECTORY CC_FOR_BUILD CC [CFLAGS]...
set -eu
export LC_ALL=C
top=$1 layer=$2 out=$3/$2 cc_for_build=$4
shift 4

if [ "$layer" = xxhash ]; then
	# shellcheck disable=SC2086 # a command with its arguments
	[ -z "$cc_for_build" ] || set -- $cc_for_build
	header=$(echo '#include <xxhash.h>' | "$@" -E -x c - | sed -n 's/^# 1 "\(.*xxhash\.h\)".*/\1/p' | sed -n 1p)
	[ -n "$header" ] || { echo "amalgamate.sh: $1 does not find xxhash.h" >&2 && exit 1; }
	echo "$out.txt: $(echo "$header" | sed 's/ /\\ /g')" >"$out.d"
	# Keep only the includes that every compiler has for itself. The licence is the first comment.
	sed -E '/^ *# *include *<std(def|int|align)\.h>/b; /^ *# *include/d; s/[^[:print:][:space:]]/_/g' \
		"$header" >"$out.txt"
	exit
fi

runtime=$top/runtime
directories="$runtime/include/evcc $runtime/core $runtime/core/schemes"
set -- "$runtime/include/evcc.h"
for header in "$runtime"/include/evcc/*.h; do
	case $layer/${header##*/} in
	*/format.h | core/linux.h) ;;
	*) set -- "$@" "$header" ;;
	esac
done
set -- "$@" "$runtime"/core/*.c "$runtime"/core/schemes/*.c
if [ "$layer" = linux ]; then
	directories="$directories $runtime/linux"
	set -- "$@" "$runtime"/linux/*.c "$runtime"/linux/*/*.c "$top/generated/kernel.c"
fi
# With the directories in the depfile, a new source is noticed.
printf '%s' "$out.c.txt: $top/LICENSE $directories" >"$out.d"
awk -v top="$top" -v out="$out" -f "$top/compiler/emit/amalgamate.awk" "$@"
