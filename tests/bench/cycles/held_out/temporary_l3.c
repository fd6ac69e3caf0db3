/* Sums the differences of two arrays of 2 MiB with vectors: at once, or through a temporary. */
#include "../pair.h"

const char planted_cause[] = "bandwidth";

enum {
    VECTORS = (2 << 20) / sizeof(U32x8),
    ROUNDS = 16
};
static U32x8 *before, *after, *differences;

void set_up(void)
{
    before = allocate(VECTORS * sizeof *before);
    after = allocate(VECTORS * sizeof *after);
    differences = allocate(VECTORS * sizeof *differences);
    for (size_t i = 0; i < VECTORS; i++)
        after[i][i % 8] = random_next();
}

uint64_t fast(void)
{
    U32x8 sum = {0};
    REPEAT (ROUNDS) {
        const U32x8 *a = after, *b = before;
        for (size_t i = 0; i < VECTORS; i++)
            sum += a[i] - b[i];
    }
    return sum_u32x8(sum);
}

uint64_t slow(void)
{
    U32x8 sum = {0};
    REPEAT (ROUNDS) {
        const U32x8 *a = after, *b = before;
        U32x8 *d = differences;
        for (size_t i = 0; i < VECTORS; i++)
            d[i] = a[i] - b[i];
        for (size_t i = 0; i < VECTORS; i++)
            sum += d[i];
    }
    return sum_u32x8(sum);
}
