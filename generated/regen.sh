#!/bin/sh
# Refresh this folder; with --verify, fail if it is stale.
# usage: regen.sh EVCC [--verify]
set -eu
evcc=$1
shift
top=$(dirname "$0")/..
"$evcc" "$top/events" -o "$top/generated/tables.c" "$@"
