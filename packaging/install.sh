#!/bin/sh
# Install from the build directory, below $DESTDIR if that is set.
# usage: install.sh PREFIX yes|no   (whether evcc was built for the target)
set -eu
prefix=$1 with_evcc=$2
top=$(dirname "$0")/..
to=${DESTDIR:-}$prefix

put() {
	mode=$1 directory=$to/$2
	shift 2
	install -d "$directory"
	install -m "$mode" "$@" "$directory"
}

[ "$with_evcc" = no ] || put 755 bin build/evcc
for tool in build/evhelp build/evprof; do
	[ ! -e $tool ] || put 755 bin $tool
done
put 644 lib build/libevcc.a
put 644 include "$top/runtime/include/evcc.h"
put 644 include/evcc "$top"/runtime/include/evcc/*.h

cat >build/evcc.pc <<END
prefix=$(printf %s "$prefix" | sed 's/ /\\ /g')
evcc=\${prefix}/bin/evcc

Name: evcc
Description: CPU performance events from compiled tables
Version: $(sed -n 's/^#define EVCC_VERSION "\(.*\)"/\1/p' "$top/runtime/include/evcc.h")
Cflags: -I\${prefix}/include
Libs: -L\${prefix}/lib -levcc
END
put 644 lib/pkgconfig build/evcc.pc
