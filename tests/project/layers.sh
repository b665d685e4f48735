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
  solve | pattern) echo base value ;;
  eval | native) echo base value lang solve ;;
  family) echo base value lang solve eval ;;
  engine) echo base value lang solve eval native family ;;
  query) echo base syntax value lang solve eval family engine pattern ;;
  report) echo base value lang solve eval family engine pattern query ;;
  cli) echo base syntax value lang solve eval family engine query report ;;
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
exit $status
