#!/bin/sh
# Includes run one way, and only the top layers print or exit.
set -eu
cd "$SOURCE_ROOT/src"
status=0

allowed_for() {
  case $1 in
  base) echo ;;
  syntax | value) echo base ;;
  lang) echo base syntax value ;;
  solve) echo base value ;;
  pattern) echo base value lang ;;
  eval | native) echo base value lang solve ;;
  family) echo base value lang solve eval ;;
  engine) echo base value lang solve eval native family ;;
  query) echo base syntax value lang solve eval family engine pattern ;;
  report) echo base value lang solve eval family engine pattern query ;;
  api) echo base syntax value lang solve eval family engine query report ;;
  cli) echo api ;;
  *) echo "$1 is not a layer" >&2 && exit 1 ;;
  esac
}

for layer in */; do
  layer=${layer%/}
  allowed=$(allowed_for "$layer")
  pattern=$(echo "$layer $allowed" | sed 's/ *$//; s/ /|/g')
  if grep -rnE '^#include "[a-z_]+/' "$layer" | grep -vE "#include \"($pattern)/"; then
    echo "$layer may include only: $allowed"
    status=1
  fi
  [ "$layer" = cli ] && continue
  if grep -rnE --include='*.c' '^[^"]*\<(exit|printf|puts|perror)\(' "$layer"; then
    echo "$layer must not print or exit"
    status=1
  fi
done

# The command is a client of the library like any other.
if grep -rnE '^ *# *include *["<](api/|\.\./|gamec)' cli | grep -vF '"api/gamec.h"' ||
  grep -n '#include "' api/gamec.h; then
  echo "of the library, cli may include only api/gamec.h, which stands alone"
  status=1
fi

if grep -rnE '\<(struct (engine|machine|workspace)|(engine|machine)_[a-z_]+\(|[a-z]+_visit\()' report; then
  echo "report only writes: query runs the solver"
  status=1
fi
exit $status
