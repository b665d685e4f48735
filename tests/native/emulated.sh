#!/bin/sh
# emulated.sh GAMEC EMULATOR FOREIGN-GAMEC
# A build for another processor gives the answers of this one's, and loads its native code.
# $CC must compile for that processor.
set -eu
here=$1 emulator=$2 foreign=$3
root=$(dirname "$0")/../..
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# agree MENTION ARGUMENT...: the output is the same, and --stats holds the mention.
agree() {
  mention=$1
  shift
  echo "$*"
  "$here" "$@" --no-native >"$work/expected"
  "$emulator" "$foreign" "$@" --stats --threads 2 >"$work/got" 2>"$work/stats" &&
    diff "$work/expected" "$work/got" && grep -q "$mention" "$work/stats" &&
    ! grep -q 'no native code, as the\|warning' "$work/stats" && return
  cat "$work/stats"
  exit 1
}

for example in "$root"/examples/*.game; do agree '^memory: ' solve "$example"; done

cat >"$work/games.game" <<'GAME'
game pair(a, b) {
  move to pair(a - k, b + k / 2) for k in 1..a
  move to pair(a, b - 2) if a % 2 == 0
}
game sheet(w, h) {
  move to sheet(a, h) + sheet(w - a, h) for a in 2..w / 2
  move to sheet(w, b) + sheet(w, h - b) for b in 2..h / 2
}
game ones(n) { move to ones(n - k) for k in 1..popcount(n) }
game flip(s: str) {
  move to flip(s[:i] + "--" + s[i + 2:]) for i in 0..len(s) - 2 if s[i:i + 2] == "++"
}
GAME
export GAMEC_NATIVE=always
fused='native code, with moves and mex fused$'
agree "^pair: $fused" table "$work/games.game" -e 'pair(a, b) for a in 0..60 for b in 0..60'
agree "^sheet: $fused" table "$work/games.game" -e 'sheet(w, 300) for w in 300..310'
agree "^ones: $fused" print "$work/games.game" -e 'sum(sg(ones(n)) for n in 0..99999)'
agree '^flip: native code' print "$work/games.game" -e 'sg(flip("+" * 18))'
agree '^chomp.*: native code' solve "$root/examples/chomp.game"
