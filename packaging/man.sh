#!/bin/sh
# Render docs/man into DIRECTORY/manN, with a link for every other name in a page's NAME section.
# usage: man.sh DIRECTORY
set -eu
for source in "$(dirname "$0")"/../docs/man/*.scd; do
	page=$(basename "$source" .scd)
	section=${page##*.}
	mkdir -p "$1/man$section"
	scdoc <"$source" >"$1/man$section/$page"
	# shellcheck disable=SC2013 # words are wanted
	for name in $(sed -n '/^# NAME$/,/ - /{/^#/d; s/ - .*//; s/,/ /g; p;}' "$source"); do
		[ "$name.$section" = "$page" ] || ln -sf "$page" "$1/man$section/$name.$section"
	done
done
