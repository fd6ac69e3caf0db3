/* Takes medians of five with minima and maxima, or by insertion sort. */
#include "../pair.h"

const char planted_cause[] = "mispredicts";

enum {
    GROUPS = 60000,
    SIZE = 5
};
static uint8_t groups[GROUPS][SIZE];

static inline int min(int a, int b)
{
    return a < b ? a : b;
}

static inline int max(int a, int b)
{
    return a > b ? a : b;
}

void set_up(void)
{
    for (size_t i = 0; i < GROUPS; i++)
        for (size_t k = 0; k < SIZE; k++)
            groups[i][k] = random_next();
}

uint64_t fast(void)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < GROUPS; i++) {
        const uint8_t *v = groups[i];
        const int a = max(min(v[0], v[1]), min(v[2], v[3]));
        const int b = min(max(v[0], v[1]), max(v[2], v[3]));
        sum += max(min(a, b), min(max(a, b), v[4]));
    }
    return sum;
}

uint64_t slow(void)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < GROUPS; i++) {
        int sorted[SIZE];
        for (size_t k = 0; k < SIZE; k++) {
            size_t at = k;
            for (; at > 0 && sorted[at - 1] > groups[i][k]; at--)
                sorted[at] = sorted[at - 1];
            sorted[at] = groups[i][k];
        }
        sum += sorted[SIZE / 2];
    }
    return sum;
}
