# shellcheck shell=bash
# Bash completion for gamec.

_gamec_offer() {
  mapfile -t COMPREPLY < <(compgen "$@" -- "${COMP_WORDS[COMP_CWORD]}")
}

_gamec() {
  local verbs='solve table pattern print assert play plot graph explain check repl'
  local flags='-e -D -o --input --json --format --moves --engine --check-reduce --no-native
    --without --threads --timeout --max-memory --stats --show-c --color --quiet --help --version'
  COMPREPLY=()
  case ${COMP_WORDS[COMP_CWORD - 1]} in
  -e | -D | --threads | --timeout | --max-memory) ;;
  -o | --input) _gamec_offer -f ;;
  --format) _gamec_offer -W 'text csv markdown bfile c' ;;
  --engine) _gamec_offer -W 'auto plain' ;;
  --color) _gamec_offer -W 'auto always never' ;;
  --moves) _gamec_offer -W all ;;
  *)
    if [[ ${COMP_WORDS[COMP_CWORD]} == -* ]]; then
      _gamec_offer -W "$flags"
    elif ((COMP_CWORD == 1)); then
      _gamec_offer -W "$verbs"
    else
      _gamec_offer -o plusdirs -f -X '!*.game'
    fi
    ;;
  esac
}

complete -o filenames -F _gamec gamec
