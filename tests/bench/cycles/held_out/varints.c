/* Decodes integers of one to four bytes with bit tricks, or in a loop over their bytes. */
#include "../pair.h"

#include <immintrin.h>
#include <string.h>

const char planted_cause[] = "mispredicts";

enum {
    COUNT = 200000
};
static uint8_t encoded[4 * COUNT + 4];

void set_up(void)
{
    uint8_t *at = encoded;
    for (size_t i = 0; i < COUNT; i++) {
        for (uint64_t more = random_next() % 4; more > 0; more--)
            *at++ = random_next() | 128;
        *at++ = random_next() & 127;
    }
}

uint64_t fast(void)
{
    uint64_t sum = 0;
    const uint8_t *at = encoded;
    for (size_t i = 0; i < COUNT; i++) {
        uint32_t word;
        memcpy(&word, at, sizeof word);
        const uint32_t bits = _tzcnt_u32(~word & 0x80808080) + 1;
        sum += _pext_u32(_bzhi_u32(word, bits), 0x7f7f7f7f);
        at += bits / 8;
    }
    return sum;
}

uint64_t slow(void)
{
    uint64_t sum = 0;
    const uint8_t *at = encoded;
    for (size_t i = 0; i < COUNT; i++) {
        uint32_t value = 0, shift = 0;
        do {
            value |= (*at & 127U) << shift;
            shift += 7;
        } while (*at++ & 128);
        sum += value;
    }
    return sum;
}
