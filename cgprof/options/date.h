/* The value of --date. */
#ifndef CGPROF_OPTIONS_DATE_H
#define CGPROF_OPTIONS_DATE_H

#include "base/valgrind.h"

#define DATE_NOW "now"
#define DATE_DEFAULT "2023-11-14T22:13:20"

/* Gives seconds since 1970. Returns why the text is refused, or NULL. */
const HChar *date_parse(const HChar *text, ULong *seconds);

#endif
