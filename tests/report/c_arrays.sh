#!/bin/sh
# --format c gives arrays that compile without a warning and hold what the tables do.
set -eu
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
command -v cc >/dev/null || exit 77

"$GAMEC" solve - --format c >"$folder/tables.c" <<'END'
table *(n % 7) for n in 0..50
table 100 * a + 10 * b + c for a in 0..1 for b in -1..1 for c in 0..3
table "*/ ??/ \" \\ \n{n}石1 /*" for n in 0..1
table n > 2, -9223372036854775807 - 1, (n, "%s") for n in [5, 2]
END
cat >>"$folder/tables.c" <<'END'
#include <limits.h>
#include <string.h>
int main(void) {
  return !(sizeof table == 51 * sizeof(int) && table[50] == 1 && table2[1][0][3] == 93 &&
           !strcmp(table3[1], "*/ ?\?/ \" \\ \n1石1 /*") && table4[0].column1 == 1 &&
           table4[1].column2 == LLONG_MIN && !strcmp(table4[1].column3, "(2, \"%s\")"));
}
END
cc -std=c99 -Wall -Wextra -pedantic -Werror "$folder/tables.c" -o "$folder/tables"
"$folder/tables"
