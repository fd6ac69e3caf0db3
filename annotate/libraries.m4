dnl The libraries of the front end.

PKG_CHECK_MODULES([FRONT_LIBRARIES], [libxxhash >= 0.8], [],
  [AC_MSG_ERROR([xxHash 0.8 or later was not found. On Debian: apt-get install libxxhash-dev])])
