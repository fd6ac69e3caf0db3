/* The options of callgrind that cgprof does not have. */
#ifndef CGPROF_OPTIONS_CALLGRIND_H
#define CGPROF_OPTIONS_CALLGRIND_H

#include "base/valgrind.h"
#include "sim/geometry.h"

/* The nearest alternative if the argument is one of them, or else NULL. */
const HChar *callgrind_option_advice(const HChar *argument);

typedef enum {
    HOST_I1,
    HOST_D1,
    HOST_LL
} HostCache;

/* Callgrind simulates the host's caches, or fixed ones where the core does not look for those.
 * Leaves the geometry as it is if the host's cannot be simulated. */
void callgrind_default_cache(HostCache which, CacheGeometry *geometry);

#endif
