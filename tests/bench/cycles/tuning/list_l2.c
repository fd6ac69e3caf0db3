/* Sums 384 KiB of nodes as an array, or as a list in scattered order. */
#include "../pair.h"

const char planted_cause[] = "dependent-loads";

enum {
    COUNT = 6144,
    ROUNDS = 80
};
typedef struct Node {
    const struct Node *next;
    uint64_t value;
    char payload[48];
} Node;
static Node *nodes;
static const Node *head;

void set_up(void)
{
    const uint32_t *order = random_order(COUNT);
    nodes = allocate(COUNT * sizeof *nodes);
    for (size_t i = 0; i < COUNT; i++) {
        nodes[order[i]] = (Node){.next = head, .value = i};
        head = &nodes[order[i]];
    }
}

uint64_t fast(void)
{
    uint64_t sum = 0;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < COUNT; i++)
            sum += nodes[i].value;
    return sum;
}

uint64_t slow(void)
{
    uint64_t sum = 0;
    REPEAT (ROUNDS)
        for (const Node *node = head; node != NULL; node = node->next)
            sum += node->value;
    return sum;
}
