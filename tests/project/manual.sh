#!/bin/sh
# The man page, docs/command-line.md and the shell completion have the verbs and flags of --help,
# with the same arguments, and no others. The Vim syntax keeps up with the language.
# shellcheck disable=SC2016 # backquotes are Markdown's, and bash expands its own script
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$SOURCE_ROOT"
status=0

# agree NAME EXPECTED ACTUAL, in any order.
agree() {
  test -n "$2"
  echo "$2" | sort >"$work/expected"
  echo "$3" | sort | diff "$work/expected" - && return
  echo "$1 (>) does not agree with --help (<)"
  status=1
}

# The lines under a heading of --help, cut before the column of their descriptions.
help_section() { "$GAMEC" --help | sed -n "/^$1:/,/^\$/s/^  //p" | cut -c "1-$2" | tr -s ' ' | sed 's/ $//'; }
first_words() { cut -d ' ' -f 1; }

# The line after each .TP of a section, as it reads.
man_section() {
  sed -n "/^\.SH $1/,/^\.SH/{/^\.TP/{n;p;};}" docs/gamec.1 |
    sed 's/^\.[BIR]* //; s/\\f[BIR]//g; s/\\-/-/g; s/"//g' | tr -s ' '
}

# The first cell of each row of the table with that heading.
page_table() {
  sed -n "/^| $1 |/,/^\$/s/^| \`\([^\`]*\)\` .*/\1/p" docs/command-line.md | tr -d \\\\
}

completions() {
  bash -c '. src/cli/gamec.bash; COMP_WORDS=(gamec "$@") COMP_CWORD=$#; _gamec
    printf "%s\n" "${COMPREPLY[@]}"' bash "$@"
}

verbs=$(help_section Verbs 26)
flags=$(help_section Flags 35)
agree 'The man page' "$verbs" "$(man_section VERBS)"
agree 'The man page' "$flags" "$(man_section OPTIONS)"
agree docs/command-line.md "$(echo "$verbs" | first_words)" "$(page_table verb)"
agree docs/command-line.md "$flags" "$(page_table flag)"
agree 'The completion' "$(printf '%s\n' "$verbs" check repl | first_words)" "$(completions '')"
agree 'The completion' "$(echo "$flags" | first_words)" "$(completions solve -)"
for flag in $(echo "$flags" | grep '|' | first_words); do
  choices=$(echo "$flags" | sed -n "s/^$flag //p" | tr '|' '\n' | grep '^[a-z]')
  agree "The completion of $flag" "$choices" "$(completions solve "$flag" '')"
done

for word in and assert by def else false for game if import in let loopy misere move not or \
  pattern print reduce return solve stop table 'then' to true where while with; do
  grep -qwe "$word" grammar/vim/syntax/game.vim && continue
  echo "the Vim syntax lacks $word"
  status=1
done
exit $status
