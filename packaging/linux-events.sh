#!/bin/sh
# Unpack one architecture's event files from an archive of Linux's source, in place of DIRECTORY.
# usage: linux-events.sh ARCHIVE ARCHITECTURE DIRECTORY
set -eu
archive=$1 architecture=$2 to=$3
work=$to.part
trap 'rm -rf "$work"' EXIT
rm -rf "$work"
mkdir -p "$work/all" "$work/kept"

XZ_DEFAULTS=-T0 tar -xmf "$archive" -C "$work/all" --no-same-owner --no-same-permissions --strip-components=5 \
	--wildcards --no-wildcards-match-slash '*/tools/perf/pmu-events/arch'
if [ ! -d "$work/all/$architecture" ]; then
	echo "linux-events.sh: $archive has no tools/perf/pmu-events/arch/$architecture" >&2
	exit 1
fi
mv "$work/all/$architecture" "$work/kept"
# Newer trees have metrics for every CPU in common/.
[ ! -d "$work/all/common" ] || mv "$work/all/common" "$work/kept"
rm -rf "$to"
mv "$work/kept" "$to"
