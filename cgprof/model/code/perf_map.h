/* The names that a JIT gives its code in /tmp/perf-PID.map, one `START SIZE NAME` to a line. The
 * file is read as it grows, and a later line replaces those that it overlaps. */
#ifndef CGPROF_MODEL_CODE_PERF_MAP_H
#define CGPROF_MODEL_CODE_PERF_MAP_H

#include "model/code/objects.h"

typedef struct {
    Range range;
    const Name *name;
    struct Function *function; /* for the caller's use; starts as NULL */
} PerfMapEntry;

void perf_map_init(void);
/* A range around all code that had a function and has been replaced since the last call; or empty.
 */
Range perf_map_take_replaced(void);
/* NULL if the map does not name the address. Valid until the next call. */
PerfMapEntry *perf_map_find(Addr address);

#endif
