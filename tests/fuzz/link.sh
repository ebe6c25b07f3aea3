#!/bin/sh
# usage: link.sh OBJECTS OUTPUT COMPILER [ARGUMENT]...
# Links the targets with the archives in OBJECTS. The arguments must supply a main.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
top=$here/../..
objects=$1 output=$2
shift 2
# The sources that read files are compiled again, and take the place of those in the archives.
"$@" -D_GNU_SOURCE -I"$top/compiler" -I"$top/runtime" -I"$top/runtime/include" -include "$here/targets/in_memory.h" \
	"$top/compiler/input/tree.c" "$top/compiler/review/waivers.c" "$top/compiler/cli/metric/counts.c" \
	"$top/runtime/linux/system_files.c" "$here"/targets/*.c -Wl,--wrap=descriptors_built_in \
	-Wl,--start-group "$objects"/*.a -Wl,--end-group -lyajl -lutf8proc -lm -o "$output"
