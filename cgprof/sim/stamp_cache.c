#include "sim/stamp_cache.h"

/* No program can use this address. */
#define NO_LINE ((uint64_t)1 << 63)

bool stamp_cache_fits(const CacheGeometry *geometry)
{
    return geometry->line_size == STAMP_LINE_SIZE && geometry_lines(geometry) <= STAMP_MAX_LINES &&
           geometry->ways <= STAMP_MAX_WAYS && geometry_sets(geometry) >= STAMP_MIN_SETS;
}

void stamp_cache_init(StampCache *cache, const CacheGeometry *geometry, size_t hints)
{
    SIM_ASSERT(stamp_cache_fits(geometry));
    SIM_ASSERT(is_power_of_two(hints) && STAMP_MAX_LINES <= hints && hints <= STAMP_MAX_HINTS);
    cache->hint_mask = hints - 1;
    cache->set_mask = geometry_sets(geometry) - 1;
    cache->ways = geometry->ways;
    for (size_t way = 0; way < geometry_lines(geometry); way++)
        cache->all_ways[way] = (StampWay){.start = NO_LINE};
    for (size_t line = 0; line < hints; line++)
        cache->hints[line] =
            (uint32_t)(uintptr_t)&cache->all_ways[(line & cache->set_mask) * cache->ways];
}

void stamp_cache_evict(StampWay *way)
{
    way->start |= NO_LINE;
    way->stamp = 0;
}

bool stamp_cache_search_misses(StampCache *cache, uint64_t start, uint64_t time)
{
    StampWay *set = &cache->all_ways[((start >> STAMP_LINE_BITS) & cache->set_mask) * cache->ways];
    SIM_ASSERT(time > 0 && start % STAMP_LINE_SIZE == 0);
    SIM_ASSERT((size_t)(stamp_cache_hinted_way(cache, start) - set) < cache->ways);
    uint64_t best = UINT64_MAX;
    for (size_t i = 0; i < cache->ways; i++) {
        const uint64_t age = (set[i].stamp + 1) * (set[i].start != start);
        const uint64_t rank = age * STAMP_MAX_WAYS + i;
        best = rank < best ? rank : best;
    }
    stamp_cache_place(cache, &set[best % STAMP_MAX_WAYS], start, time);
    return best >= STAMP_MAX_WAYS;
}
