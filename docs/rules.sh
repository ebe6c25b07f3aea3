#!/bin/sh
# Write rules.md from what `evcc explain` says; with --verify, fail if it is stale.
# usage: rules.sh EVCC [--verify]
set -eu
evcc=$1
target=$(dirname "$0")/rules.md

list=$("$evcc" explain)
page=$(
	cat <<'END'
# Rules

What `evcc check` looks for. `evcc explain RULE` prints the same text, and [Reviewing](reviewing.md) says how to
waive a finding. `docs/rules.sh` makes this page from the rule table and the tests' examples.

| Rule | Level | Finds |
|---|---|---|
END
	printf '%s\n' "$list" | while read -r rule level summary; do
		printf '| [%s](#%s) | %s | %s |\n' "$rule" "$rule" "$level" "$summary"
	done
	printf '%s\n' "$list" | while read -r rule _; do
		printf '\n## %s\n\n' "$rule"
		"$evcc" explain "$rule"
	done
)

if [ -f "$target" ] && [ "$page" = "$(cat "$target")" ]; then
	exit 0
elif [ "${2:-}" = --verify ]; then
	echo "$target is stale: run 'make regen'" >&2
	exit 1
fi
printf '%s\n' "$page" >"$target"
