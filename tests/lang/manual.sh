#!/bin/sh
# The manual names every built-in and every classic.
set -eu
names=$(sed -n 's/^    {"\([a-z_]*\)",.*/\1/p' "$SOURCE_ROOT/src/lang/check/builtins.c"
  sed -n 's/^game \([a-z_]*\)(.*/\1/p' "$SOURCE_ROOT/src/lang/classics.game")
status=0
for name in $names; do
  grep -qF "\`$name(" "$SOURCE_ROOT/docs/language.md" && continue
  echo "docs/language.md lacks $name"
  status=1
done
[ "$(echo "$names" | wc -l)" -gt 60 ] && exit $status
