# Bash completion for evhelp.
# shellcheck shell=bash disable=SC2034,SC2154,SC2207 # _init_completion sets the variables

_evhelp() {
	local cur prev words cword split cpu=() choices i
	_init_completion -s || return
	for ((i = 1; i < cword; i++)); do
		case ${words[i]} in
		-c | --cpu-type) cpu=(-c "${words[i + 1]}") ;;
		--cpu-type=*) cpu=("${words[i]}") ;;
		esac
	done

	# compgen expands its list, so only plain names go in it. A CPU that is refused gets the list of them.
	case $prev/$cur in
	-c/* | --cpu-type/*) choices=$("$1" -c '' 2>&1 | sed -n 's|^  \([-+./[:alnum:]_]*\)$|\1|p') ;;
	--callgraph/*) return ;;
	*/-*) choices=$("$1" --help | grep -oE -- '--[a-z-]+') ;;
	*) choices=$("$1" "${cpu[@]}" 2>/dev/null | sed -n 's/^\([-+.[:alnum:]_]*\): (.*/\1/p') ;;
	esac
	COMPREPLY=($(compgen -W "$choices" -- "$cur"))
}
complete -F _evhelp evhelp
