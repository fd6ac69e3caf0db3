/* A set-associative LRU cache of any geometry. Each set lists its lines, most recently used first,
 * so an access costs up to one step per way. */
#ifndef CGPROF_SIM_LRU_CACHE_H
#define CGPROF_SIM_LRU_CACHE_H

#include "sim/geometry.h"

typedef struct {
    uint64_t *tags; /* a line's number plus one, so that zeroed memory is an empty cache */
    uint64_t set_mask, ways;
    unsigned line_bits;
} LruCache;

/* Takes zeroed memory for geometry_lines() tags. */
static inline void lru_cache_init(LruCache *cache, const CacheGeometry *geometry, uint64_t *tags)
{
    cache->tags = tags;
    cache->set_mask = geometry_sets(geometry) - 1;
    cache->ways = geometry->ways;
    cache->line_bits = (unsigned)__builtin_ctzll(geometry->line_size);
}

static inline bool lru_cache_line_misses(LruCache *cache, uint64_t line)
{
    uint64_t *way = &cache->tags[(line & cache->set_mask) * cache->ways];
    const uint64_t *const end = way + cache->ways;
    const uint64_t tag = line + 1;
    uint64_t displaced = tag;
    do {
        const uint64_t found = *way;
        *way = displaced;
        if (found == tag)
            return false;
        displaced = found;
    } while (++way < end);
    return true;
}

/* Whether the access stays within the most recently used line of its set, as most do. Then it is a
 * hit that changes nothing. */
static inline bool lru_cache_is_newest(const LruCache *cache, uint64_t address, uint64_t size)
{
    const uint64_t first = address >> cache->line_bits;
    const uint64_t last = (address + size - 1) >> cache->line_bits;
    return first == last && cache->tags[(first & cache->set_mask) * cache->ways] == first + 1;
}

/* An access is at most a line long. One that straddles two touches both, and is one miss at most.
 */
static inline bool lru_cache_misses(LruCache *cache, uint64_t address, uint64_t size)
{
    const uint64_t first = address >> cache->line_bits;
    const uint64_t last = (address + size - 1) >> cache->line_bits;
    bool missed = lru_cache_line_misses(cache, first);
    if (last != first)
        missed |= lru_cache_line_misses(cache, last);
    return missed;
}

#endif
