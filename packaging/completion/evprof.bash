# Bash completion for evprof.
# shellcheck shell=bash disable=SC2034,SC2154,SC2207 # _init_completion sets the variables

_evprof() {
	local cur prev words cword split cpu=() options i
	local both='--event --pid --tid --all-cpus --cgroup --output --force --dry-run'
	_init_completion -s || return
	if ((cword == 1)); then
		COMPREPLY=($(compgen -W 'list stat record --help --version' -- "$cur"))
		return
	fi
	for ((i = 2; i < COMP_CWORD; i++)); do
		if [[ ${COMP_WORDS[i]} == -- ]]; then
			_command_offset $((i + 1))
			return
		fi
		[[ ${words[i]} != --cpu?(id) ]] || cpu=("${words[i]}" "${words[i + 1]}")
	done

	case $prev in
	-e | --event)
		# After a comma too. compgen expands its list, so only plain names go in it.
		COMPREPLY=($(compgen -P "${cur%"${cur##*,}"}" -W "$("$1" list "${cpu[@]}" --format json 2>/dev/null |
			sed -n 's/.*,"name":"\([-+.[:alnum:]_]*\)".*/\1/p')" -- "${cur##*,}"))
		;;
	-p | --pid | -t | --tid) _pids ;;
	-o | --output) _filedir ;;
	--format) COMPREPLY=($(compgen -W 'text json' -- "$cur")) ;;
	--call-graph | -F | --frequency | -m | --mmap-pages | -M | --metrics | -C | --cpu | --cpuid) ;;
	-G | --cgroup | --for-each-cgroup | -I | --interval-print | -r | --repeat | -x | --field-separator | -c | --count) ;;
	*)
		case ${words[1]} in
		stat) options="$both --format --metrics --topdown --keep-going --interval-print --repeat --no-aggr
			--per-core --per-socket --for-each-cgroup --per-thread --field-separator" ;;
		record) options="$both --frequency --count --call-chains --call-graph --mmap-pages" ;;
		*) options='--format --metrics' ;;
		esac
		if [[ $cur == -* ]]; then
			COMPREPLY=($(compgen -W "$options --cpu --cpuid --help --version" -- "$cur"))
		elif [[ ${words[1]} != list ]]; then
			COMPREPLY=($(compgen -c -- "$cur"))
		fi
		;;
	esac
}
complete -F _evprof evprof
