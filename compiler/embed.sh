#!/bin/sh
# Print C that defines NAME and NAME_size as the bytes of FILE, with a NUL after them.
# usage: embed.sh NAME FILE
set -eu
printf '#include <stddef.h>\n\nconst unsigned char %s[] = {\n' "$1"
od -An -v -tu1 "$2" | sed 's/[0-9][0-9]*/&,/g'
printf '0};\nconst size_t %s_size = sizeof(%s) - 1;\n' "$1" "$1"
