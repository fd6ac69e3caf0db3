/* The shape of a cache. */
#ifndef CGPROF_SIM_GEOMETRY_H
#define CGPROF_SIM_GEOMETRY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The models run both with and without a C library. */
#define SIM_ASSERT(condition) ((condition) ? (void)0 : __builtin_trap())

typedef struct {
    uint64_t size, ways, line_size;
} CacheGeometry;

static inline uint64_t geometry_lines(const CacheGeometry *cache)
{
    return cache->size / cache->line_size;
}

static inline uint64_t geometry_sets(const CacheGeometry *cache)
{
    return geometry_lines(cache) / cache->ways;
}

static inline bool is_power_of_two(uint64_t number)
{
    return number != 0 && (number & (number - 1)) == 0;
}

/* Why no such cache can be simulated, or NULL. */
static inline const char *geometry_problem(const CacheGeometry *cache)
{
    if (!is_power_of_two(cache->line_size) || cache->line_size < 32)
        return "the line size must be a power of two, and 32 or more to hold a vector register";
    if (cache->size <= cache->line_size || cache->size > (uint64_t)1 << 31)
        return "the size must be more than one line and at most 2 GiB";
    if (cache->ways == 0 || cache->ways > geometry_lines(cache))
        return "the number of ways must be between 1 and the number of lines";
    if (cache->size % (cache->ways * cache->line_size) != 0 ||
        !is_power_of_two(geometry_sets(cache)))
        return "the number of sets, SIZE / (WAYS * LINE_SIZE), must be a power of two";
    return NULL;
}

#endif
