/* Counts distinct keys in a large table: one that is kept and wiped, or a new one from calloc. */
#include "../pair.h"

#include <stdlib.h>

const char planted_cause[] = "page-faults";

enum {
    RANGE = 64 << 20,
    COUNT = 1500
};
static uint32_t keys[COUNT];
static uint8_t *kept;

SEPARATE static uint64_t count_distinct(uint8_t *seen)
{
    uint64_t distinct = 0;
    for (size_t i = 0; i < COUNT; i++) {
        distinct += !seen[keys[i]];
        seen[keys[i]] = 1;
    }
    return distinct;
}

void set_up(void)
{
    kept = allocate(RANGE);
    for (size_t i = 0; i < COUNT; i++)
        keys[i] = random_next() % RANGE;
}

uint64_t fast(void)
{
    const uint64_t distinct = count_distinct(kept);
    for (size_t i = 0; i < COUNT; i++)
        kept[keys[i]] = 0;
    return distinct;
}

uint64_t slow(void)
{
    uint8_t *seen = calloc(RANGE, 1);
    if (seen == NULL)
        fail("calloc");
    const uint64_t distinct = count_distinct(seen);
    free(seen);
    return distinct;
}
