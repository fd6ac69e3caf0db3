dnl Finds the Valgrind to build against. PKG_CONFIG_PATH chooses among several.

PKG_CHECK_EXISTS([valgrind >= 3.19], [],
  [AC_MSG_ERROR([Valgrind 3.19 or later was not found, with its headers and valgrind.pc.
On Debian: apt-get install valgrind. For another one, set PKG_CONFIG_PATH.])])

VALGRIND_VERSION=`$PKG_CONFIG --modversion valgrind`
PKG_CHECK_VAR([VALGRIND_PREFIX], [valgrind], [prefix])
PKG_CHECK_VAR([VALGRIND_INCLUDEDIR], [valgrind], [includedir])
PKG_CHECK_VAR([VALGRIND_LIBDIR], [valgrind], [libdir])
PKG_CHECK_VAR([VALGRIND_PLATFORM], [valgrind], [platform])
PKG_CHECK_VAR([VALGRIND_LOAD_ADDRESS], [valgrind], [valt_load_address])
AS_IF([test "$VALGRIND_PLATFORM" != "$VALGRIND_ARCH-linux"],
  [AC_MSG_ERROR([this Valgrind is built for $VALGRIND_PLATFORM; cgprof needs $VALGRIND_ARCH-linux])])

AC_MSG_CHECKING([for Valgrind's tool folder])
VALGRIND_TOOLDIR=
for folder in "$VALGRIND_PREFIX/libexec/valgrind" "$VALGRIND_LIBDIR/valgrind"; do
  AS_IF([test -f "$folder/vgpreload_core-$VALGRIND_PLATFORM.so"], [VALGRIND_TOOLDIR=$folder; break])
done
AS_IF([test -z "$VALGRIND_TOOLDIR"],
  [AC_MSG_ERROR([vgpreload_core-$VALGRIND_PLATFORM.so is nowhere under $VALGRIND_PREFIX])])
AC_MSG_RESULT([$VALGRIND_TOOLDIR])

VALGRIND_LIBS=`$PKG_CONFIG --libs valgrind`
AS_IF([test -f "$VALGRIND_LIBDIR/valgrind/libgcc-sup-$VALGRIND_PLATFORM.a"],
  [VALGRIND_LIBS="$VALGRIND_LIBS -lgcc-sup-$VALGRIND_PLATFORM"])

AC_MSG_CHECKING([whether Valgrind's libraries hold only code for link-time optimisation])
valgrind_is_lto=no
AS_IF([grep -q __gnu_lto_slim "$VALGRIND_LIBDIR/valgrind/libvex-$VALGRIND_PLATFORM.a"],
  [valgrind_is_lto=yes])
AC_MSG_RESULT([$valgrind_is_lto])
AM_CONDITIONAL([VALGRIND_IS_LTO], [test $valgrind_is_lto = yes])

PKG_CHECK_EXISTS([valgrind < 3.20], [misreads_dwarf_5=1], [misreads_dwarf_5=0])
AC_DEFINE_UNQUOTED([VALGRIND_MISREADS_DWARF_5], [$misreads_dwarf_5],
  [Whether its core gives up on the DWARF 5 that clang writes.])

AC_PATH_PROG([VALGRIND], [valgrind], [valgrind], [$VALGRIND_PREFIX/bin$PATH_SEPARATOR$PATH])

AC_SUBST([VALGRIND_TOOLDIR])
AC_SUBST([VALGRIND_LIBS])
AC_DEFINE_UNQUOTED([CGPROF_VALGRIND], ["$VALGRIND"], [The launcher of the Valgrind built against.])
AC_DEFINE_UNQUOTED([CGPROF_VALGRIND_VERSION], ["$VALGRIND_VERSION"], [Its version.])
AC_DEFINE_UNQUOTED([CGPROF_PLATFORM], ["$VALGRIND_PLATFORM"], [The suffix of tool executables.])
