#!/bin/sh
# Render docs/man into DIRECTORY/manN, with a link for every other name in a page's NAME section.
# usage: man.sh DIRECTORY
set -eu
for source in "$(dirname "$0")"/../docs/man/*.md; do
	page=$(basename "$source" .md)
	section=${page##*.}
	mkdir -p "$1/man$section"
	# The title is for readers of the Markdown. Without it, the other headings move up a level.
	roff=$(sed '1d; s/^##/#/' "$source" | lowdown -s -tman --nroff-nolinks --out-no-smarty --parse-no-metadata \
		--parse-no-intraemph --parse-no-super --parse-no-autolink -M "title=${page%.*}" -M "section=$section" -M source=evcc)
	# The first line asks man to run tbl. A terminal has no separate font for code, so that becomes bold.
	printf '%s\n' "'\\\" t" "$roff" | sed 's/\\fC/\\fB/g' >"$1/man$section/$page"
	# shellcheck disable=SC2013 # words are wanted
	for name in $(sed -n '/^## NAME$/,/ - /{/^#/d; s/ - .*//; s/,/ /g; p;}' "$source"); do
		[ "$name.$section" = "$page" ] || ln -sf "$page" "$1/man$section/$name.$section"
	done
done
