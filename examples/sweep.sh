#!/bin/sh
# sweep.sh FOLDER SECONDS [PARALLEL-FLAG...]
# Looks for the period of each octal game from 0.00 to 0.77, and writes FOLDER/CODE.json.
# Run again, it does every job but those that are solved, or that have already had this much time.
set -eu
folder=${1:?usage: sweep.sh FOLDER SECONDS [PARALLEL-FLAG...]}
seconds=${2:?usage: sweep.sh FOLDER SECONDS [PARALLEL-FLAG...]}
shift 2
case $seconds in
*[!0-9.eE+-]*) echo "sweep.sh: SECONDS must be a number, and '$seconds' is not" >&2 && exit 2 ;;
esac
mkdir -p "$folder"
cp "$(dirname "$0")/octal.game" "$folder"
cd "$folder"

# Other machines need the file, and send their results back.
case " $* " in
*' --sshlogin'* | *' -S'*) set -- "$@" --basefile octal.game --return '0.{1}{2}.json' ;;
esac

# gamec exits with 3 at any limit. Here 3 is time, 4 is memory and 5 is any other.
job=$(tr '\n' ' ' <<JOB
errors=\$(gamec pattern octal.game -e 'octal(CODE, n) for n in 0..1e18' -D 'CODE="0.{1}{2}"'
  --json --threads 1 --timeout $seconds 2>&1 >0.{1}{2}.json);
code=\$?;
case \$code:\$errors in
  3:*'time limit'*) exit 3 ;;
  3:*memory*) code=4 ;;
  3:*) code=5 ;;
esac;
[ -z "\$errors" ] || printf '0.{1}{2}: %s\n' "\$errors" >&2;
exit \$code
JOB
)

# parallel skips each job that its log lists, so those to retry are taken out of it.
# Columns 7 and 8 are the exit code and the signal.
if [ -f jobs.log ]; then
  awk -F '\t' -v seconds="$seconds" '
    { had = match($9, /--timeout [^ ]+/) ? substr($9, RSTART + 10, RLENGTH - 10) + 0 : 0 }
    NR == 1 || NF >= 9 && $8 == 0 && ($7 == 0 || $7 == 3 && had >= seconds + 0)' jobs.log >jobs.new
  mv jobs.new jobs.log
fi

# Its exit code counts the jobs that did not exit with 0; above 101, it has itself failed.
status=0
parallel --joblog jobs.log --resume "$@" "$job" ::: 0 1 2 3 4 5 6 7 ::: 0 1 2 3 4 5 6 7 || status=$?
[ "$status" -le 101 ] || exit "$status"

awk -F '\t' '
  BEGIN { split("solved,,,out of time,out of memory,at another limit", names, ",") }
  NR > 1 { jobs[$8 || $7 > 128 ? "killed" : names[$7 + 1] ? names[$7 + 1] : "failed"]++ }
  END {
    if (NR < 65) jobs["not run"] = 65 - NR
    for (result in jobs) {
      print jobs[result], result
      if (result != "solved" && result != "out of time") trouble = 1
    }
    exit trouble
  }' jobs.log
