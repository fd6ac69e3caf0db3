/* Adds sizes to a shared counter: once for a batch, or for each packet. */
#include "../pair.h"

#include <stdatomic.h>

const char planted_cause[] = "atomics";

enum {
    COUNT = 4096,
    ROUNDS = 128
};
static uint16_t sizes[COUNT];
static _Atomic uint64_t bytes_sent;

void set_up(void)
{
    for (size_t i = 0; i < COUNT; i++)
        sizes[i] = random_next() % 1500;
}

uint64_t fast(void)
{
    bytes_sent = 0;
    REPEAT (ROUNDS) {
        uint64_t bytes = 0;
        for (size_t i = 0; i < COUNT; i++)
            bytes += sizes[i];
        atomic_fetch_add(&bytes_sent, bytes);
    }
    return bytes_sent;
}

uint64_t slow(void)
{
    bytes_sent = 0;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < COUNT; i++)
            atomic_fetch_add(&bytes_sent, sizes[i]);
    return bytes_sent;
}
