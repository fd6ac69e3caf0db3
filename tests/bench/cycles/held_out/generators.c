/* Draws from three xorshift generators: in step, or one after another. */
#include "../pair.h"

const char planted_cause[] = "dependency-chain";

enum {
    DRAWS = 400000
};
static uint64_t seeds[3];

static inline uint64_t advance(uint64_t state)
{
    state ^= state << 13;
    state ^= state >> 7;
    return state ^ state << 17;
}

void set_up(void)
{
    for (size_t i = 0; i < 3; i++)
        seeds[i] = random_next();
}

uint64_t fast(void)
{
    uint64_t sum = 0, a = seeds[0], b = seeds[1], c = seeds[2];
    for (size_t i = 0; i < DRAWS; i++) {
        a = advance(a);
        b = advance(b);
        c = advance(c);
        sum += a + b + c;
    }
    return sum;
}

uint64_t slow(void)
{
    uint64_t sum = 0;
    for (size_t generator = 0; generator < 3; generator++) {
        uint64_t state = seeds[generator];
        for (size_t i = 0; i < DRAWS; i++) {
            state = advance(state);
            sum += state;
        }
    }
    return sum;
}
