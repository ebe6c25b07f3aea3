#!/bin/sh
# Install from the build directory, below $DESTDIR if that is set. It writes nothing there, as root may run it.
# usage: install.sh VERSION PREFIX LIBDIR yes|no linux|other   (yes: evcc was built for the target)
set -eu
umask 022
version=$1 prefix=${2%/} libdir=$3 with_evcc=$4 system=$5
top=$(dirname "$0")/..
to=${DESTDIR:-}$prefix
made=$(mktemp -d)
trap 'rm -rf "$made"' EXIT

put() {
	mode=$1 directory=$to/$2
	shift 2
	mkdir -p "$directory"
	install -m "$mode" "$@" "$directory"
}

# usage: put_tree FROM TO
put_tree() {
	mkdir -p "$to/$2"
	cp -RPf "$1/." "$to/$2"
}

for_pkg_config() { printf %s "$1" | sed 's/[ "'\''#\\]/\\&/g'; }

sh "$top/packaging/man.sh" "$made/man"
cat >"$made/evcc.pc" <<END
prefix=$(for_pkg_config "$prefix")
libdir=\${prefix}/$(for_pkg_config "$libdir")
includedir=\${prefix}/include
eventsdir=\${prefix}/share/evcc/events
evcc=$([ "$with_evcc" = no ] || echo "\${prefix}/bin/")evcc

Name: evcc
Description: CPU performance events from compiled tables
Version: $version
Cflags: -I\${includedir}
Libs: -L\${libdir} -levcc
END
for file in evcc-config.cmake evcc-config-version.cmake; do
	sed "s|@VERSION@|$version|; s|@UP@|$(printf %s "$libdir" | sed 's|[^/][^/]*|..|g')|" \
		"$top/packaging/cmake/$file.in" >"$made/$file"
done

tools=evhelp
[ "$with_evcc" = no ] || tools="$tools evcc"
[ "$system" != linux ] || tools="$tools evprof"
for tool in $tools; do
	put 755 bin "build/$tool"
	cp "$top/packaging/completion/$tool.bash" "$made/$tool"
	put 644 share/bash-completion/completions "$made/$tool"
done
put 644 "$libdir" build/libevcc.a
put 644 "$libdir/pkgconfig" "$made/evcc.pc"
put 644 "$libdir/cmake/evcc" "$made"/*.cmake
put 644 include "$top/runtime/include/evcc.h"
put 644 include/evcc "$top"/runtime/include/evcc/*.h
put_tree "$top/events" share/evcc/events
put 644 share/doc/evcc "$top"/docs/*.md
put_tree "$top/docs/examples" share/doc/evcc/examples
put_tree "$made/man" share/man
chmod -R a=rX,u+w "$to/share/evcc" "$to/share/doc/evcc"
