/* The cache of sim/lru_cache.h, for the usual last-level shapes. With 32-bit tags a set is one line
 * of the host's cache, and vector compares search and reorder it without a loop. */
#ifndef CGPROF_BACKEND_AMD64_VECTOR_CACHE_H
#define CGPROF_BACKEND_AMD64_VECTOR_CACHE_H

#include <emmintrin.h>

#include "sim/geometry.h"

enum {
    VECTOR_WAYS = 16,
    VECTOR_LANES = 4,
    VECTOR_COUNT = VECTOR_WAYS / VECTOR_LANES,
    VECTOR_MIN_WAY_SIZE = 1 << 16 /* leaves 31 bits of a 47-bit address for the tag */
};

typedef int32_t Lanes __attribute__((vector_size(VECTOR_LANES * sizeof(int32_t))));

typedef Lanes UnalignedLanes __attribute__((aligned(sizeof(int32_t)), may_alias));

typedef struct {
    Lanes tags[VECTOR_COUNT]; /* most recently used first; never 0 for a line */
} VectorSet;

typedef struct {
    VectorSet *sets;
    int32_t *newest; /* a copy of each set's first tag, small enough to stay in the host's cache */
    uint64_t set_mask;
    unsigned line_bits, set_bits;
} VectorCache;

static inline bool vector_cache_fits(const CacheGeometry *geometry)
{
    return geometry->ways == VECTOR_WAYS && geometry->size / VECTOR_WAYS >= VECTOR_MIN_WAY_SIZE;
}

static inline size_t vector_cache_memory(const CacheGeometry *geometry)
{
    return geometry_sets(geometry) * (sizeof(VectorSet) + sizeof(int32_t));
}

/* Takes that much zeroed memory. */
static inline void vector_cache_init(VectorCache *cache, const CacheGeometry *geometry,
                                     VectorSet *sets)
{
    cache->sets = sets;
    cache->newest = (int32_t *)&sets[geometry_sets(geometry)];
    cache->set_mask = geometry_sets(geometry) - 1;
    cache->line_bits = (unsigned)__builtin_ctzll(geometry->line_size);
    cache->set_bits = (unsigned)__builtin_ctzll(geometry_sets(geometry));
}

static inline int32_t vector_cache_tag(const VectorCache *cache, uint64_t line)
{
    return (int32_t)(uint32_t)((line >> cache->set_bits) + 1);
}

/* If so, an access to the line would change nothing. */
static inline bool vector_cache_is_newest(const VectorCache *cache, uint64_t line)
{
    return cache->newest[line & cache->set_mask] == vector_cache_tag(cache, line);
}

/* A bit for each way that holds the tag. */
static inline unsigned vector_cache_find(const Lanes *tags, Lanes wanted)
{
    return (unsigned)_mm_movemask_epi8(_mm_packs_epi16(
        _mm_packs_epi32((__m128i)(tags[0] == wanted), (__m128i)(tags[1] == wanted)),
        _mm_packs_epi32((__m128i)(tags[2] == wanted), (__m128i)(tags[3] == wanted))));
}

static inline bool vector_cache_line_misses(VectorCache *cache, uint64_t line)
{
    /* Read from an offset, this is the mask of the ways that move. */
    static const int32_t moves[2 * VECTOR_WAYS] = {-1, -1, -1, -1, -1, -1, -1, -1,
                                                   -1, -1, -1, -1, -1, -1, -1, -1};
    Lanes *tags = cache->sets[line & cache->set_mask].tags;
    const int32_t tag = vector_cache_tag(cache, line);
    cache->newest[line & cache->set_mask] = tag;
    const unsigned found = vector_cache_find(tags, (Lanes){tag, tag, tag, tag});
    const int32_t *mask = &moves[VECTOR_WAYS - 1 - __builtin_ctz(found | 1 << (VECTOR_WAYS - 1))];
#pragma GCC unroll 4
    for (int i = VECTOR_COUNT - 1; i >= 0; i--) {
        const Lanes newer =
            i > 0 ? (Lanes) * (const UnalignedLanes *)((const int32_t *)&tags[i] - 1)
                  : (Lanes)_mm_slli_si128((__m128i)tags[0], sizeof tag) | (Lanes){tag};
        tags[i] ^= (tags[i] ^ newer) & ((const UnalignedLanes *)mask)[i];
    }
    return found == 0;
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
