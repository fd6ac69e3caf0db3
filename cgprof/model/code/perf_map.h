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

/* `on_replace` is told where code that had a function has given way to other code. */
void perf_map_init(void (*on_replace)(Range range));
/* NULL if the map does not name the address. Valid until the next call. */
PerfMapEntry *perf_map_find(Addr address);

#endif
