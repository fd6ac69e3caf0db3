/* Random choices that repeat from a seed. */
#ifndef TESTS_UNIT_SEEDED_H
#define TESTS_UNIT_SEEDED_H

#include <stdint.h>

/* From 0 to count - 1, by a 64-bit linear congruential generator. */
static inline uint32_t seeded_below(uint64_t *seed, uint32_t count)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % count;
}

#endif
