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
    for (size_t way = 0; way < geometry_lines(geometry); way++) {
        cache->lines[way] = UINT64_MAX;
        cache->stamps[way] = 0;
    }
    for (size_t line = 0; line < STAMP_HINTS; line++)
        cache->hints[line] = (uint16_t)((line & cache->set_mask) * cache->ways);
}

/* Ranks the ways, the line's own first and then by age, without a branch that data decides. */
static inline __attribute__((always_inline)) bool search(StampCache *cache, uint64_t line,
                                                         uint64_t time, size_t ways)
{
    const size_t set = (line & cache->set_mask) * ways;
    uint64_t best = UINT64_MAX;
#pragma GCC unroll 8
    for (size_t i = 0; i < ways; i++) {
        const uint64_t age_rank = (cache->stamps[set + i] + 1) * STAMP_MAX_WAYS;
        const uint64_t rank = (age_rank & -(uint64_t)(cache->lines[set + i] != line)) + i;
        best = rank < best ? rank : best;
    }
    const size_t way = set + best % STAMP_MAX_WAYS;
    cache->lines[way] = line;
    cache->stamps[way] = time;
    cache->hints[line % STAMP_HINTS] = (uint16_t)way;
    return best >= STAMP_MAX_WAYS;
}

bool stamp_cache_search_misses(StampCache *cache, uint64_t line, uint64_t time)
{
    return cache->ways == 8 ? search(cache, line, time, 8) : search(cache, line, time, cache->ways);
}
