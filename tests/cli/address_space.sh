#!/bin/sh
# Under a cap on address space or on data, most of it can be used, and the end of it is a limit like
# any other.
# shellcheck disable=SC3045 # a shell without these caps skips the test
set -eu
# A sanitizer needs terabytes.
(ulimit -v 400000 && ulimit -d 400000 && "$GAMEC" --version) >/dev/null 2>&1 || exit 77

# capped KILOBYTES ARGUMENT...
capped() (
  ulimit "$kind" "$1"
  shift
  exec "$GAMEC" "$@"
)

for kind in -v -d; do
  test "$(capped 400000 print -e 'last([7] * 15_000_000)')" = 7

  status=0
  errors=$(capped 400000 print -e 'last([7] * 100_000_000)' --max-memory 4G 2>&1) || status=$?
  test "$status" -eq 3
  echo "$errors" | grep -q "^-e:1:.*error: out of memory: 'ulimit $kind' allows 390.6 MB"

  # One stack takes all that there is, and then another needs it.
  answers=$(printf 'last([k for k in 0..1e8])\nlast([8] * 15_000_000)\n' | capped 400000 2>/dev/null)
  test "$answers" = 8

  # Nothing is reserved in proportion to the cap, or for each thread.
  table='sg(wythoff(8000, 8000))'
  expected=${expected:-$("$GAMEC" print -e "$table")}
  for cap in 4000000 500000; do
    test "$(capped $cap print -e "$table")" = "$expected"
  done
done
