/* Masks a block with each of 512 keys: in one function, or in an unrolled copy for each key. */
#include "../pair.h"

const char planted_cause[] = "code-misses";

enum {
    WORDS = 32,
    ROUNDS = 160
};
static const uint64_t KEY_STEP = 0x9e3779b97f4a7c15U, WORD_STEP = 0xc2b2ae3d27d4eb4fU;
static uint64_t block[WORDS];

static inline __attribute__((always_inline)) uint64_t masked_sum(uint64_t key)
{
    uint64_t even = 0, odd = 0, mask = key * KEY_STEP;
#pragma GCC unroll 16
    for (size_t i = 0; i < WORDS; i += 2, mask += WORD_STEP) {
        even += block[i] ^ mask;
        odd += block[i + 1] & mask;
    }
    return even ^ odd;
}

SEPARATE static uint64_t for_any_key(uint64_t key)
{
    return masked_sum(key);
}

#define SPECIALISE(key)                                                                            \
    SEPARATE static uint64_t for_key_##key(void)                                                   \
    {                                                                                              \
        return masked_sum(key);                                                                    \
    }
TIMES_512(SPECIALISE)

void set_up(void)
{
    for (size_t i = 0; i < WORDS; i++)
        block[i] = random_next();
}

uint64_t fast(void)
{
#define LIST(key) key,
    static const uint16_t keys[] = { TIMES_512(LIST) };
    uint64_t sum = 0;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
            sum += for_any_key(keys[i]);
    return sum;
}

uint64_t slow(void)
{
    uint64_t sum = 0;
    REPEAT (ROUNDS) {
#define CALL(key) sum += for_key_##key();
        TIMES_512(CALL)
    }
    return sum;
}
