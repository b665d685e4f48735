#!/bin/sh
# The cookbook's sweep survives a kill, and then runs each job once. It shows and retries what failed.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
PATH=$(dirname "$GAMEC"):$PATH
export HOME="$work" TMPDIR="$work"

logged() { if [ -f "$work/out/jobs.log" ]; then sed 1d "$work/out/jobs.log" | wc -l; else echo 0; fi; }

setsid "$SOURCE_ROOT/examples/sweep.sh" "$work/out" 0.3 --sshlogin : &
sweep=$!
while [ "$(logged)" -lt 5 ] && kill -0 $sweep; do sleep 0.05; done
kill -s KILL -- -$sweep
wait $sweep || true
test "$(logged)" -lt 64
head -n 6 "$work/out/jobs.log" >"$work/before"

"$SOURCE_ROOT/examples/sweep.sh" "$work/out" 0.3 | grep solved
test "$(logged)" -eq 64
head -n 6 "$work/out/jobs.log" | cmp - "$work/before"
grep '"status": "proved", "preperiod": 71, "period": 12' "$work/out/0.77.json"

# This stand-in notes each call. A few codes go wrong, in the real command's own words.
mkdir "$work/bin"
cat >"$work/bin/gamec" <<'SCRIPT'
#!/bin/sh
echo >>calls
case "$TROUBLE $*" in
*'"0.06"'*'--timeout 1') exec "$GAMEC" "$@" --timeout 0.01 ;;
yes*'"0.16"'*) exec "$GAMEC" "$@" --max-memory 100K ;;
yes*'"0.26"'*) kill -s KILL $$ ;;
yes*'"0.36"'*) exec ./absent ;;
esac
SCRIPT
chmod +x "$work/bin/gamec"

# sweep TROUBLE SECONDS STATUS CALLS LINE...
sweep() {
  rm -f "$work/mock/calls"
  status=0
  TROUBLE=$1 PATH=$work/bin:$PATH "$SOURCE_ROOT/examples/sweep.sh" "$work/mock" "$2" \
    >"$work/summary" 2>"$work/errors" || status=$?
  test "$status $(wc -l <"$work/mock/calls")" = "$3 $4"
  shift 4
  test "$(sort "$work/summary")" = "$(printf '%s\n' "$@" | sort)"
}

sweep yes 1 1 64 '60 solved' '1 out of time' '1 out of memory' '1 killed' '1 failed'
grep '^0.16: .*memory' "$work/errors"
grep '^0.36: .*absent' "$work/errors"
sweep no 1 0 3 '63 solved' '1 out of time'
test ! -s "$work/errors"
sweep no 2 0 1 '64 solved'
