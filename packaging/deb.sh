#!/bin/sh
# Build Debian's source and binary packages in build/deb from the tarball, and check them.
# usage: deb.sh VERSION
set -eu
umask 022
rm -rf build/deb
mkdir build/deb
cd build/deb
cp "../evcc-$1.tar.gz" "evcc_$1.orig.tar.gz"
tar -xzf "evcc_$1.orig.tar.gz"
cp -R "evcc-$1/packaging/debian" "evcc-$1"
(cd "evcc-$1" && env -u MAKEFLAGS -u MAKELEVEL -u DESTDIR dpkg-buildpackage --no-sign)
rm -rf "evcc-$1"
lintian --fail-on error,warning ./*.changes
printf 'build/deb/%s\n' evcc_*.deb
