#!/bin/sh
# The library exports the functions of gamec.h and nothing else, the command needs no more than
# those, and the library has no means to exit, print or handle a signal.
set -eu
cd "$(dirname "$GAMEC")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export LC_ALL=C
names() { nm -P "$@" | awk 'NF > 1 { sub(/@.*/, "", $1); print $1 }' | sort -u; }

grep -oE '\<gamec_[a-z_]+\(' "$SOURCE_ROOT/src/api/gamec.h" | tr -d '(' | sort -u >"$work/declared"
names -D --defined-only libgamec.so.0 | diff "$work/declared" -

names -g --defined-only libgamec.a libgrammar.a >"$work/defined"
names -u libcommand.a | comm -12 - "$work/defined" >"$work/needed"
grep -q gamec_run "$work/needed"
comm -23 "$work/needed" "$work/declared" | diff /dev/null -

# The scanner is left out, since flex defines a function that exits even when nothing calls it.
names -u libgamec.a >"$work/imported"
grep -q pthread_create "$work/imported"
grep -xE '_*(exit|Exit|quick_exit|v?printf|puts|putchar|perror|stdout|stderr|(sysv_)?signal|sigaction|setitimer|alarm|raise)(_chk)?' \
  "$work/imported" | diff /dev/null -
