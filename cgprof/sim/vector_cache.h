/* The cache of lru_cache.h, for the usual last-level shapes. With 32-bit tags a set is one line of
 * the host's cache, and vector compares search and reorder it without a loop. */
#ifndef CGPROF_SIM_VECTOR_CACHE_H
#define CGPROF_SIM_VECTOR_CACHE_H

#include "sim/geometry.h"

enum {
    VECTOR_WAYS = 16,
    VECTOR_LANES = 4,
    VECTOR_COUNT = VECTOR_WAYS / VECTOR_LANES,
    VECTOR_MIN_WAY_SIZE = 1 << 16 /* leaves 31 bits of a 47-bit address for the tag */
};

typedef int32_t Lanes __attribute__((vector_size(VECTOR_LANES * sizeof(int32_t))));

typedef struct {
    Lanes tags[VECTOR_COUNT]; /* most recently used first; never 0 for a line */
} VectorSet;

typedef struct {
    VectorSet *sets;
    uint64_t set_mask;
    unsigned line_bits, set_bits;
} VectorCache;

static inline bool vector_cache_fits(const CacheGeometry *geometry)
{
    return geometry->ways == VECTOR_WAYS && geometry->size / VECTOR_WAYS >= VECTOR_MIN_WAY_SIZE;
}

/* Takes zeroed memory for geometry_sets() sets. */
static inline void vector_cache_init(VectorCache *cache, const CacheGeometry *geometry,
                                     VectorSet *sets)
{
    cache->sets = sets;
    cache->set_mask = geometry_sets(geometry) - 1;
    cache->line_bits = (unsigned)__builtin_ctzll(geometry->line_size);
    cache->set_bits = (unsigned)__builtin_ctzll(geometry_sets(geometry));
}

static inline void vector_cache_prefetch(const VectorCache *cache, uint64_t address)
{
    __builtin_prefetch(&cache->sets[(address >> cache->line_bits) & cache->set_mask]);
}

static inline bool vector_cache_line_misses(VectorCache *cache, uint64_t line)
{
    Lanes *tags = cache->sets[line & cache->set_mask].tags;
    const int32_t tag = (int32_t)(uint32_t)((line >> cache->set_bits) + 1);
    const Lanes wanted = {tag, tag, tag, tag}, none = {0};

    /* Ways are numbered from the far end, so that 0 is left for "not found". */
    const Lanes first_numbers = {VECTOR_WAYS, VECTOR_WAYS - 1, VECTOR_WAYS - 2, VECTOR_WAYS - 3};
    Lanes found = none;
#pragma GCC unroll 4
    for (int i = 0; i < VECTOR_COUNT; i++)
        found |= (tags[i] == wanted) & (first_numbers - i * VECTOR_LANES);
    found |= (Lanes){found[2], found[3], found[0], found[1]};
    found |= (Lanes){found[1], found[0], found[3], found[2]};

    Lanes before = wanted;
#pragma GCC unroll 4
    for (int i = 0; i < VECTOR_COUNT; i++) {
        const Lanes old = tags[i], stays = found > first_numbers - i * VECTOR_LANES;
        const Lanes shifted = __builtin_shufflevector(none, old, 3, 4, 5, 6) |
                              __builtin_shufflevector(before, none, 3, 4, 5, 6);
        tags[i] = (old & stays) | (shifted & ~stays);
        before = old;
    }
    return found[0] == 0;
}

/* Like lru_cache_misses. */
static inline bool vector_cache_misses(VectorCache *cache, uint64_t address, uint64_t size)
{
    const uint64_t last = (address + size - 1) >> cache->line_bits;
    bool missed = false;
    for (uint64_t line = address >> cache->line_bits; line <= last; line++)
        missed |= vector_cache_line_misses(cache, line);
    return missed;
}

#endif
