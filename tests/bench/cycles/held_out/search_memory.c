/* Finds times in an evenly spaced log of 128 MiB by interpolation, or by bisection. */
#include "../pair.h"

const char planted_cause[] = "dependent-loads";

enum {
    ENTRY_BITS = 21,
    ENTRIES = 1 << ENTRY_BITS,
    INTERVAL = 16,
    QUERIES = 2500
};
typedef struct {
    uint64_t time;
    char message[56];
} Entry;
static Entry *entries;

static inline uint64_t time_of(uint64_t query)
{
    return ((run_number * QUERIES + query) * 0x9e3779b97f4a7c15U >> (64 - ENTRY_BITS)) * INTERVAL +
           INTERVAL - 1;
}

void set_up(void)
{
    entries = allocate(ENTRIES * sizeof *entries);
    for (size_t i = 0; i < ENTRIES; i++)
        entries[i].time = i * INTERVAL + i % 8;
}

uint64_t fast(void)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < QUERIES; i++) {
        const uint64_t time = time_of(i);
        size_t at = time / INTERVAL;
        while (entries[at].time > time)
            at--;
        sum += entries[at].time;
    }
    return sum;
}

uint64_t slow(void)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < QUERIES; i++) {
        const uint64_t time = time_of(i);
        size_t at = 0;
        for (size_t count = ENTRIES; count > 1; count -= count / 2)
            at += (entries[at + count / 2].time <= time) * (count / 2);
        sum += entries[at].time;
    }
    return sum;
}
