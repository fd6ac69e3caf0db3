dnl The libraries of the front end.

PKG_CHECK_MODULES([FRONT_LIBRARIES], [libxxhash >= 0.8 libzstd zlib libdw libelf libpcre2-8 >= 10.34], [],
  [AC_MSG_ERROR([xxHash 0.8 or later, libzstd, zlib, elfutils and PCRE2 10.34 or later are needed. On Debian: apt-get install libxxhash-dev libzstd-dev zlib1g-dev libdw-dev libelf-dev libpcre2-dev])])

dnl libiberty has no pkg-config file.
AC_CHECK_LIB([iberty], [cplus_demangle], [FRONT_LIBRARIES_LIBS="$FRONT_LIBRARIES_LIBS -liberty"],
  [AC_MSG_ERROR([libiberty is needed. On Debian: apt-get install libiberty-dev])])

dnl Apart from the others, so that cgprof_annotate does not load it.
PKG_CHECK_MODULES([CURSES], [ncursesw], [],
  [AC_MSG_ERROR([ncursesw is needed. On Debian: apt-get install libncurses-dev])])
