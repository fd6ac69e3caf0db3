/* Scales values by a reciprocal, or divides each. A power of two keeps it exact. */
#include "../pair.h"

const char planted_cause[] = "division";

enum {
    COUNT = 1024,
    ROUNDS = 1536
};
static double values[COUNT], scaled[COUNT], scale;

void set_up(void)
{
    scale = 256 << random_next() % 2;
    for (size_t i = 0; i < COUNT; i++)
        values[i] = (double)(random_next() % 1000000);
}

uint64_t fast(void)
{
    const double reciprocal = 1 / scale;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < COUNT; i++)
            scaled[i] = values[i] * reciprocal;
    return (uint64_t)scaled[9];
}

uint64_t slow(void)
{
    REPEAT (ROUNDS)
        for (size_t i = 0; i < COUNT; i++)
            scaled[i] = values[i] / scale;
    return (uint64_t)scaled[9];
}
