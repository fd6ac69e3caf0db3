/* The simulated caches of this run, which all threads share. */
#ifndef CGPROF_RUNTIME_MEMORY_CACHES_H
#define CGPROF_RUNTIME_MEMORY_CACHES_H

#include "model/counts/blocks.h"
#include "sim/hierarchy.h"

extern Hierarchy caches;

/* For a back end that keeps some levels in a form of its own. Call before the first reset. */
void caches_also_reset(void (*reset)(void));
/* Starts with empty caches; also empties them later. The cycle model's too. */
void caches_reset(void);

_Static_assert((int)ACCESS_FETCH == EVENT_IR && (int)ACCESS_READ == EVENT_DR &&
                   (int)ACCESS_WRITE == EVENT_DW,
               "an access's kind is its event");

static inline MemoryAccess access_at(const Access *access, Addr address)
{
    return (MemoryAccess){address, access->size, access->kind};
}

#endif
