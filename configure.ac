AC_INIT([gamec], [0.1.0])
AC_CONFIG_AUX_DIR([.autotools])
AC_CONFIG_SRCDIR([src/base/context.h])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_CHECK_TYPE([__int128], [],
  [AC_MSG_ERROR([$CC has no __int128: gamec needs gcc or clang, for a 64-bit processor])])

# GAMEC_LACK_GENERATOR(GENERATOR, OUTPUT). A tarball holds the output, and so builds without it.
AC_DEFUN([GAMEC_LACK_GENERATOR],
  [AS_IF([test ! -f "$srcdir/$2"], [AC_MSG_ERROR([$1 is needed, to make $2])])])

# AC_PROG_YACC would choose `bison -y`, which rejects the grammar's directives.
AC_ARG_VAR([YACC], [bison 3.6 or later])
: "${YACC:=bison}"
AC_MSG_CHECKING([whether $YACC is bison 3.6 or later])
echo '%require "3.6" %% start: ;' >conftest.y
AS_IF([$YACC -o conftest.c conftest.y >&AS_MESSAGE_LOG_FD 2>&1], [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   GAMEC_LACK_GENERATOR([bison 3.6 or later], [grammar/parser.c])])
# AM_PROG_LEX cannot pass on `noyywrap`, so its fallback is spelt out.
AC_PROG_LEX([noyywrap])
AS_IF([test "$LEX" = :], [
  GAMEC_LACK_GENERATOR([flex], [grammar/lexer.c])
  LEX="${am_missing_run}flex"])
PKG_PROG_PKG_CONFIG

AC_SEARCH_LIBS([sqrt], [m])
AC_SEARCH_LIBS([pthread_create], [pthread])
AC_SEARCH_LIBS([uc_width], [unistring], [], [AC_MSG_ERROR([libunistring is needed (libunistring-dev on Debian)])])
AC_CHECK_HEADER([xxhash.h], [], [AC_MSG_ERROR([the xxHash header is needed (libxxhash-dev on Debian)])])

# GAMEC_OPTIONAL(VARIABLE, NAME, MODULES, FEATURE)
AC_DEFUN([GAMEC_OPTIONAL], [
  AC_ARG_WITH([$2], [AS_HELP_STRING([--without-$2], [build without $4])])
  AS_IF([test "x$with_$2" != xno],
    [PKG_CHECK_MODULES([$1], [$3], [AC_DEFINE([HAVE_$1], [1], [Whether to build with $4.])],
      [AC_MSG_WARN([$3 is missing: building without $4])
       with_$2=no])])])
GAMEC_OPTIONAL([LIBEDIT], [libedit], [libedit], [line editing])
GAMEC_OPTIONAL([CAIRO], [cairo], [pangocairo], [SVG and PNG plots])
AM_CONDITIONAL([HAVE_CAIRO], [test "x$with_cairo" != xno])
AC_ARG_ENABLE([native], [AS_HELP_STRING([--disable-native], [never compile rules to machine code])])
AM_CONDITIONAL([HAVE_NATIVE], [test "x$enable_native" != xno])
AS_IF([test "x$enable_native" != xno || test "x$with_cairo" != xno], [AC_SEARCH_LIBS([dlopen], [dl])])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [], [AC_MSG_WARN([cmocka is missing: make check needs it])])

# A sanitizer calls dlopen from a library of its own, which inherits only the older kind of run path.
usual_LDFLAGS=$LDFLAGS
LDFLAGS="$LDFLAGS -Wl,--disable-new-dtags"
AC_LINK_IFELSE([AC_LANG_PROGRAM], [AC_SUBST([INHERITED_RPATH], [-Wl,--disable-new-dtags])])
LDFLAGS=$usual_LDFLAGS

AC_ARG_ENABLE([shared], [AS_HELP_STRING([--disable-shared], [build the command without libgamec.so])])
AM_CONDITIONAL([BUILD_SHARED], [test "x$enable_shared" != xno])

AC_ARG_ENABLE([strict], [AS_HELP_STRING([--enable-strict], [treat warnings in src/ as errors])])
AS_IF([test "x$enable_strict" = xyes], [WERROR=-Werror])
AC_SUBST([WERROR])

AC_ARG_ENABLE([assertions], [AS_HELP_STRING([--enable-assertions], [check the contracts in src/])])
AS_IF([test "x$enable_assertions" != xyes], [NDEBUG=-DNDEBUG])
AC_SUBST([NDEBUG])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
