/* Copies records of 24 bytes with plain moves, or with rep movsb, as gcc -Os does. */
#include "../pair.h"

#include <string.h>

const char planted_cause[] = "microcode";

enum {
    COUNT = 512,
    BYTES = 24,
    ROUNDS = 192
};
static uint8_t from[COUNT][BYTES], to[COUNT][BYTES];

static inline void copy_by_rep(void *target, const void *source, size_t bytes)
{
    __asm__ volatile("rep movsb" : "+D"(target), "+S"(source), "+c"(bytes) : : "memory");
}

void set_up(void)
{
    for (size_t i = 0; i < COUNT; i++)
        memset(from[i], (int)i, BYTES);
}

uint64_t fast(void)
{
    REPEAT (ROUNDS)
        for (size_t i = 0; i < COUNT; i++)
            memcpy(to[COUNT - 1 - i], from[i], BYTES);
    return to[7][7];
}

uint64_t slow(void)
{
    REPEAT (ROUNDS)
        for (size_t i = 0; i < COUNT; i++)
            copy_by_rep(to[COUNT - 1 - i], from[i], BYTES);
    return to[7][7];
}
