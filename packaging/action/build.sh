#!/bin/sh
# The action's first step: build evcc from the action's own files, and put it on the job's PATH.
set -eu
top=$(cd "$(dirname "$0")/../.." && pwd)
mkdir -p "$RUNNER_TEMP/evcc"
cd "$RUNNER_TEMP/evcc"
# The job may have set these for another build, such as a cross build of a kernel.
unset AR CC CC_FOR_BUILD CPPFLAGS LDFLAGS MAKEFLAGS
sh "$top/configure" --install-deps CFLAGS=-O1
make build/evcc
echo "$PWD/build" >>"$GITHUB_PATH"
