/* Changes a text to upper case in vectors, or byte by byte. */
#include "../pair.h"

const char planted_cause[] = "work";

enum {
    BYTES = 8192,
    ROUNDS = 192
};
typedef uint8_t U8x32 __attribute__((vector_size(32), aligned(1), may_alias));
static uint8_t text[BYTES], upper[BYTES];

void set_up(void)
{
    for (size_t i = 0; i < BYTES; i++)
        text[i] = ' ' + random_next() % 95;
}

uint64_t fast(void)
{
    REPEAT (ROUNDS)
        for (size_t i = 0; i < BYTES; i += 32) {
            const U8x32 chunk = *(const U8x32 *)&text[i];
            *(U8x32 *)&upper[i] = chunk - ((U8x32)(chunk - 'a' < 26) & 32);
        }
    return sum_u64x4(*(const U64x4 *)upper);
}

uint64_t slow(void)
{
    REPEAT (ROUNDS)
        for (size_t i = 0; i < BYTES; i++)
            upper[i] = text[i] - ((uint8_t)(text[i] - 'a') < 26) * 32;
    return sum_u64x4(*(const U64x4 *)upper);
}
