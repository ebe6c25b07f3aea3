#!/bin/sh
# Check that what a job needs is here, and name or install the Debian packages that are missing.
# usage: dependencies.sh yes|no GROUP...   (yes installs)
set -eu
install=$1
shift

preprocess() { ${CC:-cc} "$@" -E -x c - >/dev/null 2>&1; }

exists() { [ -e "$1" ]; }

# A package's name. NAME-* stands for the newest that apt knows of NAME-6.1, NAME-6.12 and so on.
resolve() {
	case $1 in
	*\*) apt-cache pkgnames "${1%?}" 2>/dev/null | grep -x "${1%?}[0-9.]*" | sort -V | tail -n 1 ;;
	*) echo "$1" ;;
	esac
}

# The flags may say where a header is. If they are wrong, that is no reason to install it.
# shellcheck disable=SC2086 # a list, and a glob
is_here() {
	case $1 in
	/*) exists $1 ;;
	*.h) echo "#include <$1>" | preprocess || echo "#include <$1>" | preprocess ${CPPFLAGS:-} ;;
	cc) ${CC:-cc} --version >/dev/null 2>&1 ;;
	dpkg) dpkg-query -W -f '${Status}' "$(resolve "$2")" 2>/dev/null | grep -q 'ok installed' ;;
	*) command -v "$1" >/dev/null ;;
	esac
}

missing=''
while read -r group probe package; do
	case " $* " in
	*" $group "*) ;;
	*) continue ;;
	esac
	case "$missing " in
	*" $package "*) ;;
	*) is_here "$probe" "$package" || missing="$missing $package" ;;
	esac
done <"$(dirname "$0")/dependencies.txt"
[ -n "$missing" ] || exit 0

if [ "$install" != yes ]; then
	echo "missing Debian packages:$missing" >&2
	echo "install them, or run ./configure --install-deps" >&2
	exit 1
fi
as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
$as_root apt-get update -qq
set -f
# shellcheck disable=SC2046 # a list
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
	$(for package in $missing; do resolve "$package"; done)
