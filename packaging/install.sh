#!/bin/sh
# Install from the build directory, below $DESTDIR if that is set. It writes nothing there, as root may run it.
# usage: install.sh VERSION PREFIX LIBDIR yes|no linux|other yes|no
# The first yes says that evcc was built for the target, and the second that libevcc.so was.
set -eu
umask 022
version=$1 prefix=${2%/} libdir=$3 with_evcc=$4 system=$5 with_shared=${6:-yes}
top=$(dirname "$0")/..
to=${DESTDIR:-}$prefix
made=$(mktemp -d)

# For uninstall.sh: each file and each new directory, below the prefix, with those of earlier installs.
list=share/evcc/installed
finish() {
	[ ! -d "$to/${list%/*}" ] || LC_ALL=C sort -u "$made/list" >"$to/$list"
	rm -rf "$made"
}
trap finish EXIT
echo $list >"$made/list"
[ ! -f "$to/$list" ] || cat "$to/$list" >>"$made/list"

make_directory() {
	[ ! -d "$to/$1" ] || return 0
	case $1 in */*) make_directory "${1%/*}" ;; esac
	mkdir -p "$to/$1"
	printf '%s/\n' "$1" >>"$made/list"
}

put() {
	mode=$1 directory=$2
	shift 2
	make_directory "$directory"
	for file; do
		printf '%s\n' "$directory/${file##*/}"
	done >>"$made/list"
	install -m "$mode" "$@" "$to/$directory"
}

# usage: put_tree FROM TO
put_tree() {
	(cd "$1" && find . -type d) | while read -r below; do make_directory "$2${below#.}"; done
	(cd "$1" && find . ! -type d) | sed "s|^\.|$2|" >>"$made/list"
	cp -RPf "$1/." "$to/$2"
}

for_pkg_config() { printf %s "$1" | sed 's/[ "'\''#\\]/\\&/g'; }

# A program must find the shared library when it starts. A run path cannot hold a comma or a colon.
# shellcheck disable=SC2016 # pkg-config's variable
case $with_shared:$prefix in
no:* | yes: | yes:/usr) libs=-levcc ;;
yes:*[,:]*) libs=-l:libevcc.a ;;
*) libs='-Wl,-rpath,${libdir} -levcc' ;;
esac

make_directory "${list%/*}"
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
Libs: -L\${libdir} $libs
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
if [ "$system:$with_shared" = linux:yes ]; then
	soname=$(readlink build/libevcc.so)
	put 755 "$libdir" "build/$soname"
	printf '%s\n' "$libdir/libevcc.so" >>"$made/list"
	ln -sf "$soname" "$to/$libdir/libevcc.so"
	sh "$top/packaging/loader-cache.sh" "$to"
fi
put 644 "$libdir/pkgconfig" "$made/evcc.pc"
put 644 "$libdir/cmake/evcc" "$made"/*.cmake
put 644 include "$top/runtime/include/evcc.h"
put 644 include/evcc "$top"/runtime/include/evcc/*.h
put_tree "$top/events" share/evcc/events
put 644 share/doc/evcc "$top"/docs/*.md
put 644 share/doc/evcc/calls "$top"/docs/calls/*.md
put_tree "$top/docs/examples" share/doc/evcc/examples
put_tree "$made/man" share/man
chmod -R a=rX,u+w "$to/share/evcc" "$to/share/doc/evcc"
