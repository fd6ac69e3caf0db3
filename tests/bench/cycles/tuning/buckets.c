/* Reduces hashes to buckets by a mask, or by a remainder. */
#include "../pair.h"

const char planted_cause[] = "division";

enum {
    COUNT = 2048,
    ROUNDS = 256
};
static uint64_t hashes[COUNT], buckets;

void set_up(void)
{
    buckets = 1024U << random_next() % 2;
    for (size_t i = 0; i < COUNT; i++)
        hashes[i] = random_next();
}

uint64_t fast(void)
{
    uint64_t sum = 0;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < COUNT; i++)
            sum += hashes[i] & (buckets - 1);
    return sum;
}

uint64_t slow(void)
{
    uint64_t sum = 0;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < COUNT; i++)
            sum += hashes[i] % buckets;
    return sum;
}
