# shellcheck shell=bash
# Completes muster, muster-editor and muster-player. Commands and options come from --help.

_muster_help() {
  LC_ALL=C.UTF-8 LANGUAGE=en "$@" --help 2>/dev/null
}

# Offers those lines of standard input that start with the present word.
_muster_offer() {
  local line
  while IFS= read -r line; do
    [[ $line == "$current"* ]] && COMPREPLY+=("$line")
  done
}

# The ids in a folder of whichever project the command line names.
_muster_list_ids() {
  local word file
  for word in "${COMP_WORDS[@]:1}"; do
    for file in "${word/#\~/$HOME}/$1"/*.json; do
      file=${file##*/}
      [[ $file == '*.json' ]] || printf '%q\n' "${file%.json}"
    done
  done
}

_muster() {
  local program=${COMP_WORDS[0]/#\~/$HOME} current=${COMP_WORDS[COMP_CWORD]}
  local previous=${COMP_WORDS[COMP_CWORD - 1]} command=() commands='' word
  COMPREPLY=()

  # Bash splits --map=cave into three words.
  [[ $current == = ]] && current=
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}

  if [[ ${program##*/} == muster ]]; then
    commands=$(_muster_help "$program" | sed -nE 's/^  ([a-z]+( [a-z]+)?)  .*/\1/p')
  fi
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ $commands ]] || break
    command+=("$word")
    commands=$(word=$word awk '$1 == ENVIRON["word"] { print $2 }' <<<"$commands")
  done

  if [[ $current == -* ]]; then
    _muster_offer < <(_muster_help "$program" "${command[@]}" |
      sed -nE 's/^  (-., )?(--[a-z-]+).*/\2/p')
  elif [[ $commands ]]; then
    _muster_offer < <(cut -d ' ' -f 1 <<<"$commands" | sort -u)
  elif [[ $previous == --map || $previous == -m ]]; then
    _muster_offer < <(_muster_list_ids maps)
  elif [[ ${command[*]} == test ]]; then
    _muster_offer < <(_muster_list_ids scenarios)
  fi
}

# With nothing to offer, Bash completes file names.
complete -o default -F _muster muster muster-editor muster-player
