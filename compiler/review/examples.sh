#!/bin/sh
# Gather the rules' test examples as the text that `evcc explain` shows, which is also Markdown.
# usage: examples.sh OUTPUT DIRECTORY...    (also writes OUTPUT.d, for ninja)
set -eu
export LC_ALL=C
output=$1
shift

# Bytes that do not print are shown as cat -v does, and a long example is cut.
indent() {
	cat -v | awk 'NR > 24 { print "    ..."; exit } { print ($0 == "" ? "" : "    " substr($0, 1, 160)) }'
}

# The files of the tree $1, leaving out those that the tree $2 has too.
show_tree() {
	(cd "$1" && find . ! -type d | sort) | while read -r file; do
		file=${file#./}
		if [ -h "$1/$file" ]; then
			printf '\n    ==> %s is a link to %s\n' "$file" "$(readlink "$1/$file")"
		elif [ -z "$2" ] || [ -h "$2/$file" ] || ! cmp -s "$1/$file" "$2/$file"; then
			printf '\n    ==> %s\n' "$file"
			indent <"$1/$file"
		fi
	done
}

for folder in $(find "$@" -mindepth 1 -maxdepth 1 -type d | sort); do
	[ -f "$folder/expected" ] || continue
	printf '\f%s\n\nThe mistake:\n' "${folder##*/}"
	show_tree "$folder/bad" ''
	printf '\nWhat evcc says:\n\n'
	indent <"$folder/expected"
	mended=$(show_tree "$folder/good" "$folder/bad")
	printf '\nMended:\n%s\n' "${mended:-
    (the same, without the file at fault)}"
done >"$output"

# A folder's time changes when a rule or a file is added to it.
echo "$output: $(find "$@" ! -type l ! -name '*.py' | tr '\n' ' ')" >"$output.d"
