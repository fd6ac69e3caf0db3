/* Combines eight multiplicative hashes of each key: in vectors, or on the scalar multiplier. */
#include "../pair.h"

const char planted_cause[] = "execution-units";

enum {
    COUNT = 4096,
    ROUNDS = 160
};
static uint32_t keys[COUNT];

#define FINGERPRINT(key)                                                                           \
    ((key)*0x9e3779b1U ^ (key)*0x85ebca77U ^ (key)*0xc2b2ae3dU ^ (key)*0x27d4eb2fU ^               \
     (key)*0x165667b1U ^ (key)*0xcc9e2d51U ^ (key)*0x1b873593U ^ (key)*0x7feb352dU)

void set_up(void)
{
    for (size_t i = 0; i < COUNT; i++)
        keys[i] = random_next();
}

uint64_t fast(void)
{
    U32x8 sums = {0};
    REPEAT (ROUNDS)
        for (size_t i = 0; i < COUNT; i += 8)
            sums += FINGERPRINT(*(const U32x8 *)&keys[i]);
    return sum_u32x8(sums);
}

uint64_t slow(void)
{
    uint32_t sum = 0;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < COUNT; i++)
            sum += FINGERPRINT(keys[i]);
    return sum;
}
