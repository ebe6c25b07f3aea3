#!/bin/sh
# Make a minimal Debian in build/clean-root from this machine's apt sources, and run in-clean-root.sh there.
# It needs root and a git checkout, and tests the last commit. A root that fails is left to be looked at.
# usage: clean-root.sh VERSION
set -eu
PATH=$PATH:/usr/sbin:/sbin
here=$(cd "$(dirname "$0")" && pwd -P)
top=${here%/*/*}
root=$PWD/build/clean-root
shared=${EVCC_SHARED:-$top/../shared}
version=$1

# Everything is mounted in a namespace of its own, so it is all unmounted before the root is deleted.
if [ "${2:-}" != unshared ]; then
	[ "$(id -u)" = 0 ] || { echo "debootstrap needs root: run sudo make test-clean-root" >&2 && exit 1; }
	rm -rf --one-file-system "$root"
	unshare --mount --propagation private --pid --fork --kill-child --mount-proc sh "$0" "$version" unshared
	rm -rf --one-file-system "$root"
	exit
fi

suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
# shellcheck disable=SC2016 # apt's own variables
sources=$(apt-get indextargets --format 'deb $(REPO_URI) $(RELEASE) main' 'Origin: Debian' | sort -u)
mirror=$(echo "$sources" | awk -v suite="$suite" '$3 == suite || $3 == "stable" { print $2; exit }')
[ -n "$mirror" ] || { echo "apt knows no Debian mirror for $suite: run apt-get update" >&2 && exit 1; }
eval "$(apt-config shell http_proxy Acquire::http::Proxy https_proxy Acquire::https::Proxy)"
export http_proxy https_proxy

mkdir -p "$root/src"
debootstrap --variant=minbase "$suite" "$root" "$mirror"
echo "$sources" >"$root/etc/apt/sources.list"
apt-config dump | sed -En '/^Acquire::(https?::|Check-)/p' >"$root/etc/apt/apt.conf.d/50machine"
echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/throwaway"
cp /etc/hosts "$root/etc"

git clone -q --bare --no-local "$top" "$root/src/evcc.git"
git clone -q "$root/src/evcc.git" "$root/tmp/checkout"
sh "$root/tmp/checkout/packaging/dist.sh" "$version" "$root/src"
rm -rf "$root/tmp/checkout"
cp "$here/in-clean-root.sh" "$root/src"

mount -t proc proc "$root/proc"
mount --rbind /sys "$root/sys"
mount --rbind /dev "$root/dev"
if [ -d "$shared" ]; then
	mkdir "$root/src/shared"
	mount --bind -o ro "$shared" "$root/src/shared"
fi
chroot "$root" env -i HOME=/root PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin sh /src/in-clean-root.sh "$version"
