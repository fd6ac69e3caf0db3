#include "sim/stamp_cache.h"

bool stamp_cache_fits(const CacheGeometry *geometry)
{
    return geometry->line_size == STAMP_LINE_SIZE && geometry_lines(geometry) <= STAMP_MAX_LINES &&
           geometry->ways <= STAMP_MAX_WAYS && geometry_sets(geometry) >= STAMP_MIN_SETS;
}

void stamp_cache_init(StampCache *cache, const CacheGeometry *geometry)
{
    cache->set_mask = geometry_sets(geometry) - 1;
    cache->ways = geometry->ways;
    for (size_t way = 0; way < geometry_lines(geometry); way++)
        cache->all_ways[way] = (StampWay){.line = UINT64_MAX};
    for (size_t line = 0; line < STAMP_HINTS; line++)
        cache->hints[line] = (uint16_t)((line & cache->set_mask) * cache->ways * sizeof(StampWay));
}

/* Finds the line's own way or else the oldest, without a branch that data decides. */
static inline __attribute__((always_inline)) bool search(StampCache *cache, uint64_t line,
                                                         uint64_t time, size_t ways)
{
    StampWay *const set = &cache->all_ways[(line & cache->set_mask) * ways];
    uint64_t oldest = UINT64_MAX;
    size_t own = ways;
#pragma GCC unroll 8
    for (size_t i = 0; i < ways; i++) {
        const uint64_t rank = set[i].stamp * STAMP_MAX_WAYS + i;
        oldest = rank < oldest ? rank : oldest;
        own = __builtin_expect_with_probability(set[i].line == line, 1, 0.5) ? i : own;
    }
    StampWay *way = &set[own < ways ? own : oldest % STAMP_MAX_WAYS];
    *way = (StampWay){line, time};
    cache->hints[line % STAMP_HINTS] = (uint16_t)((char *)way - (char *)cache->all_ways);
    return own == ways;
}

bool stamp_cache_search_misses(StampCache *cache, uint64_t line, uint64_t time)
{
    return cache->ways == 8 ? search(cache, line, time, 8) : search(cache, line, time, cache->ways);
}
