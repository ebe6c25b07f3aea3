# Bash completion for evcc. Options come from --help, and names from the INPUT on the line.
# shellcheck shell=bash disable=SC2034,SC2154,SC2207 # _init_completion sets the variables

# Offer the lines of standard input that start with the word. They are never expanded, since names come from files.
_evcc_offer() {
	local name
	while IFS= read -r name; do
		[[ $name != "$cur"* ]] || COMPREPLY+=("$(printf %q "$name")")
	done
}

# The metrics and groups of the caller's input and CPU.
_evcc_metrics() {
	"$1" list "$input" "${cpu[@]}" --metrics --format json 2>/dev/null |
		sed -n 's/^{"cpu":"[^"]*","metric":\("[^"]*"\),"pmu":"[^"]*","groups":\[\([^]]*\)].*/\1,\2/p' |
		tr , '\n' | sed -n 's/^"\(.*\)"$/\1/p' | sort -u
}

_evcc() {
	local cur prev words cword split command='' input='' cpu=() i
	_init_completion -s || return
	if ((cword > 1)) && [[ ${words[1]} == @(check|diff|list|encode|decode|metric|explain) ]]; then
		command=${words[1]}
	fi
	for ((i = ${#command} ? 2 : 1; i < cword; i++)); do
		case ${words[i]} in
		--cpu | --cpuid) cpu=("${words[i]}" "${words[i + 1]}") && ((++i)) ;;
		--cpu=* | --cpuid=*) cpu=("${words[i]}") ;;
		-o | --@(output|metric|event|exclude|exclude-cpu|name|depfile|format|base|against|change|counts|set)) ((++i)) ;;
		-*) ;;
		*) input=${input:-${words[i]/#\~\//$HOME/}} ;;
		esac
	done

	case $prev in
	--cpu | --exclude-cpu)
		_evcc_offer < <("$1" list "$input" 2>/dev/null | cut -d' ' -f1)
		[[ $prev != --cpu || ! $cur ]] || _evcc_offer <<<native
		;;
	--metric) _evcc_offer < <(_evcc_metrics "$1") ;;
	--format)
		case $command in
		check) i='sarif github' ;;
		diff) i=markdown ;;
		encode) i=perf ;;
		*) i='' ;;
		esac
		COMPREPLY=($(compgen -W "text json $i" -- "$cur"))
		;;
	--change)
		COMPREPLY=($(compgen -W 'encoding formula default precision constraints threshold removed renamed added
			description cpu event uncore metric' -- "$cur"))
		;;
	--event | --exclude | --name | --cpuid | --set) ;;
	-o | --output | --depfile | --base | --against | --counts) _filedir ;;
	*)
		if $split; then
			[[ $prev != --standalone ]] || _evcc_offer <<<linux
		elif [[ $cur == -* ]]; then
			_evcc_offer < <({
				"$1" ${command:+"$command"} --help | sed -n 's/^  \(-[-A-Za-z]*\).*/\1/p'
				printf '%s\n' --help --version
			} | sort -u)
		elif [[ $command == explain ]]; then
			_evcc_offer < <("$1" explain | cut -d' ' -f1)
		elif [[ $command == metric && $input ]]; then
			_evcc_offer < <(_evcc_metrics "$1")
		elif [[ $command == encode && $input ]]; then
			((${#cpu[@]})) || cpu=(--cpu '*')
			_evcc_offer < <("$1" list "$input" "${cpu[@]}" --format json 2>/dev/null |
				sed -n 's/^{"cpu":"[^"]*","name":"\([^"]*\)".*/\1/p')
		else
			_filedir
			((cword > 1)) || COMPREPLY+=($(compgen -W 'check diff list encode decode metric explain' -- "$cur"))
		fi
		;;
	esac
}
complete -F _evcc evcc
