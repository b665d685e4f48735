# One non-recursive build. Each folder lists its own files in a sources.am or a tests.am.

AM_CPPFLAGS = -D_GNU_SOURCE $(NDEBUG) -I$(srcdir)/src -I$(builddir)/src -I$(srcdir)/grammar \
  -I$(builddir)/grammar -I$(srcdir)/tests $(LIBEDIT_CFLAGS) $(CMOCKA_CFLAGS)
AM_CFLAGS = -std=c11 -pthread -fPIC -fvisibility=hidden
AM_YFLAGS = -d -o y.tab.c -Wall -Werror
ARFLAGS = cr
STRICT_WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
  -Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings $(WERROR)

# No archive is installed. libgrammar holds generated code, which the strict warnings do not cover.
noinst_LIBRARIES = libcommand.a libgamec.a libgrammar.a
libgamec_a_SOURCES =
libgamec_a_CFLAGS = $(AM_CFLAGS) $(STRICT_WARNINGS)
libgrammar_a_SOURCES =
LDADD = libcommand.a libgamec.a libgrammar.a libgamec.a $(LIBEDIT_LIBS)

bin_PROGRAMS =
noinst_PROGRAMS =
BUILT_SOURCES =
CLEANFILES =
# `bench` alone would name the target that runs the benchmarks.
EXTRA_DIST = bootstrap docs examples bench/baselines bench/benchmarks.txt bench/compare \
  bench/games bench/loopy bench/periods bench/respelt

# Writes its prerequisites as the bytes of a C array initialiser, with a final zero.
EMBED = $(AM_V_GEN)$(MKDIR_P) $(@D) && \
  { od -An -v -tu1 $^ | sed 's/[0-9][0-9]*/&,/g'; echo 0; } >$@.tmp && mv $@.tmp $@

include src/base/sources.am
include src/syntax/sources.am
include src/value/sources.am
include src/lang/sources.am
include src/solve/sources.am
include src/eval/sources.am
include src/native/sources.am
include src/family/sources.am
include src/engine/sources.am
include src/pattern/sources.am
include src/query/sources.am
include src/report/sources.am
include src/api/sources.am
include src/cli/sources.am

check_PROGRAMS =
check_LIBRARIES =
dist_check_SCRIPTS =
TESTS = $(check_PROGRAMS) $(dist_check_SCRIPTS)
TEST_LIBS = $(check_LIBRARIES) $(LDADD) $(CMOCKA_LIBS)
AM_TESTS_ENVIRONMENT = export GAMEC='$(abs_builddir)/gamec' SOURCE_ROOT='$(abs_srcdir)' \
  BUILD_CC='$(CC) $(CFLAGS)' \
  LSAN_OPTIONS='suppressions=$(abs_srcdir)/tests/support/leaks.supp:print_suppressions=0';

include tests/support/tests.am
include tests/base/tests.am
include tests/syntax/tests.am
include tests/value/tests.am
include tests/lang/tests.am
include tests/solve/tests.am
include tests/solve/heap/tests.am
include tests/solve/misere/tests.am
include tests/solve/loopy/tests.am
include tests/solve/pruned/tests.am
include tests/solve/ray/tests.am
include tests/solve/store/tests.am
include tests/eval/tests.am
include tests/native/tests.am
include tests/family/tests.am
include tests/engine/tests.am
include tests/pattern/tests.am
include tests/query/tests.am
include tests/report/tests.am
include tests/api/tests.am
include tests/cli/tests.am
include tests/project/tests.am

dist_man_MANS = docs/gamec.1
dist_doc_DATA = README.md CHANGELOG.md
vimdir = $(datadir)/vim/vimfiles
vimsyntaxdir = $(vimdir)/syntax
vimdetectdir = $(vimdir)/ftdetect
dist_vimsyntax_DATA = grammar/vim/syntax/game.vim
dist_vimdetect_DATA = grammar/vim/ftdetect/game.vim
completiondir = $(datadir)/bash-completion/completions
EXTRA_DIST += src/cli/gamec.bash

install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(docdir)/docs' '$(DESTDIR)$(docdir)/examples' '$(DESTDIR)$(completiondir)'
	$(INSTALL_DATA) $(srcdir)/docs/*.md $(srcdir)/docs/*.png '$(DESTDIR)$(docdir)/docs'
	$(INSTALL_DATA) $(srcdir)/examples/*.game '$(DESTDIR)$(docdir)/examples'
	$(INSTALL_SCRIPT) $(srcdir)/examples/sweep.sh '$(DESTDIR)$(docdir)/examples'
	$(INSTALL_DATA) $(srcdir)/src/cli/gamec.bash '$(DESTDIR)$(completiondir)/gamec'

uninstall-local:
	rm -rf '$(DESTDIR)$(docdir)/docs' '$(DESTDIR)$(docdir)/examples'
	rm -f '$(DESTDIR)$(completiondir)/gamec'

.PHONY: bench
bench: gamec$(EXEEXT)
	$(srcdir)/bench/compare ./gamec$(EXEEXT) $(BENCHMARKS)
	test -n "$(BENCHMARKS)" || $(srcdir)/bench/periods ./gamec$(EXEEXT)
	test -n "$(BENCHMARKS)" || $(srcdir)/bench/loopy/run ./gamec$(EXEEXT)
	test -n "$(BENCHMARKS)" || $(srcdir)/bench/respelt/run ./gamec$(EXEEXT)
