/* An LRU cache of the usual first-level shapes, built so that a hit is cheap in any way of its set.
 *
 * Lines stay in their way and carry the time of their last use, so a hit reorders nothing. A table
 * of hints says in which way to look. A hint always points into the line's own set, and can be
 * stale: then the set is searched. The caller supplies the time, which starts above 0 and must
 * grow between two accesses to one set. */
#ifndef CGPROF_SIM_STAMP_CACHE_H
#define CGPROF_SIM_STAMP_CACHE_H

#include "sim/geometry.h"

enum {
    STAMP_LINE_BITS = 6,
    STAMP_LINE_SIZE = 1 << STAMP_LINE_BITS,
    STAMP_MAX_LINES = 4096,
    STAMP_MAX_WAYS = 16,
    STAMP_MIN_SETS = 2, /* so that adjacent lines can share one time */
    STAMP_HINTS = 8192
};

typedef struct {
    uint64_t line, stamp;
} StampWay;

typedef struct {
    StampWay all_ways[STAMP_MAX_LINES];
    uint16_t hints[STAMP_HINTS]; /* byte offsets into all_ways */
    uint64_t set_mask, ways;
} __attribute__((aligned(64))) StampCache;

bool stamp_cache_fits(const CacheGeometry *geometry);
void stamp_cache_init(StampCache *cache, const CacheGeometry *geometry);

/* The quick test, for an access from first_line to last_line. If it fails, nothing has changed. It
 * fails for two different lines, since they are in different sets. */
static inline bool stamp_cache_hinted_hit(StampCache *cache, uint64_t first_line,
                                          uint64_t last_line, uint64_t time)
{
    StampWay *way = (StampWay *)((char *)cache->all_ways + cache->hints[first_line % STAMP_HINTS]);
    if (__builtin_expect(way->line != last_line, 0))
        return false;
    way->stamp = time;
    return true;
}

bool stamp_cache_search_misses(StampCache *cache, uint64_t line, uint64_t time);

static inline bool stamp_cache_line_misses(StampCache *cache, uint64_t line, uint64_t time)
{
    return !stamp_cache_hinted_hit(cache, line, line, time) &&
           stamp_cache_search_misses(cache, line, time);
}

/* Like lru_cache_misses. */
static inline bool stamp_cache_misses(StampCache *cache, uint64_t address, uint64_t size,
                                      uint64_t time)
{
    const uint64_t first = address >> STAMP_LINE_BITS;
    const uint64_t last = (address + size - 1) >> STAMP_LINE_BITS;
    bool missed = stamp_cache_line_misses(cache, first, time);
    if (last != first)
        missed |= stamp_cache_line_misses(cache, last, time);
    return missed;
}

#endif
