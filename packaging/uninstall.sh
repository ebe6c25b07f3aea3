#!/bin/sh
# Remove what install.sh listed, below $DESTDIR if that is set. A directory that holds other files stays.
# usage: uninstall.sh PREFIX
set -eu
to=${DESTDIR:-}${1%/}
list=$to/share/evcc/installed
if [ ! -f "$list" ]; then
	echo "nothing to remove: $list is not there, so make install has put nothing below ${to:-/}"
	exit
fi

# In reverse order, a directory comes after what it holds.
paths=$(LC_ALL=C sort -r "$list")
if printf '%s\n' "$paths" | grep -qE '^/|^$|(^|/)\.\.(/|$)'; then
	echo "uninstall.sh: $list has a line that is no path below the prefix, so nothing is removed" >&2
	exit 1
fi
cd "$to/"
# The list goes last, so that a run that fails can be repeated.
printf '%s\n' "$paths" | grep -vx -e '.*/' -e share/evcc/installed | tr '\n' '\0' | xargs -0 rm -f --
rm share/evcc/installed
printf '%s\n' "$paths" | grep '/$' | while IFS= read -r directory; do
	[ ! -d "$directory" ] || [ -n "$(ls -A "./$directory")" ] || rmdir "./$directory"
done
cd "$OLDPWD"
sh "$(dirname "$0")/loader-cache.sh" "$to"
