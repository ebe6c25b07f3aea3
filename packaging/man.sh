#!/bin/sh
# Render each page of the manual whose title is NAME(N) as DIRECTORY/manN/NAME.N, with a link for
# every other name in its Name section.
# usage: man.sh DIRECTORY
set -eu
docs=$(dirname "$0")/../docs
for source in "$docs"/*.md "$docs"/calls/*.md; do
	page=$(sed -n '1s/^# \(.*\)(\([1-8]\))$/\1.\2/p' "$source")
	[ -n "$page" ] || continue
	section=${page##*.}
	mkdir -p "$1/man$section"
	# A man page has no title, so the headings move up a level. Its sections are in capitals.
	roff=$(awk 'NR > 1 { if (/^## /) $0 = toupper($0); sub(/^##/, "#"); print }' "$source" |
		lowdown -s -tman --nroff-nolinks --out-no-smarty --parse-no-metadata --parse-no-intraemph \
			--parse-no-super --parse-no-autolink -M "title=${page%.*}" -M "section=$section" -M source=evcc)
	# The first line asks man to run tbl. A terminal has no separate font for code, so that becomes bold.
	# Lines are left ragged, since narrow table cells cannot be justified.
	printf '%s\n' "'\\\" t" "$roff" | sed -e 's/\\fC/\\fB/g' -e '/^\.TH /a\
.ad l' >"$1/man$section/$page"
	# shellcheck disable=SC2013 # words are wanted
	for name in $(sed -n '/^## Name$/,/ - /{/^#/d; s/ - .*//; s/,/ /g; p;}' "$source"); do
		[ "$name.$section" = "$page" ] || ln -sf "$page" "$1/man$section/$name.$section"
	done
done
