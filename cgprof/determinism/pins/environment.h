/* The environment that a program gets under --deterministic=yes. */
#ifndef CGPROF_DETERMINISM_PINS_ENVIRONMENT_H
#define CGPROF_DETERMINISM_PINS_ENVIRONMENT_H

#include "base/valgrind.h"

/* A list of NAME=VALUE strings. The first process gets fixed variables and those of --keep-env, in
 * sorted order; a later one keeps what its parent gave it. None has what Valgrind adds. */
XArray *environment_pinned(HChar *const *given);

#endif
