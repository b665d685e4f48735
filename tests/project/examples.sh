#!/bin/sh
# Every example runs with no warning, so its theorem holds, and prints what it prints under
# --engine plain.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for example in "$SOURCE_ROOT"/examples/*.game; do
  echo "$example"
  grep -q '^assert' "$example"
  "$GAMEC" solve "$example" </dev/null >"$work/auto" 2>"$work/errors" || echo failed >>"$work/errors"
  diff /dev/null "$work/errors"
  test -s "$work/auto"
  grep -q 'out of reach of --engine plain' "$example" && continue
  "$GAMEC" solve "$example" --engine plain </dev/null >"$work/plain"
  diff "$work/plain" "$work/auto"
done
