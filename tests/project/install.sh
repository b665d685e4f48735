#!/bin/sh
# `make install` gives a command that works away from the source, native code included.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

make -s -C "$(dirname "$GAMEC")" install DESTDIR="$work/root" >/dev/null
cd "$work"
installed() { find root -type f -path "*/$1" | grep .; }
installed man1/gamec.1
installed completions/gamec
installed syntax/game.vim
installed ftdetect/game.vim
GAMEC_NATIVE=always "$(installed bin/gamec)" solve "$(installed examples/chomp.game)" --stats \
  >output 2>stats
grep 'first player wins' output
grep 'native code' stats

[ -e "$(dirname "$GAMEC")/gamec-painter.so" ] || exit 0
"$(installed bin/gamec)" plot -e 'nim(n) for n in 0..9' -o plot.svg
grep -q '</svg>' plot.svg
