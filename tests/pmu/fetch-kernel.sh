#!/bin/sh
# Fetch Debian's arm64 cloud kernel from this machine's apt sources, without touching the system.
# usage: fetch-kernel.sh FILE
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/state/lists/partial" "$work/cache/archives/partial"
: >"$work/state/status"

arm64() {
	(cd "$work" && "$@" -o APT::Architecture=arm64 -o APT::Architectures=arm64 \
		-o Dir::State="$work/state" -o Dir::State::status="$work/state/status" \
		-o Dir::Cache="$work/cache" -o APT::Sandbox::User="$(id -un)")
}

arm64 apt-get -qq update
package=$(arm64 apt-cache depends linux-image-cloud-arm64 | sed -n 's/^ *Depends: \(linux-image-.*\)/\1/p')
if [ -z "$package" ]; then
	echo "apt's sources have no linux-image-cloud-arm64; put an arm64 kernel at $1" >&2
	exit 1
fi
arm64 apt-get -qq download "$package"
dpkg-deb --fsys-tarfile "$work"/*.deb | tar -xO --wildcards './boot/vmlinuz-*' >"$1.part"
mv "$1.part" "$1"
