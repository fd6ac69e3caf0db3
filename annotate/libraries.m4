dnl The libraries of the front end.

PKG_CHECK_MODULES([FRONT_LIBRARIES], [libxxhash >= 0.8 inih], [],
  [AC_MSG_ERROR([xxHash 0.8 or later and inih are needed. On Debian: apt-get install libxxhash-dev libinih-dev])])
