#!/bin/sh
# Below the command, only base/platform reaches the operating system. So that nothing else can, all
# other code keeps to headers that declare no system call, but for the few in <stdio.h> and
# <stdlib.h>, which are looked for by name.
set -eu
cd "$SOURCE_ROOT"

# These run or load other programs, and a port leaves them out.
hosts='src/(cli/|base/platform/|native/toolchain\.c|report/(graphviz|painter)\.c)'
loader='src/report/picture\.c:.*<dlfcn\.h>'

standard='assert|ctype|errno|float|inttypes|limits|math|setjmp|std[a-z]+|strings?'
libraries='iconv|immintrin|sanitizer/asan_interface|uni(conv|ctype|name|norm|str|width)|xxhash'
calls='clock|fdopen|fopen|freopen|getenv|mkdtemp|mkstemp|popen|realpath|remove|rename|setenv|system'
calls="$calls|time|tmpfile"

# A tarball has generated C beside the grammar, which is not ours to hold to this.
search() { grep -rnE --include='*.[chly]' "$1" src grammar/*.[ly]; }

breaches() {
  search '^ *# *include *<' | grep -vE "<($standard|$libraries)\.h>"
  search "^[^\"]*(^|[^_[:alnum:].>])($calls)\("
}

# The search does find what it looks for.
breaches | grep -q '^src/base/platform/.*<pthread\.h>'
breaches | grep -q '^src/base/platform/.*realpath('

if breaches | grep -vE "^($hosts|$loader)"; then
  echo "these must go through base/platform.h"
  exit 1
fi
