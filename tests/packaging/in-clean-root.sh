#!/bin/sh
# What a new user does on a machine with nothing installed. clean-root.sh runs this.
# usage: in-clean-root.sh VERSION
set -eux

# Compile events and link a program, far from any checkout, with only what PREFIX holds.
own_tables() {
	"$1/bin/evcc" "$1/share/evcc/events" -o tables.c
	# shellcheck disable=SC2046 # a list
	cc "$1/share/doc/evcc/examples/encode.c" tables.c $(pkg-config --cflags --libs evcc) -o encode
	./encode | grep 'CPU_CLK_UNHALTED  *type 4, config 0x3c,'
	"$1/bin/evhelp" -c x86-64/hammer CPU_CLK_UNHALTED | grep -x 118
	"$1/bin/evprof" list faults | grep page-faults
}

# The shared library must know a Zen 5, whose event 0xc0 is retired instructions.
system_tables() {
	# shellcheck disable=SC2046 # a list
	cc /src/clone/tests/packaging/system_tables.c $(pkg-config --cflags --libs evcc) -o system
	ldd ./system | grep -F "=> ${1#/usr}/lib/" | grep -F libevcc.so.
	./system AuthenticAMD-26-2-1 ex_ret_instr | grep -x 'x86/amdzen5 0xc0'
}

made_up_machines() {
	/src/shared/simulator/run amdzen5 "$1/bin/evprof" stat -o counts \
		-e ex_ret_instr,RETIRED_INSTRUCTIONS,instructions -- true
	for name in ex_ret_instr RETIRED_INSTRUCTIONS instructions; do
		grep -E "^ *[1-9][0-9,]* +$name( |\$)" counts
	done
	/src/shared/simulator/run sapphirerapids "$1/bin/evprof" stat -o topdown --topdown -- true
	for name in frontend_bound bad_speculation backend_bound retiring; do
		grep "$name" topdown | grep '[0-9]\.[0-9]'
	done
}

use() (
	cd "$(mktemp -d)"
	export PKG_CONFIG_PATH="$1/lib/pkgconfig"
	own_tables "$1"
	if [ "$(uname -m)" != x86_64 ]; then
		echo "skipped: the installed tables are not x86's"
	elif [ ! -d /src/shared/simulator ]; then
		system_tables "$1"
		echo "skipped: there are no made-up machines, as ../shared is not here"
	else
		system_tables "$1"
		made_up_machines "$1"
	fi
)

cd /src
tar -xzf "evcc-$1.tar.gz"
cd "evcc-$1"
./configure 2>&1 | grep 'missing Debian packages: gcc .* ninja-build'
./configure --install-deps
make demo
# So far Linux's source has not been fetched.
./configure --events=linux 2>&1 | grep "no archive of Linux's source"
./configure --install-deps --events=linux --prefix=/opt/tarball
make install
./configure
make test 2>&1 | grep 'missing Debian packages: python3'

# The test comes before the package, whose tools could hide a dependency that it does not declare.
./configure --install-deps
tested=0
make test || tested=$?

git clone -q file:///src/evcc.git /src/clone
(cd /src/clone && ./configure --events=linux --prefix=/opt/git && make install && make clean)
use /opt/tarball
use /opt/git
(cd /src/clone && make uninstall)
[ -z "$(ls -A /opt/git)" ]

make deb
dpkg-deb --field build/deb/evcc_*.deb Built-Using | grep '^linux.* (= '
dpkg -i build/deb/evcc_*.deb
use /usr
cd "$(mktemp -d)"
make -f /usr/share/doc/evcc/examples/make/Makefile
cmake -S /usr/share/doc/evcc/examples/cmake -B cmake
cmake --build cmake
[ "$(./encode)" = "$(cmake/encode)" ]
exit $tested
