/* Counts random events in packed counters, or in 512 KiB of counters padded to a line each. */
#include "../pair.h"

const char planted_cause[] = "cache-misses";

enum {
    KINDS = 8192,
    EVENTS = 32768,
    ROUNDS = 48
};
typedef struct {
    uint16_t count;
    char padding[62];
} Padded;
static Padded *padded;
static uint16_t packed[KINDS], events[EVENTS];

void set_up(void)
{
    padded = allocate(KINDS * sizeof *padded);
    for (size_t i = 0; i < EVENTS; i++)
        events[i] = random_next() % KINDS;
}

uint64_t fast(void)
{
    packed[events[0]] = 0;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < EVENTS; i++)
            packed[events[i]]++;
    return packed[events[0]];
}

uint64_t slow(void)
{
    padded[events[0]].count = 0;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < EVENTS; i++)
            padded[events[i]].count++;
    return padded[events[0]].count;
}
