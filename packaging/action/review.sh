#!/bin/sh
# The action's second step: review the checkout's event files against their base.
# action.yml names its environment, and docs/contributing-events.md says what it does.
set -euf
exec 2>&1

# GitHub keeps this many annotations of each severity from a step, and 1 MiB of summary.
most_annotations=10
most_bytes=400000 # for each of the summary's two parts

work=$(mktemp -d)
: >"$work/annotations"

# Until the end, the runner must not take a line of a contribution for a command.
token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "::stop-commands::$token"

# Those over the limit are printed before commands resume, so that the log has them as text.
annotate() {
	awk -v most=$most_annotations -v resume="::$token::" '
		{ if (++seen[$1] <= most) kept = kept $0 "\n"; else { print; left++ } }
		END {
			printf "%s\n%s", resume, kept
			if (left) print "::notice title=evcc::Findings that GitHub has no room to annotate: " \
				left ". The log has them all."
		}' "$work/annotations"
	rm -rf "$work"
}
trap annotate EXIT

# The message becomes part of a command, so it must hold nothing from an input.
complain() { echo "::error title=evcc::$1" >>"$work/annotations"; }

give_up() {
	complain "$1"
	exit 2
}

# The tree as a path from the workspace, which annotations need, and that cannot pass for an option.
find_tree() {
	tree=${REVIEW_PATH:-}
	for place in tools/perf/pmu-events/arch lib/libpmc/pmu-events/arch pmu-events/arch events; do
		if [ -z "$tree" ] && [ -d $place ] && [ ! -e mapfile.csv ]; then tree=$place; fi
	done
	case $tree in /*) ;; *) tree=./$tree ;; esac
	real=$(cd "$tree" && pwd -P) || give_up "The input 'path' names no directory."
	case $real/ in
	"$(pwd -P)"/*) tree=.${real#"$(pwd -P)"} ;;
	*) give_up "The input 'path' leads outside the workspace." ;;
	esac
	case $tree in ./[!-]*) tree=${tree#./} ;; esac
	top=$(git -C "$tree" rev-parse --show-toplevel) || give_up "The event files are not in a git checkout."
}

in_git() { git -C "$top" "$@"; }

is_shallow() { [ "$(in_git rev-parse --is-shallow-repository)" = true ]; }

local_commit() { in_git rev-parse -q --verify --end-of-options "$1^{commit}"; }

# Print the commit that a name stands for, fetching it if the clone lacks it.
find_commit() {
	local_commit "$1" && return
	in_git check-ref-format "refs/heads/$1" || return
	depth=
	if is_shallow; then depth=--depth=1; fi
	in_git fetch -q --no-tags $depth --end-of-options origin "$1" >&2 && local_commit FETCH_HEAD
}

# Print the commit at which HEAD left this one's history; or this one, if that is too far back.
fork_point() {
	in_git merge-base HEAD "$1" && return
	if is_shallow; then in_git fetch -q --no-tags --depth=200 origin "$1" "$(local_commit HEAD)" >&2 || true; fi
	in_git merge-base HEAD "$1" || echo "$1"
}

# A shallow clone hides HEAD's parents from rev-parse, but not from cat-file.
parent() { in_git cat-file commit HEAD | sed -n '/^$/q; s/^parent //p' | sed -n "$1p"; }

# A pull request is usually checked out merged into its target, which may have moved past PULL_BASE.
pull_request_base() {
	if [ -n "${PULL_HEAD:-}" ] && [ "$(parent 2)" = "$PULL_HEAD" ]; then
		find_commit "$(parent 1)"
	else
		target=$(find_commit "$PULL_BASE") && fork_point "$target"
	fi
}

# A new branch has no earlier commit, and a forced push may have lost it.
push_base() {
	case $PUSH_BEFORE in *[!0]*) find_commit "$PUSH_BEFORE" && return ;; esac
	[ -n "${DEFAULT_BRANCH:-}" ] && [ "${GITHUB_REF:-}" != "refs/heads/$DEFAULT_BRANCH" ] &&
		target=$(find_commit "refs/heads/$DEFAULT_BRANCH") && fork_point "$target"
}

find_base() {
	base=
	if [ -n "${REVIEW_BASE:-}" ]; then
		base=$(find_commit "$REVIEW_BASE") || give_up "The input 'base' names no commit that can be fetched."
	elif [ -n "${PULL_BASE:-}" ]; then
		base=$(pull_request_base) || give_up "The pull request's base cannot be fetched."
		[ "${GITHUB_EVENT_NAME:-}" != pull_request_target ] || [ "$base" != "$(local_commit HEAD)" ] ||
			give_up "The pull request's target is checked out, and not its changes."
	elif [ -n "${PUSH_BEFORE:-}" ]; then
		base=$(push_base) || base=
	fi
}

# Set `old` to a copy of the base's tree, if it has one. The name is kept, as it may name a CPU.
copy_base() {
	old=
	folder=$base:$(git -C "$tree" rev-parse --show-prefix)
	[ -n "$base" ] && [ "$(in_git cat-file -t "$folder" 2>/dev/null)" = tree ] || return 0
	old=$work/base/${real##*/}
	mkdir -p "$old"
	GIT_INDEX_FILE=$work/index git -C "$top" -c core.sparseCheckout=false --work-tree="$old" \
		read-tree --reset -u "$folder" || give_up "The base's event files cannot be read."
}

# Copy whole lines, as many as fit in one part of the summary.
shorten() {
	LC_ALL=C awk -v room=$most_bytes '
		{ room -= length($0) + 1; if (room >= 0) print; else left++ }
		END { if (left) print "\nThe log has " left " more lines." }'
}

# Indented text is shown as it is, whatever it holds.
quote() { sed 's/^/    /' "$@"; }

summarise() {
	if [ -n "$old" ]; then
		printf '## New findings\n\nThe base is %s.\n\n' "$base"
	else
		printf '## Findings\n\nThere is no earlier version to compare with, so these are all of them.\n\n'
	fi
	quote "$work/totals" "$work/findings" | shorten
	[ -n "$old" ] || return 0
	printf '\n## Changes\n\n'
	{ quote "$work/uncompared" && echo && cat "$work/changes"; } | shorten
}

case ${REVIEW_FAIL_ON:=warning} in
warning) strict=-Werror ;;
error | never) strict= ;;
*) give_up "The input 'fail-on' must be warning, error or never." ;;
esac
find_tree
find_base
copy_base

set --
for glob in ${REVIEW_EXCLUDE_CPUS:-}; do set -- "$@" "--exclude-cpu=$glob"; done

compared=0
if [ -n "$old" ]; then
	evcc diff "$old" "$tree" "$@" --format markdown >"$work/changes" 2>"$work/uncompared" || compared=$?
	cat "$work/uncompared" "$work/changes"
	[ $compared -le 1 ] || complain "Not every CPU could be compared. The summary page says why."
	set -- "$@" "--base=$old"
fi

status=0
evcc check "$tree" "$@" $strict >"$work/findings" 2>"$work/totals" || status=$?
cat "$work/findings" "$work/totals"
[ $status -le 1 ] || complain "The event files could not be checked. The summary page says why."
# Without -Werror, warnings have a limit of their own and leave the errors theirs.
evcc check "$tree" "$@" --format github >>"$work/annotations" 2>/dev/null || true
summarise >>"$GITHUB_STEP_SUMMARY"

[ $compared -le 1 ] && [ $status -le 1 ] || exit 2
[ "$REVIEW_FAIL_ON" = never ] || exit $status
