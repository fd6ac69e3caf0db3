AC_INIT([cgprof], [0.1.0])
AC_CONFIG_SRCDIR([include/cgprof_format.h])
AC_CONFIG_AUX_DIR([build-aux])
dnl Valgrind's include folder has a config.h of its own.
AC_CONFIG_HEADERS([cgprof_config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects -Wall -Wno-portability tar-ustar])
AM_SILENT_RULES([yes])

AC_CANONICAL_HOST
AS_CASE([$host], [x86_64-*-linux*], [VALGRIND_ARCH=amd64], [aarch64-*-linux*], [VALGRIND_ARCH=arm64],
  [AC_MSG_ERROR([cgprof runs on x86-64 and arm64 Linux only, and this is $host.
What is specific to the architecture is in cgprof/arch and cgprof/backend.])])
AC_SUBST([VALGRIND_ARCH])
AM_CONDITIONAL([HOST_IS_AMD64], [test $VALGRIND_ARCH = amd64])

AC_PROG_CC
AM_CONDITIONAL([CROSS_COMPILING], [test "$cross_compiling" = yes])
dnl Automake's default, cru, draws a notice from an ar that is deterministic by default.
: "${ARFLAGS=cr}"
AC_SUBST([ARFLAGS])
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_LN_S
PKG_PROG_PKG_CONFIG

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
WARNINGS="-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings"
AS_IF([test "$enable_werror" = yes], [WARNINGS="$WARNINGS -Werror"])
AC_SUBST([WARNINGS])

AC_ARG_ENABLE([system-link],
  [AS_HELP_STRING([--disable-system-link],
    [do not link the tool into Valgrind's own folder when installing])])
AM_CONDITIONAL([SYSTEM_LINK], [test "$enable_system_link" != no])

m4_include([cgprof/valgrind.m4])
m4_include([annotate/libraries.m4])

PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes], [have_cmocka=no])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])

AC_CONFIG_FILES([Makefile cmake/cgprof-config-version.cmake])
AC_OUTPUT
