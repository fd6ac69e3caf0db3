/* Counts set bits with one instruction, or bit by bit. */
#include "../pair.h"

const char planted_cause[] = "work";

enum {
    COUNT = 4096,
    ROUNDS = 16
};
static uint32_t words[COUNT];

void set_up(void)
{
    for (size_t i = 0; i < COUNT; i++)
        words[i] = random_next();
}

uint64_t fast(void)
{
    uint64_t bits = 0;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < COUNT; i++)
            bits += __builtin_popcount(words[i]);
    return bits;
}

uint64_t slow(void)
{
    uint64_t bits = 0;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < COUNT; i++)
            for (int bit = 0; bit < 16; bit++)
                bits += (words[i] >> bit & 1) + (words[i] >> (bit + 16) & 1);
    return bits;
}
