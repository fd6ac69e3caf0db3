/* A polynomial hash, four characters to a step or one. */
#include "../pair.h"

const char planted_cause[] = "dependency-chain";

enum {
    BYTES = 16384,
    ROUNDS = 96
};
static const uint32_t BASE = 16777619;
static uint8_t text[BYTES];

void set_up(void)
{
    for (size_t i = 0; i < BYTES; i++)
        text[i] = random_next();
}

uint64_t fast(void)
{
    const uint32_t square = BASE * BASE, cube = square * BASE, fourth = cube * BASE;
    uint32_t hash = 0;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < BYTES; i += 4)
            hash = hash * fourth +
                   (text[i] * cube + text[i + 1] * square + text[i + 2] * BASE + text[i + 3]);
    return hash;
}

uint64_t slow(void)
{
    uint32_t hash = 0;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < BYTES; i++)
            hash = hash * BASE + text[i];
    return hash;
}
