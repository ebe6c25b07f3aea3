#!/bin/sh
# Refresh this folder and docs/rules.md; with --verify, fail if one is stale.
# usage: regen.sh EVCC [--verify]
set -eu
evcc=$1
shift
top=$(dirname "$0")/..
"$evcc" "$top/events" -o "$top/generated/tables.c" "$@"
# The library's own tables: the kernel's events, and the IBS events that an AMD table may lack.
"$evcc" "$top/events" --cpu linux/generic --cpu x86-64/generic \
	--name evcc_kernel_tables -o "$top/generated/kernel.c" "$@"
sh "$top/docs/rules.sh" "$evcc" "$@"
