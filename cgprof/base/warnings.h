/* Warnings about the measurement, which go to the log and into every later profile. */
#ifndef CGPROF_BASE_WARNINGS_H
#define CGPROF_BASE_WARNINGS_H

#include "base/valgrind.h"

/* Only to the log. */
void warning_print(const HChar *text);
/* Keeps the text. A warning that was given before is not repeated. */
void warning_add(const HChar *text);
/* NULL past the last one. */
const HChar *warning_at(Word index);

#endif
