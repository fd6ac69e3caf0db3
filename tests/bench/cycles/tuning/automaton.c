/* Runs an automaton that fits in L1 over four texts: in step, or one after another. */
#include "../pair.h"

const char planted_cause[] = "dependency-chain";

enum {
    STATES = 64,
    SYMBOLS = 16,
    TEXTS = 4,
    LENGTH = 4096,
    ROUNDS = 64
};
static uint8_t next[STATES][SYMBOLS], texts[TEXTS][LENGTH];

void set_up(void)
{
    for (size_t state = 0; state < STATES; state++)
        for (size_t symbol = 0; symbol < SYMBOLS; symbol++)
            next[state][symbol] = random_next() % STATES;
    for (size_t text = 0; text < TEXTS; text++)
        for (size_t i = 0; i < LENGTH; i++)
            texts[text][i] = random_next() % SYMBOLS;
}

uint64_t fast(void)
{
    uint64_t sum = 0;
    REPEAT (ROUNDS) {
        size_t a = 0, b = 0, c = 0, d = 0;
        for (size_t i = 0; i < LENGTH; i++) {
            a = next[a][texts[0][i]];
            b = next[b][texts[1][i]];
            c = next[c][texts[2][i]];
            d = next[d][texts[3][i]];
        }
        sum += a + b + c + d;
    }
    return sum;
}

uint64_t slow(void)
{
    uint64_t sum = 0;
    REPEAT (ROUNDS)
        for (size_t text = 0; text < TEXTS; text++) {
            size_t state = 0;
            for (size_t i = 0; i < LENGTH; i++)
                state = next[state][texts[text][i]];
            sum += state;
        }
    return sum;
}
