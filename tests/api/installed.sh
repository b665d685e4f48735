#!/bin/sh
# The program in docs/library.md builds against the installed library, and prints what the page says.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
make -s -C "$(dirname "$GAMEC")" install DESTDIR="$work/root" >/dev/null
cd "$work"

test "$(find root -name '*.h' -o -name '*.a' | sed 's|.*/||')" = gamec.h
PKG_CONFIG_LIBDIR=$(dirname "$(find "$work/root" -name gamec.pc)")
export PKG_CONFIG_LIBDIR PKG_CONFIG_SYSROOT_DIR="$work/root" LD_LIBRARY_PATH="$PKG_CONFIG_LIBDIR/.."
export PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 PKG_CONFIG_ALLOW_SYSTEM_LIBS=1
test "gamec $(pkg-config --modversion gamec)" = "$("$GAMEC" --version)"

# shellcheck disable=SC2046,SC2086 # one word for each flag
build() {
  $BUILD_CC -std=c11 -Wall -Wextra -Wpedantic -Werror "$1.c" $(pkg-config --cflags --libs gamec) -o "$1"
}

block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/p" "$SOURCE_ROOT/docs/library.md" | sed '1d; $d'; }
block c >coins.c
block text >expected
build coins
./coins >actual 2>&1
diff -u expected actual

# The library finds the painter by itself, unless a sanitizer calls dlopen in its place.
case $BUILD_CC in *-fsanitize=*) LD_LIBRARY_PATH=$LD_LIBRARY_PATH:$LD_LIBRARY_PATH/gamec ;; esac
[ -e "$(dirname "$GAMEC")/gamec-painter.so" ] || exit 0
cat >plot.c <<'END'
#include <gamec.h>
int main(void) {
  struct gamec_workspace *workspace = gamec_open();
  const struct gamec_query *query;
  bool failed = gamec_compile(workspace, GAMEC_TABLE, "plot", "n for n in 0..9", &query) ||
                gamec_plot(workspace, query, &(struct gamec_report){.path = "plot.svg"});
  gamec_close(workspace);
  return failed;
}
END
build plot
./plot
grep -q '</svg>' plot.svg
