#!/bin/sh
# What a new user does on a machine with nothing installed. clean-root.sh runs this.
# usage: in-clean-root.sh VERSION
set -eux

# Compile events and link a program, far from any checkout, with only what PREFIX holds.
main_job() (
	cd "$(mktemp -d)"
	"$1/bin/evcc" "$1/share/evcc/events" -o tables.c
	cc -I"$1/include" "$1/share/doc/evcc/examples/encode.c" tables.c -L"$1/lib" -levcc -o encode
	./encode | grep 'CPU_CLK_UNHALTED  *type 4, config 0x3c,'
	"$1/bin/evhelp" -c x86-64/hammer CPU_CLK_UNHALTED | grep -x 118
	"$1/bin/evprof" list faults | grep page-faults
)

cd /src
tar -xzf "evcc-$1.tar.gz"
cd "evcc-$1"
./configure 2>&1 | grep 'missing Debian packages: gcc .* ninja-build'
./configure --install-deps
make demo
./configure --install-deps --prefix=/opt/tarball
make install
main_job /opt/tarball
./configure
make test 2>&1 | grep 'missing Debian packages: python3'

# The test comes before the package, whose tools could hide a dependency that it does not declare.
./configure --install-deps
tested=0
make test || tested=$?

git clone -q file:///src/evcc.git /src/clone
(cd /src/clone && ./configure --prefix=/opt/git && make install)
rm -rf /src/clone
main_job /opt/git

make deb
dpkg -i build/deb/evcc_*.deb
main_job /usr
cd "$(mktemp -d)"
make -f /usr/share/doc/evcc/examples/make/Makefile
cmake -S /usr/share/doc/evcc/examples/cmake -B cmake
cmake --build cmake
[ "$(./encode)" = "$(cmake/encode)" ]
exit $tested
