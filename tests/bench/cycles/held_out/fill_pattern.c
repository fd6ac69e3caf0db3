/* Fills a buffer in L1 with a colour: by vector stores, or by unrolled stores of each channel,
 * which wait for the store ports. */
#include "../pair.h"

const char planted_cause[] = "execution-units";

enum {
    PIXELS = 2592,
    ROUNDS = 512
};
static _Alignas(32) uint8_t channels[4][PIXELS];
static uint8_t colour[4];

void set_up(void)
{
    for (size_t i = 0; i < 4; i++)
        colour[i] = random_next();
}

uint64_t fast(void)
{
    REPEAT (ROUNDS)
        for (size_t channel = 0; channel < 4; channel++) {
            const U32x8 pattern = (U32x8){0} + colour[channel] * 0x01010101U;
            for (size_t i = 0; i < PIXELS; i += sizeof pattern)
                *(U32x8 *)&channels[channel][i] = pattern;
        }
    return channels[2][99];
}

uint64_t slow(void)
{
    REPEAT (ROUNDS) {
        const uint8_t r = colour[0], g = colour[1], b = colour[2], a = colour[3];
#pragma GCC unroll 4
        for (size_t i = 0; i < PIXELS; i++) {
            channels[0][i] = r;
            channels[1][i] = g;
            channels[2][i] = b;
            channels[3][i] = a;
        }
    }
    return channels[2][99];
}
