/* Keeps the small half of random values, without a branch or with one. */
#include "../pair.h"

const char planted_cause[] = "mispredicts";

enum {
    COUNT = 400000
};
static uint8_t values[COUNT], kept[COUNT + 1];

void set_up(void)
{
    for (size_t i = 0; i < COUNT; i++)
        values[i] = random_next();
}

uint64_t fast(void)
{
    size_t count = 0;
    for (size_t i = 0; i < COUNT; i++) {
        kept[count] = values[i];
        count += values[i] < 128;
    }
    return count + kept[count / 2];
}

uint64_t slow(void)
{
    size_t count = 0;
    for (size_t i = 0; i < COUNT; i++)
        if (values[i] < 128)
            kept[count++] = values[i];
    return count + kept[count / 2];
}
