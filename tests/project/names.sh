#!/bin/sh
# No two files define the same external name. From an archive the linker would take whichever it
# met first, and say nothing.
set -eu
cd "$(dirname "$GAMEC")"
names=$(nm -gP libcommand.a libgamec.a | awk '$1 ~ /^[a-z]/ && $2 ~ /^[TDRB]$/ { print $1 }')
test -n "$names"
twice=$(echo "$names" | sort | uniq -d)
[ -z "$twice" ] && exit
echo "defined twice: $twice"
exit 1
