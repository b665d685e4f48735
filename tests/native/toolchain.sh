#!/bin/sh
# The compiler: missing, failing, slow, interrupted, and given hostile files. It leaves nothing.
set -eu

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
# The folder's name must reach no shell.
TMPDIR="$work/a b; touch \$(touch owned) owned"
mkdir "$TMPDIR"
export TMPDIR
unset CC GAMEC_NATIVE

die() {
  echo "FAIL: $*"
  cat out err
  exit 1
}

expect_clean() {
  [ -z "$(ls -A "$TMPDIR")" ] || die "$1: left $(ls -A "$TMPDIR")"
  [ ! -e owned ] || die "$1: ran a command"
}

# forced MENTION [SETTING...]: small.game gives its answer, and --stats holds the mention.
forced() {
  mention=$1
  shift
  env GAMEC_NATIVE=always "$@" "$GAMEC" solve small.game --stats >out 2>err || die "$mention: failed"
  cmp -s out expected || die "$mention: the answer differs"
  grep -qF -- "$mention" err || die "$mention: --stats does not say so"
  expect_clean "$mention"
}

compiler() {
  printf '#!/bin/sh\n%s\n' "$2" >"$1"
  chmod +x "$1"
}

cat >small.game <<'GAME'
game pair(a, b) {
  move to pair(a - k, b + k / 2) for k in 1..a
  move to pair(a, b - 2) if a % 2 == 0
}
print sg(pair(20, 9))
GAME
cat >endless.game <<'GAME'
print sum(n * n % 7 for m in 1..1e18 for n in 1..1000)
GAME
"$GAMEC" solve small.game --engine plain >expected

forced 'pair: native code, with moves and mex fused'
forced 'pair: native code' 'CC= cc  -DUNUSED '
forced "the C compiler './absent' cannot be run" CC=./absent
forced "the C compiler 'cc' cannot be run" PATH=/nonexistent
forced "the C compiler 'false' failed" CC=false
forced 'the compiled code cannot be loaded' CC=true
forced "the C compiler 'false;' cannot be run" 'CC=false; touch owned'
forced 'no temporary folder can be made' TMPDIR="$work/absent"
# shellcheck disable=SC2016 # the fake compiler expands it
compiler messy 'echo noise; echo noise >&2; mkdir "$TMPDIR/more"; touch "$TMPDIR/more/file"; exit 1'
forced "the C compiler './messy' failed" CC=./messy
! grep -q noise out err || die "the compiler's own words were shown"

# Without the instruction, a count of bits is a call of the compiler's library.
if [ "$(uname -m)" = x86_64 ]; then
  GAMEC_NATIVE=always CC='cc -mno-popcnt' "$GAMEC" print --stats >out 2>err \
    -e 'sum(popcount(n) for n in 0..1023)'
  [ "$(cat out)" = 5120 ] || die 'no POPCNT: a wrong count'
  grep -q 'line 1: native code' err || die 'no POPCNT: no native code'
fi

compiler witness 'touch called; exit 1'
CC=./witness "$GAMEC" solve small.game --stats >out 2>err
grep -q 'no native code, as no rule or loop ran for long' err || die 'a small job: no reason'
GAMEC_NATIVE=always CC=./witness "$GAMEC" solve small.game --no-native --stats >out 2>err
grep -q -- 'no native code, as --no-native' err || die '--no-native: no reason'
GAMEC_NATIVE=always CC=./witness "$GAMEC" solve small.game --engine plain >out 2>err
[ ! -e called ] || die 'the compiler was called'

# until_warned COMPILER TEXT: an endless job runs until it has warned, and a little more.
until_warned() {
  : >err
  CC=$1 "$GAMEC" print small.game -e "$2" --timeout 60 >out 2>err &
  until [ -s err ]; do sleep 0.05; done
  sleep 0.1
  kill $!
  wait $! || true
  [ "$(grep -c 'warning.*without native code' err)" = 1 ] || die "$1: not one warning"
}

until_warned ./absent 'sum(n * n % 7 for m in 1..1e18 for n in 1..1000)'
grep -q "'./absent' cannot be run" err || die 'a long loop: no reason'
until_warned true 'sum(sg(pair(n, 0)) for n in 0..1e18)'
grep -q 'cannot be loaded' err || die 'a long game: no reason'
GAMEC_NATIVE=always CC=false "$GAMEC" solve small.game >out 2>err
[ ! -s err ] || die 'a short job was warned'

# No name, label, string or comment reaches the source.
cat >small.game <<'GAME'
let hostile_constant = "hostile\"); system(\"touch owned\"); /* \\"
def hostile_function(hostile_text: str) = len(hostile_text + "*/ hostile ??/ %n%s $(touch owned) @")
game main(int, goto, hostile_名: str) { # hostile
  move "hostile\ninclude </dev/zero>" to main(int - static, goto - 1, hostile_名)
    for static in 1..hostile_function(hostile_名 + hostile_constant) % 5 + 1
}
print sum(sg(main(n, 9, "hostile `touch owned`")) for n in 0..20)
GAME
"$GAMEC" solve small.game --engine plain >expected
# shellcheck disable=SC2016 # the fake compiler expands it
compiler spy 'for word; do case $word in *.c) cat "$word" >>sources ;; esac; done; echo "$@" >>sources; exec cc "$@"'
forced 'main: native code' CC=./spy
grep -q gamec_entries sources || die 'the spy saw no source'
! grep -q 'hostile\|system(' sources || die "the user's text reached the compiler"

# A compiler that never ends, and has a child.
# shellcheck disable=SC2016 # the fake compiler expands it
compiler stuck 'touch "$TMPDIR/part"; while :; do echo >>beats; sleep 0.02; done & touch started; wait'

await_start() {
  tries=0
  until [ -e started ]; do
    tries=$((tries + 1))
    [ $tries -lt 1000 ] || die 'the compiler never started'
    sleep 0.02
  done
}

expect_stopped() {
  [ "$2" -eq "$3" ] || die "$1: status $2"
  expect_clean "$1"
  rm -f beats started
  sleep 0.1
  [ ! -e beats ] || die "$1: the compiler's child lives on"
}

for mode in always when-hot; do
  for signal in 2 15; do
    GAMEC_NATIVE=$mode CC=./stuck env --default-signal "$GAMEC" solve endless.game >out 2>err &
    await_start
    kill -$signal $!
    status=0
    wait $! || status=$?
    expect_stopped "signal $signal, $mode" $status $((128 + signal))
  done
  status=0
  GAMEC_NATIVE=$mode CC=./stuck "$GAMEC" solve endless.game --timeout 0.2 >out 2>err || status=$?
  expect_stopped "a timeout, $mode" $status 3
done

# The evaluator finishes the job without it.
CC=./stuck "$GAMEC" print -e 'sum(n % 7 for n in 1..7e6)' --stats >out 2>err
[ "$(cat out)" = 21000000 ] || die 'a stuck compiler changed the answer'
grep -q 'done before the C compiler' err || die 'a stuck compiler: no reason'
expect_stopped 'the end of the job' 0 0

# Native code takes over a loop that is under way, and still stops when told to.
"$GAMEC" print -e 'sum(n % 7 for n in 1..280_000_000)' --stats --timeout 120 >out 2>err
[ "$(cat out)" = 840000000 ] || die 'a loop that was taken over went wrong'
grep -q 'the loop at line 1: native code' err || die 'a hot loop was not compiled'
status=0
GAMEC_NATIVE=always "$GAMEC" solve endless.game --timeout 0.7 >out 2>err || status=$?
expect_stopped 'a timeout in native code' $status 3
