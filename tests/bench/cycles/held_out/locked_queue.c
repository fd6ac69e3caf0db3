/* Pushes items on a queue under a spin lock: taken for a batch, or for each item. */
#include "../pair.h"

#include <stdatomic.h>

const char planted_cause[] = "atomics";

enum {
    ITEMS = 1 << 19,
    BATCH = 64,
    CAPACITY = 1024
};
static atomic_flag lock = ATOMIC_FLAG_INIT;
static uint32_t queue[CAPACITY];

static inline uint64_t push_in_batches(uint32_t batch)
{
    for (uint32_t first = 0; first < ITEMS; first += batch) {
        while (atomic_flag_test_and_set(&lock))
            continue;
        for (uint32_t item = first; item < first + batch; item++)
            queue[item % CAPACITY] = item;
        atomic_flag_clear(&lock);
    }
    return queue[5];
}

void set_up(void) {}

uint64_t fast(void)
{
    return push_in_batches(BATCH);
}

uint64_t slow(void)
{
    return push_in_batches(1);
}
