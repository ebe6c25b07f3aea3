# Print what Tab offers at the end of a line.
# usage: bash complete.bash SCRIPT WORD...   (split as bash does: = is a word of its own)
# shellcheck shell=bash disable=SC1090,SC1091
. /usr/share/bash-completion/bash_completion
. "$1"
shift
COMP_WORDS=("$@")
COMP_CWORD=$(($# - 1))
COMP_LINE=$*
COMP_LINE=${COMP_LINE// = /=}
COMP_POINT=${#COMP_LINE}
read -r _ _ handler _ < <(complete -p "$1")
"$handler" "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
printf '%s\n' "${COMPREPLY[@]}"
