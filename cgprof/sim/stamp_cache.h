/* An LRU cache of the usual first-level shapes, built so that a hit is cheap in any way of its set.
 * Its outcomes are exactly those of sim/lru_cache.h.
 *
 * A line stays in the way where it was put, and carries the time of its last use, its *stamp*. So a
 * hit reorders nothing: it is one compare and one store. A miss replaces the way with the oldest
 * stamp.
 *
 * To know which way to compare, the low bits of the line's number index a table of *hints*.
 * - A hint always points to a way of the line's own set.
 * - Of the lines in the cache that share a hint, it points to the one that was used last. The
 * others are found by searching the set.
 * - So if the hinted way holds none of the lines that share the hint, the line is absent, and the
 * set need not be searched: the one used last would have been replaced last.
 *
 * The caller supplies the time. It starts above 0, and must grow between two accesses to different
 * lines of one set. Adjacent lines are in different sets, so the two halves of an access may share
 * one.
 *
 * A hit by the hint takes constant time, and anything else one step for each way. */
#ifndef CGPROF_SIM_STAMP_CACHE_H
#define CGPROF_SIM_STAMP_CACHE_H

#include "sim/geometry.h"

enum {
    STAMP_LINE_BITS = 6,
    STAMP_LINE_SIZE = 1 << STAMP_LINE_BITS,
    STAMP_MAX_LINES = 4096,
    STAMP_MAX_WAYS = 16,
    STAMP_USUAL_WAYS = 8,
    STAMP_MIN_SETS = 2, /* so that adjacent lines can share one time */
    STAMP_MAX_HINTS = 1 << 18
};

typedef struct {
    uint64_t start; /* the address of the line that it holds */
    uint64_t stamp;
} StampWay;

typedef struct {
    StampWay all_ways[STAMP_MAX_LINES];
    uint32_t hints[STAMP_MAX_HINTS]; /* the low half of a way's address, which in the tool is all */
    uint64_t set_mask, hint_mask, ways;
} __attribute__((aligned(STAMP_USUAL_WAYS * sizeof(StampWay)))) StampCache;

bool stamp_cache_fits(const CacheGeometry *geometry);
/* The number of hints is a power of two, and at least STAMP_MAX_LINES. */
void stamp_cache_init(StampCache *cache, const CacheGeometry *geometry, size_t hints);
/* The way keeps the bits that choose a hint, since lines that share it may still be there. */
void stamp_cache_evict(StampWay *way);
/* Looks at every way of the line's set. */
bool stamp_cache_search_misses(StampCache *cache, uint64_t start, uint64_t time);

static inline size_t stamp_cache_hint_index(const StampCache *cache, uint64_t address)
{
    return (address >> STAMP_LINE_BITS) & cache->hint_mask;
}

static inline StampWay *stamp_cache_hinted_way(StampCache *cache, uint64_t address)
{
    const uint32_t hint = cache->hints[stamp_cache_hint_index(cache, address)];
    return (StampWay *)((char *)cache->all_ways + (hint - (uint32_t)(uintptr_t)cache->all_ways));
}

/* For an access that straddles into the line at `start`. If it fails, nothing has changed. */
static inline bool stamp_cache_hinted_hits(StampCache *cache, uint64_t start, uint64_t time)
{
    StampWay *first = stamp_cache_hinted_way(cache, start - STAMP_LINE_SIZE);
    StampWay *second = stamp_cache_hinted_way(cache, start);
    if (first->start != start - STAMP_LINE_SIZE || second->start != start)
        return false;
    first->stamp = second->stamp = time;
    return true;
}

static inline void stamp_cache_place(StampCache *cache, StampWay *way, uint64_t start,
                                     uint64_t time)
{
    way->start = start;
    way->stamp = time;
    cache->hints[stamp_cache_hint_index(cache, start)] = (uint32_t)(uintptr_t)way;
}

/* False says nothing: the set has to be searched. */
static inline bool stamp_cache_is_absent(const StampCache *cache, const StampWay *hinted,
                                         uint64_t start)
{
    return stamp_cache_hint_index(cache, hinted->start ^ start) != 0;
}

/* For an absent line and the usual number of ways, without a branch that data decides. */
static inline void stamp_cache_replace_oldest(StampCache *cache, StampWay *hinted, uint64_t start,
                                              uint64_t time)
{
    StampWay *set =
        (StampWay *)((char *)hinted - (uintptr_t)hinted % (STAMP_USUAL_WAYS * sizeof *set));
    uint64_t oldest = set[0].stamp * STAMP_USUAL_WAYS;
#pragma GCC unroll 8
    for (size_t i = 1; i < STAMP_USUAL_WAYS; i++) {
        const uint64_t rank = set[i].stamp * STAMP_USUAL_WAYS + i;
        oldest = rank < oldest ? rank : oldest;
    }
    stamp_cache_place(cache, &set[oldest % STAMP_USUAL_WAYS], start, time);
}

static inline bool stamp_cache_line_misses(StampCache *cache, uint64_t start, uint64_t time)
{
    StampWay *hinted = stamp_cache_hinted_way(cache, start);
    if (hinted->start == start) {
        hinted->stamp = time;
        return false;
    }
    if (cache->ways != STAMP_USUAL_WAYS || !stamp_cache_is_absent(cache, hinted, start))
        return stamp_cache_search_misses(cache, start, time);
    stamp_cache_replace_oldest(cache, hinted, start, time);
    return true;
}

/* Like lru_cache_misses. */
static inline bool stamp_cache_misses(StampCache *cache, uint64_t address, uint64_t size,
                                      uint64_t time)
{
    bool missed = false;
    uint64_t start = address - address % STAMP_LINE_SIZE;
    do {
        missed |= stamp_cache_line_misses(cache, start, time);
        start += STAMP_LINE_SIZE;
    } while (start < address + size);
    return missed;
}

#endif
