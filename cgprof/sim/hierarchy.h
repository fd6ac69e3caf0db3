/* The memory model: an access goes in, and an outcome comes out. It knows nothing of who is
 * charged.
 *
 * The first level has one cache for code and one for data. Any number of shared levels follow. An
 * access goes on to the next level, as a whole, if any of its lines misses. */
#ifndef CGPROF_SIM_HIERARCHY_H
#define CGPROF_SIM_HIERARCHY_H

#include "sim/lru_cache.h"

typedef enum {
    ACCESS_FETCH,
    ACCESS_READ,
    ACCESS_WRITE
} AccessKind;

typedef struct {
    uint64_t address;
    uint32_t size; /* from 1 to the shortest line of any level */
    AccessKind kind;
} MemoryAccess;

typedef struct {
    unsigned missed_levels; /* counted from the first, so 0 is a hit there */
} Outcome;

typedef struct {
    LruCache code, data;
    LruCache *shared;
    unsigned shared_count;
} Hierarchy;

static inline unsigned hierarchy_levels(const Hierarchy *hierarchy)
{
    return 1 + hierarchy->shared_count;
}

static inline LruCache *hierarchy_first_level(Hierarchy *hierarchy, AccessKind kind)
{
    return kind == ACCESS_FETCH ? &hierarchy->code : &hierarchy->data;
}

/* For an access that has missed the first level. */
static inline Outcome hierarchy_access_shared(Hierarchy *hierarchy, MemoryAccess access)
{
    unsigned missed = 0;
    while (missed < hierarchy->shared_count &&
           lru_cache_misses(&hierarchy->shared[missed], access.address, access.size))
        missed++;
    return (Outcome){1 + missed};
}

static inline Outcome hierarchy_access(Hierarchy *hierarchy, MemoryAccess access)
{
    return lru_cache_misses(hierarchy_first_level(hierarchy, access.kind), access.address,
                            access.size)
               ? hierarchy_access_shared(hierarchy, access)
               : (Outcome){0};
}

#endif
