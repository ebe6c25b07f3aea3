#!/bin/sh
# Write sources.ninja: an object for each C file, and an archive for each folder, named after it.
# With the folders in its depfile, a file that is added or removed is noticed.
# usage: list-sources.sh TOP
set -eu
export LC_ALL=C
top=$1

# usage: list FOLDER RULE [DEFINES]
# shellcheck disable=SC2016 # ninja's variables
list() {
	names=$(cd "$top" && find "$1" -name '[!.]*.c' | sort | sed 's/\.c$//')
	for name in $names; do
		printf 'build $objects/%s.o: %s $srcdir/%s.c\n  defines = %s\n' "$name" "$2" "$name" "${3:-}"
	done
	# shellcheck disable=SC2086 # a list
	echo "build \$objects/${1##*/}.a: archive$(printf ' $objects/%s.o' $names)"
}

{
	for folder in "$top"/compiler/*/; do
		list "compiler/$(basename "$folder")" c11
	done
	list runtime/core c99
	list runtime/linux c99 -D_GNU_SOURCE
	list runtime/tools/common c11
	list runtime/tools/evhelp c11
	list runtime/tools/evprof c11 -D_FILE_OFFSET_BITS=64
} >sources.ninja
mkdir -p build
echo "sources.ninja: $(find "$top/compiler" "$top/runtime" -type d | paste -s -d ' ' -)" >build/.sources.d
