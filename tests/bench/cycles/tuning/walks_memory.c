/* Takes eight walks through a graph of 128 MiB: in step, or one after another. */
#include "../pair.h"

const char planted_cause[] = "dependent-loads";

enum {
    NODES = 1 << 21,
    WALKS = 8,
    STEPS = 3000
};
typedef struct {
    uint32_t next;
    char payload[60];
} Node;
static Node *nodes;

static uint32_t start_of(uint64_t walk)
{
    return (run_number * WALKS + walk) * 2654435761U % NODES;
}

void set_up(void)
{
    nodes = allocate(NODES * sizeof *nodes);
    for (uint32_t i = 0; i < NODES; i++)
        nodes[i].next = (i * 1664525 + 1013904223) % NODES; /* one cycle through all */
}

uint64_t fast(void)
{
    uint32_t at[WALKS];
    for (size_t walk = 0; walk < WALKS; walk++)
        at[walk] = start_of(walk);
    for (size_t step = 0; step < STEPS; step++)
        for (size_t walk = 0; walk < WALKS; walk++)
            at[walk] = nodes[at[walk]].next;
    uint64_t sum = 0;
    for (size_t walk = 0; walk < WALKS; walk++)
        sum += at[walk];
    return sum;
}

uint64_t slow(void)
{
    uint64_t sum = 0;
    for (size_t walk = 0; walk < WALKS; walk++) {
        uint32_t at = start_of(walk);
        for (size_t step = 0; step < STEPS; step++)
            at = nodes[at].next;
        sum += at;
    }
    return sum;
}
