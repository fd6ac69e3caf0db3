/* Counts the lines of a text 32 bytes at a time, or byte by byte. */
#include "../pair.h"

#include <immintrin.h>

const char planted_cause[] = "work";

enum {
    BYTES = 16384,
    ROUNDS = 128
};
static char text[BYTES];

void set_up(void)
{
    for (size_t i = 0; i < BYTES; i++)
        text[i] = random_next() % 40 == 0 ? '\n' : 'x';
}

uint64_t fast(void)
{
    uint64_t lines = 0;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < BYTES; i += 32) {
            const __m256i chunk = _mm256_loadu_si256((const __m256i *)&text[i]);
            lines += __builtin_popcount(
                _mm256_movemask_epi8(_mm256_cmpeq_epi8(chunk, _mm256_set1_epi8('\n'))));
        }
    return lines;
}

uint64_t slow(void)
{
    uint64_t lines = 0;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < BYTES; i++)
            lines += text[i] == '\n';
    return lines;
}
