#!/bin/sh
# What -o and :save write, and what they will not write over.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/files"
cd "$work/files"

die() {
  echo "$*" >&2
  cat ../errors >&2
  exit 1
}

# ends STATUS WORDS COMMAND...: it says the words, and changes no file.
ends() {
  status=$1 words=$2
  shift 2
  before=$(find . -type f -exec cksum {} + | sort)
  "$@" 2>../errors && got=0 || got=$?
  [ "$got" -eq "$status" ] || die "status $got: $*"
  grep -qF -- "$words" ../errors || die "no '$words': $*"
  [ "$before" = "$(find . -type f -exec cksum {} + | sort)" ] || die "a file changed: $*"
}

mkdir lib
printf '# Mine.\nimport "lib/middle"\nprint 1\n' >rules
printf 'import "inner.svg"\n' >lib/middle
printf 'let K = 1\n' | tee lib/inner.svg other.game OLD.GAME >numbers.png
printf 'let K =\n' >broken
ln -s rules soft.svg
ln rules hard.png
ln -s other.game game.png
ln -s lib shelf

echo '-o spares what the run reads, and says so before the work'
endless='nim(count(gcd(k, 1e18 + 3) == 7 for k in 0..1e18) + n) for n in 0..0'
for verb in graph plot; do
  for path in rules ./lib/../rules "$PWD/rules" soft.svg hard.png lib/middle shelf/inner.svg \
    other.game OLD.GAME game.png numbers.png; do
    ends 2 'will not write' "$GAMEC" $verb rules -e "$endless" --input numbers.png -o "$path"
    echo "$verb $endless -o $path" |
      ends 0 'will not write' "$GAMEC" repl rules --input numbers.png
  done
  ends 2 'standard input' "$GAMEC" $verb - -e "$endless" -o hard.png <rules
done

echo ':save spares what was loaded'
for path in rules soft.svg hard.png shelf/inner.svg broken; do
  printf ':load rules\n:load broken\n:save %s\ny\n' $path | ends 0 'will not write' "$GAMEC" repl
done
echo ':save script' >script
ends 0 'standard input' "$GAMEC" repl <script
printf ':save copy.game\n' | "$GAMEC" repl rules
"$GAMEC" check copy.game

echo 'standard output is added to'
echo first >log
"$GAMEC" graph -e '*1' -o /dev/stdout >>log
[ "$(head -n 2 log | tr '\n' ' ')" = 'first digraph game { ' ]

echo 'graph draws pictures'
board='cram(grid(2, 2))'
for name in g.svg g.PNG g.pdf g.gv; do "$GAMEC" graph -e "$board" -o $name; done
grep -q '<text.*>1 | # #<' g.svg
head -c 4 g.PNG | grep -aq PNG
head -c 4 g.pdf | grep -q '%PDF'
grep -qF 'cram(A)\nA | 0 1\l0 | . .\l1 | # #\l*1, N' g.gv
ends 2 'one graph' "$GAMEC" graph -e 'nim(n) for n in 1..2' -o g.svg
ends 2 'install graphviz' env PATH=/nonexistent "$GAMEC" graph -e "$board" -o g.svg

printf 'game g(b: [str]) {}\n' >rows.game
"$GAMEC" graph rows.game -e 'g(["\"\\", "<&"])' -o rows.svg
grep -qF '0 | &quot; \<' rows.svg
grep -qF '1 | &lt; &amp;<' rows.svg

echo 'a dot that fails or hangs leaves the old picture'
printf '#!/bin/sh\necho half; echo "no such format" >&2; exit 1\n' >lib/dot
chmod +x lib/dot
ends 2 'no such format' env PATH="$PWD/lib:$PATH" "$GAMEC" graph -e "$board" -o g.svg
printf '#!/bin/sh\nexec sleep 600\n' >lib/dot
ends 3 'time limit' env PATH="$PWD/lib:$PATH" "$GAMEC" graph -e "$board" -o g.svg --timeout 0.2
