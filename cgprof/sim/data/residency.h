/* A first-level data cache that also knows why a line missed, and which of its bytes were used. Its
 * hits and misses are exactly those of sim/lru_cache.h.
 *
 * The caller keeps a LineState for every line of memory, at a fixed address, so nothing is searched
 * on a hit. Each use of a line gives it the next *stamp*.
 *
 * A fully associative LRU cache of the same size runs beside it. That one holds exactly the lines
 * whose stamp is above the *horizon*, so a hit does nothing for it. To find its victim, its members
 * are sorted by stamp now and then: the next one that has not been used since is the oldest.
 *
 * A hit takes constant time, and a miss one step for each way and its share of a radix sort. */
#ifndef CGPROF_SIM_DATA_RESIDENCY_H
#define CGPROF_SIM_DATA_RESIDENCY_H

#include "sim/geometry.h"

enum {
    DATA_LINE_BITS = 6,
    DATA_LINE_SIZE = 1 << DATA_LINE_BITS
};

/* 0 at first; while the line is held, its way's index plus one; afterwards its last stamp. */
typedef uint64_t LineState;

typedef enum {
    CAUSE_COLD,
    CAUSE_CAPACITY,
    CAUSE_CONFLICT,
    CAUSE_COUNT,
    CAUSE_NONE = CAUSE_COUNT /* a hit */
} MissCause;

typedef struct {
    uint64_t stamp;
    uint64_t used; /* a bit for each byte, which the caller sets */
    LineState *line;
    uint32_t owner;  /* the caller's, and 0 in a way that has just been filled */
    uint32_t number; /* the low bits of its line's */
} Way;

typedef struct {
    uint64_t stamp; /* when the members were sorted */
    LineState *line;
} Member;

typedef struct {
    Way *ways;
    uint64_t line_count, now, horizon;
    uint64_t emptied_at, set_mask, ways_in_set;
    Member *members, *spare_members;
    uint64_t member_count, next_victim;
} Residency;

typedef struct {
    Way *way;
    MissCause cause;
    uint32_t evicted_owner, evicted_number; /* 0 after a hit */
    uint64_t evicted_used;
} Visit;

size_t residency_storage_size(const CacheGeometry *geometry);
/* Takes zeroed storage. Lines must be DATA_LINE_SIZE long. */
void residency_init(Residency *cache, const CacheGeometry *geometry, void *storage);
/* Afterwards every line is cold again. */
void residency_empty(Residency *cache);
Visit residency_visit(Residency *cache, LineState *line, uint64_t line_number);

/* NULL if the line is not held. */
static inline Way *residency_way(const Residency *cache, LineState line)
{
    return line - 1 < cache->line_count ? &cache->ways[line - 1] : NULL;
}

/* Visits the way's line if the fully associative cache has it too. If not, nothing changes. */
static inline bool residency_hit(Residency *cache, Way *way)
{
    if (way->stamp <= cache->horizon)
        return false;
    way->stamp = ++cache->now;
    return true;
}

#endif
