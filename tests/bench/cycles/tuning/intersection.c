/* Counts what two sorted lists share, advancing by arithmetic or by branches. */
#include "../pair.h"

const char planted_cause[] = "mispredicts";

enum {
    COUNT = 150000
};
static uint32_t first[COUNT], second[COUNT];

void set_up(void)
{
    for (size_t i = 1; i < COUNT; i++) {
        first[i] = first[i - 1] + 1 + random_next() % 4;
        second[i] = second[i - 1] + 1 + random_next() % 4;
    }
}

uint64_t fast(void)
{
    uint64_t shared = 0;
    for (size_t i = 0, j = 0; i < COUNT && j < COUNT;) {
        const uint32_t a = first[i], b = second[j];
        shared += a == b;
        i += a <= b;
        j += b <= a;
    }
    return shared;
}

uint64_t slow(void)
{
    uint64_t shared = 0;
    for (size_t i = 0, j = 0; i < COUNT && j < COUNT;) {
        if (first[i] < second[j]) {
            i++;
        } else if (second[j] < first[i]) {
            j++;
        } else {
            shared++;
            i++;
            j++;
        }
    }
    return shared;
}
