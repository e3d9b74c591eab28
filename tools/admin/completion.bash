# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2207
# Completion for topoprobe. Commands, options and their kinds of value come from --help.

_topoprobe_offer()
{
	local word

	while read -r word; do
		[[ $word != "$cur"* ]] || COMPREPLY+=("$word")
	done
}

_topoprobe_commands()
{
	"$tool" --help | sed -n 's/^  \([a-z]\+\) .*/\1/p'
}

# A line for each spelling of each option: the option, then the name of its value if it has one.
_topoprobe_options()
{
	"$tool" "$command" --help 2>/dev/null | awk -F '  +' '/^ +--?[A-Za-z]/ {
		count = split($2, words, /[, ]+/)
		for (i = 1; i <= count; i++)
			if (words[i] ~ /^-/)
				print words[i], words[count] ~ /^-/ ? "" : words[count]
	}
	match($2, /\[--[a-z]+]/) { print substr($2, RSTART + 1, RLENGTH - 2) }'
}

_topoprobe_names()
{
	local kind

	for kind; do
		"$tool" list --names "$kind" 2>/dev/null
	done
}

_topoprobe_value()
{
	case $1 in
	FILE) _filedir ;;
	DIR) _filedir -d ;;
	GROUP) _topoprobe_offer < <(_topoprobe_names groups) ;;
	EVENT) _topoprobe_offer < <(_topoprobe_names events) ;;
	esac
}

# The operands so far are the arguments.
_topoprobe_operand()
{
	case "$command $#${1:+ $1}" in
	'help 0') _topoprobe_offer < <(_topoprobe_commands) ;;
	diff* | report* | 'counter 1 load') _filedir ;;
	'list 0') _topoprobe_offer < <(printf '%s\n' boxes groups events owners; _topoprobe_names groups events) ;;
	'counter 0') _topoprobe_offer < <("$tool" counter --help | sed -n 's/^  \([a-z]\+\) .*  .*/\1/p') ;;
	'counter 2 add') _topoprobe_value EVENT ;;
	counter*' remove') _topoprobe_offer < <(compgen -G '/sys/kernel/topoprobe/packages/*/events/*' | sed 's|.*/||') ;;
	esac
}

_topoprobe()
{
	local cur prev words cword split tool=$1 command option value i operands=()
	local -A value_of

	_init_completion -s -n : || return
	command=${words[1]}
	if [ "$cword" = 1 ]; then
		_topoprobe_offer < <(if [[ $cur = -* ]]; then printf '%s\n' --help --version; else _topoprobe_commands; fi)
		return
	fi

	while read -r option value; do
		value_of[$option]=$value
	done < <(_topoprobe_options)
	for ((i = 2; i < cword; i++)); do
		if [[ $command = stat && (${words[i]} != -?* || ${words[i]} = --) ]]; then
			[ "${words[i]}" != -- ] || ((i++))
			_topoprobe_measured_command "$i"
			return
		elif [[ ${words[i]} != -?* ]]; then
			operands+=("${words[i]}")
		elif [ -n "${value_of[${words[i]}]}" ]; then
			((i++))
		fi
	done

	if [[ $prev = -?* && ${value_of[$prev]} ]]; then
		_topoprobe_value "${value_of[$prev]}"
	elif [[ $cur = -* ]]; then
		_topoprobe_offer < <(printf '%s\n' --help "${!value_of[@]}" | grep '^--')
	else
		_topoprobe_operand "${operands[@]}"
	fi
	__ltrim_colon_completions "$cur"
}

# Hands the words from number $1 on to that command's completion. Bash counts ':' and '=' as words.
_topoprobe_measured_command()
{
	local offset=0 skipped

	skipped=$(printf %s "${words[@]:0:$1}")
	while [[ $skipped && $offset -lt $COMP_CWORD ]]; do
		skipped=${skipped:${#COMP_WORDS[offset++]}}
	done
	_command_offset "$offset"
}

complete -F _topoprobe topoprobe
