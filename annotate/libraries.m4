dnl The libraries of the front end.

PKG_CHECK_MODULES([FRONT_LIBRARIES], [libxxhash >= 0.8 libzstd zlib inih libdw libelf], [],
  [AC_MSG_ERROR([xxHash 0.8 or later, libzstd, zlib, inih and elfutils are needed. On Debian: apt-get install libxxhash-dev libzstd-dev zlib1g-dev libinih-dev libdw-dev libelf-dev])])
