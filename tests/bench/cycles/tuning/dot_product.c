/* A dot product in two vectors of sums, or in one scalar. Whole numbers keep it exact. */
#include "../pair.h"

#include <immintrin.h>

const char planted_cause[] = "float-chain";

enum {
    COUNT = 2048,
    ROUNDS = 768
};
static float a[COUNT], b[COUNT];

void set_up(void)
{
    for (size_t i = 0; i < COUNT; i++) {
        a[i] = (float)(random_next() % 16);
        b[i] = (float)(random_next() % 16);
    }
}

uint64_t fast(void)
{
    uint64_t total = 0;
    REPEAT (ROUNDS) {
        __m256 even = _mm256_setzero_ps(), odd = even;
        for (size_t i = 0; i < COUNT; i += 16) {
            even += _mm256_loadu_ps(&a[i]) * _mm256_loadu_ps(&b[i]);
            odd += _mm256_loadu_ps(&a[i + 8]) * _mm256_loadu_ps(&b[i + 8]);
        }
        total += sum_u32x8((U32x8)_mm256_cvtps_epi32(even + odd));
    }
    return total;
}

uint64_t slow(void)
{
    uint64_t total = 0;
    REPEAT (ROUNDS) {
        float sum = 0;
        for (size_t i = 0; i < COUNT; i++)
            sum += a[i] * b[i];
        total += (uint64_t)sum;
    }
    return total;
}
