#!/bin/sh
# Join the runtime's files into the texts that --standalone writes, and make a depfile for them.
# usage: join.sh TOP DIRECTORY CC_FOR_BUILD CC [CFLAGS]...
#
# This only concatenates, so the runtime keeps three rules:
# - A name at file scope, static or a macro, is defined in one file only.
# - A function in a private header is declared EVCC_INTERNAL, so that it is dropped if unused.
# - A public function is in runtime/exports.txt, so that --name can rename it.
set -eu
export LC_ALL=C
top=$1 out=$2 cc_for_build=$3
shift 3

# Paths are within runtime/. Each header comes after those that it includes, and is used once.
core_interface='include/evcc.h include/evcc/ibs.h include/evcc/spec.h
	include/evcc/uncore.h include/evcc/metric.h'
linux_interface="$core_interface include/evcc/linux.h"
core_files='include/evcc/format.h core/internal.h core/libc.h core/terms.h core/tables.h
	core/request.h core/schemes/scheme.h core/*.h core/dialects/*.h core/*.c core/*/*.c'
linux_files='linux/*.h linux/detect/*.h linux/pmus/*.h linux/open/threads.h
	linux/plan/parts.h linux/plan/*.h linux/open/*.h linux/read/times.h linux/read/*.h linux/sample/*.h
	linux/metrics/*.h linux/attr/*.h linux/*.c linux/*/*.c ../generated/kernel.c'

# standalone_types.h stands for the standard types' headers. Linux's kernel-doc would take a comment
# with two stars for its own, and a licence tag would claim the event files' text too.
# usage: join_files 'FILE...'
join_files() {
	# shellcheck disable=SC2086 # a list with globs
	(cd "$top/runtime" && printf '%s\n' $1 | awk '!seen[$0]++' | xargs sed -E \
		-e '/^#include ("|<evcc[./]|<std(bool|def|int)\.h>)/d' \
		-e 's,^/\*\*,/*,' -e 's/SPDX-License-Identifier: (.*)/The code of evcc is under the licence \1./')
}

# With --name, EVCC_OWN gives each function a name of its own. usage: interface 'LAYER|...' 'FILE...'
interface() {
	echo '#if defined(EVCC_OWN) && !defined(EVCC_H)'
	sed -En "s/^($1) +(.*)/#define \2 EVCC_OWN(\2)/p" "$top/runtime/exports.txt"
	printf '#endif\n\n'
	cat "$top/runtime/standalone_types.h" && echo
	join_files "$2"
}

# shellcheck disable=SC2086 # a command with its arguments
[ -z "$cc_for_build" ] || set -- $cc_for_build
xxhash=$(echo '#include <xxhash.h>' | "$@" -E -x c - | sed -n 's/^# 1 "\(.*xxhash\.h\)".*/\1/p' | sed -n 1p)
[ -n "$xxhash" ] || { echo "join.sh: $1 does not find xxhash.h" >&2 && exit 1; }
{
	# The core hashes short blocks only, so it needs no vectors or assertions.
	printf '#define %s\n' 'XXH_VECTOR XXH_SCALAR' 'XXH_DEBUGLEVEL 0' 'XXH_STATIC_ASSERT(condition) ((void)0)'
	# It needs no header but those above. The licence is the first comment.
	sed -E '/^ *# *include/d; s/\<alignas\(n\)/_Alignas(n)/; s/[^[:print:][:space:]]/_/g' "$xxhash"
} >"$out/xxhash.txt"

interface core "$core_interface" >"$out/core.h.txt"
interface 'core|linux' "$linux_interface" >"$out/linux.h.txt"
join_files "$linux_files" >"$out/linux.c.txt"
join_files "$core_files" >"$out/core.joined"
{
	echo '/*' && sed 's/^./ &/; s/^/ */' "$top/LICENSE" && echo ' */'
	# Only xxHash's own includes needed <stdlib.h>.
	sed -e "/^#include <xxhash\.h>/r $out/xxhash.txt" -e '/^#include <xxhash\.h>/d' \
		-e '/^#include <stdlib\.h>/d' "$out/core.joined"
} >"$out/core.c.txt"

# With the directories in the depfile, a new source is noticed.
{
	echo "$out/core.c.txt: $top/LICENSE $top/runtime/exports.txt $top/generated/kernel.c"
	echo "$top/runtime/standalone_types.h"
	echo "$xxhash" | sed 's/ /\\ /g'
	find "$top/runtime/include" "$top/runtime/core" "$top/runtime/linux" ! -name '.*' ! -name '*~'
} | paste -s -d ' ' - >"$out/joined.d"
