/* Finds the largest of small numbers with vectors: stored in 8 bits, or in 32 (6 MiB). */
#include "../pair.h"

#include <immintrin.h>

const char planted_cause[] = "bandwidth";

enum {
    COUNT = 3 << 19,
    ROUNDS = 16
};
static uint8_t *narrow;
static uint32_t *wide;

static uint64_t largest_byte(__m256i vector)
{
    uint8_t bytes[32], largest = 0;
    _mm256_storeu_si256((__m256i *)bytes, vector);
    for (size_t i = 0; i < sizeof bytes; i++)
        largest = bytes[i] > largest ? bytes[i] : largest;
    return largest;
}

void set_up(void)
{
    narrow = allocate(COUNT);
    wide = allocate(COUNT * sizeof *wide);
    for (size_t i = 0; i < COUNT; i += 61)
        wide[i] = narrow[i] = i % 200;
}

uint64_t fast(void)
{
    __m256i largest = _mm256_setzero_si256();
    REPEAT (ROUNDS)
        for (const __m256i *at = (__m256i *)narrow; at < (__m256i *)(narrow + COUNT); at += 2)
            largest = _mm256_max_epu8(largest, _mm256_max_epu8(at[0], at[1]));
    return largest_byte(largest);
}

uint64_t slow(void)
{
    __m256i largest = _mm256_setzero_si256();
    REPEAT (ROUNDS)
        for (const __m256i *at = (__m256i *)wide; at < (__m256i *)(wide + COUNT); at += 2)
            largest = _mm256_max_epu32(largest, _mm256_max_epu32(at[0], at[1]));
    return largest_byte(largest);
}
