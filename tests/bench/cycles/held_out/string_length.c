/* Measures strings with the C library, or with repne scasb, as older compilers did. */
#include "../pair.h"

#include <string.h>

const char planted_cause[] = "microcode";

enum {
    COUNT = 128,
    LONGEST = 96,
    ROUNDS = 160
};
static char strings[COUNT][LONGEST];

static inline size_t length_by_rep(const char *string)
{
    size_t count = SIZE_MAX;
    __asm__ volatile("repne scasb" : "+D"(string), "+c"(count) : "a"(0) : "cc", "memory");
    return ~count - 1;
}

void set_up(void)
{
    for (size_t i = 0; i < COUNT; i++)
        memset(strings[i], 'x', 64 + random_next() % 30);
}

uint64_t fast(void)
{
    uint64_t sum = 0;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < COUNT; i++)
            sum += strlen(strings[i]);
    return sum;
}

uint64_t slow(void)
{
    uint64_t sum = 0;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < COUNT; i++)
            sum += length_by_rep(strings[i]);
    return sum;
}
