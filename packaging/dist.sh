#!/bin/sh
# Write DIRECTORY/evcc-VERSION.tar.gz: the files that git tracks, dated as the last commit.
# The tarball lists both in packaging/MANIFEST, so that it gives the same bytes again without git.
# usage: dist.sh VERSION DIRECTORY
set -eu
export LC_ALL=C
name=evcc-$1
tarball=$2/$name.tar.gz
top=$(dirname "$0")/..
work=$(mktemp -d)
trap 'rm -rf "$work" "$tarball.part"' EXIT
manifest=$work/$name/packaging/MANIFEST
mkdir -p "$2" "$work/$name/packaging"

if [ -e "$top/.git" ]; then
	git -C "$top" log -1 --no-show-signature --format=%ct >"$manifest"
	git -C "$top" -c core.quotePath=false ls-files -- . ':!packaging/MANIFEST' >>"$manifest"
elif [ -f "$top/packaging/MANIFEST" ]; then
	cat "$top/packaging/MANIFEST" >"$manifest"
else
	echo "dist.sh: a git checkout or an unpacked release is needed, to know which files belong" >&2
	exit 1
fi

sed 1d "$manifest" | tar -cf "$work/files.tar" -C "$top" --hard-dereference --no-recursion -T -
tar -xf "$work/files.tar" -C "$work/$name"
tar -cf "$work/$name.tar" -C "$work" --format=gnu --sort=name --owner=0 --group=0 --numeric-owner \
	--mode=a=rX,u+w,a-s --mtime="@${SOURCE_DATE_EPOCH:-$(sed 1q "$manifest")}" "$name"
gzip -9n <"$work/$name.tar" >"$tarball.part"
mv "$tarball.part" "$tarball"
echo "$tarball"
