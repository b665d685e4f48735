#!/bin/sh
# plot and graph, checked with the programs that read their output.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# refuses STATUS WORDS ARGUMENT...
refuses() {
  status=$1 words=$2
  shift 2
  "$GAMEC" "$@" 2>errors && got=0 || got=$?
  [ "$got" -eq "$status" ] && grep -qF -- "$words" errors && return
  echo "gamec $*: exit $got, $(cat errors)"
  exit 1
}

echo "the heat map marks Wythoff's losing positions, and no others"
"$GAMEC" plot -e 'wythoff(a, b) for a in 0..7 for b in 0..7' >map
sed -n '3,10s/.*\(│\|┤\)//p' map | sed 's/PP/P/g; s/··\|░░\|▒▒\|▓▓/./g' >cells
printf '%s\n' ....P... ........ ...P.... .......P .....P.. .P...... ..P..... P....... | diff - cells

echo "the scatter plot puts each point at its height"
"$GAMEC" plot -e 'bash(n, 2) for n in 0..5' | sed -n '2,4s/ //gp' >points
printf '%s\n' '2┤••' '1┤••' '0┤PP' | diff - points

echo "extreme numbers, draws and a single point have a place"
"$GAMEC" plot -e 'n for n in [-9e18, 0, 9e18]' | grep -cE '(│|┤).*•' | grep -x 3
"$GAMEC" plot -e 'n for n in 7..7' | grep '7 ┤.*•'
echo 'loopy game ring(n) { move to ring(n) if n > 1 }' >ring.game
"$GAMEC" plot ring.game -e 'ring(n) for n in 0..3' | grep '∞ *∞'
"$GAMEC" plot ring.game -e 'outcome(ring(a + b)) for a in 0..1 for b in 0..1' | grep 'PP∞∞'

echo "a map of two values names them"
# legend EXPRESSION SIDE LINE...
legend() {
  "$GAMEC" plot -e "$1 for a in 0..$2 for b in 0..$2" | sed '1,/└/d' | sed 1d >legend
  shift 2
  printf '%s\n' "$@" | diff - legend
}
legend 'a < b' 5 '▓ true' '· false'
legend 'a < b' 500 'false ·░▒▓ true'
legend 'wins(wythoff(a, b))' 5 '▓ true' 'P false: the player to move loses'
legend 'outcome(wythoff(a, b))' 5 '▓ the player to move wins' 'P the player to move loses'
legend 'int(a < b)' 5 '0 ·░▒▓ 1'
"$GAMEC" plot -e 'a > b + 9 for a in 0..2 for b in 0..0' | grep '┤······$'

refuses 2 "one or two 'for' variables" plot -e 'nim(3)'
refuses 2 'neither an int nor a bool' plot -e 'str(n) for n in 0..3'
refuses 2 'nothing to plot' plot -e 'n for n in 1..0'
refuses 2 'FILE.svg or FILE.png' plot -e 'n for n in 0..3' -o plot.gif

echo "Graphviz accepts the graph, and users' text stays text"
cat >odd.game <<'GAME'
game g(n, s: str) { move "\\N \"{n}\" <b>&amp;\n" to g(n - 1, s) }
GAME
"$GAMEC" graph odd.game -e 'g(2, "\"]; x -> y [\\")' >odd.dot
dot -Tplain odd.dot | grep -c '^node' | grep -x 3
dot -Tsvg odd.dot | grep -F '\N &quot;2&quot; &lt;b&gt;&amp;amp;'
"$GAMEC" graph -e 'nim(2) + nim(2)' -o nim.dot
test "$(grep -c 'fillcolor' nim.dot) $(grep -c -- '->' nim.dot) $(grep -c winning nim.dot)" = '6 9 3'
"$GAMEC" graph -e 'misere nim(1)' --json | grep -F '{"position": "nim(1)", "outcome": "P", "value": null}'
"$GAMEC" graph -e 'bash(1999, 1)' >/dev/null
refuses 3 '2000 positions' graph -e 'bash(2000, 1)'
"$GAMEC" graph -e 'nim(315)' >/dev/null
refuses 3 '50000 moves' graph -e 'nim(316)'
refuses 3 'too large to draw' graph -e 'nim(1e18)'

echo "a failure leaves the old file whole, and nothing beside it"
mkdir out
echo old >out/kept.dot
refuses 3 'too large' graph -e 'nim(1e18)' -o out/kept.dot
test "$(cat out/kept.dot) $(ls -A out)" = 'old kept.dot'
refuses 2 'No such file' graph -e 'nim(1)' -o missing/new.dot
refuses 2 'No space left' graph -e 'nim(1)' -o /dev/full

if ! "$GAMEC" plot -e 'kayles(n), n / 9 for n in 0..99' -o few.svg 2>errors; then
  grep 'built without cairo' errors
  exit
fi
echo "pictures"
grep -q '</svg>' few.svg
"$GAMEC" plot -e 'len("<script>") for n in 0..9' -o text.svg
test "$(grep -c script text.svg)" = 0
"$GAMEC" plot -e 'a ^ b for a in 0..999 for b in 0..999' -o million.svg
test "$(wc -c <million.svg)" -lt 2000000
"$GAMEC" plot -e 'grundy(n) for n in 0..9999' -o many.PNG
head -c 4 many.PNG | grep -qa PNG

if fc-list :lang=zh | grep -q .; then
  echo "each Chinese character has its own outline, in the title and in the legend"
  outlines() {
    "$GAMEC" plot -e "len(\"$1\") for n in 0..1" -o name.svg
    grep -c 'id="glyph' name.svg
  }
  # Empty boxes would add no outline, and boxes of hexadecimal digits would add more.
  test $(($(outlines 石子游戏) - $(outlines 石石石石))) = 6
fi

echo "a command that is parted from its painter says so"
cp "$GAMEC" lone
if ./lone plot -e 'n for n in 0..1' -o lone.png 2>errors; then
  echo "but an installed painter serves it"
else
  grep gamec-painter.so errors
  test ! -e lone.png
fi

ln -s /dev/full full.png
refuses 2 'No space left' plot -e 'a * b % 97 for a in 0..500 for b in 0..500' -o full.png
