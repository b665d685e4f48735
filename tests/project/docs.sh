#!/bin/sh
# Runs the examples in the README and in docs/.
#
# A `game` block is a file, named by a first line such as "# nim.game". A `console` block holds
# "$ COMMAND" lines, each followed by its exact output; a line that ends in a backslash goes on.
# A game that no command of its page names must run without an error or a warning.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
PATH=$(dirname "$GAMEC"):$PATH
failed=0
commands=0

extract() {
  awk '
    /^```game$/ { kind = "game"; file = ""; blocks++; next }
    /^```console$/ { kind = "console"; next }
    /^```/ { kind = ""; next }
    kind == "game" {
      if (file == "") file = /^# [A-Za-z0-9_-]+\.game([: ]|$)/ ? $2 : "block" blocks ".game"
      sub(/:$/, "", file)
      print >file
    }
    kind == "console" && goes_on { print >(name ".command"); goes_on = /\\$/; next }
    kind == "console" && /^\$ / {
      name = sprintf("%03d", ++count)
      print substr($0, 3) >(name ".command")
      printf "" >(name ".expected")
      goes_on = /\\$/
      next
    }
    kind == "console" { print >(name ".expected") }
  ' "$1"
}

run_commands() {
  for command in [0-9]*.command; do
    [ -f "$command" ] || continue
    commands=$((commands + 1))
    sh "$command" </dev/null >actual 2>&1 || true
    diff -u "${command%.command}.expected" actual && continue
    echo "FAIL $1: $(cat "$command")"
    failed=1
  done
}

run_games() {
  for game in *.game; do
    [ -f "$game" ] || continue
    grep -qsF "$game" [0-9]*.command && continue
    gamec solve "$game" </dev/null >/dev/null 2>errors && ! grep ':[0-9]*: warning:' errors && continue
    cat errors
    echo "FAIL $1: $game"
    failed=1
  done
}

for page in "$SOURCE_ROOT/README.md" "$SOURCE_ROOT"/docs/*.md; do
  case $page in
  */native.md) gamec print -e 0 --stats 2>&1 | grep -q disable-native && continue ;;
  esac
  folder=$work/$(basename "$page")
  mkdir -p "$folder/build"
  cd "$folder"
  ln -s "$SOURCE_ROOT/examples" examples
  ln -s "$GAMEC" build/gamec
  extract "$page"
  run_commands "$page"
  run_games "$page"
done
echo "$commands commands"
[ "$commands" -gt 0 ] && [ "$failed" -eq 0 ]
