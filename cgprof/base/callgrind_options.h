/* The options of callgrind that cgprof does not have. */
#ifndef CGPROF_BASE_CALLGRIND_OPTIONS_H
#define CGPROF_BASE_CALLGRIND_OPTIONS_H

#include "base/valgrind.h"

/* The nearest alternative if the argument is one of them, or else NULL. */
const HChar *callgrind_option_advice(const HChar *argument);

#endif
