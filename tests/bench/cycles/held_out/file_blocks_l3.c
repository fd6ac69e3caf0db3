/* Measures a scattered file from a list of its blocks, or by their links (4 MiB). */
#include "../pair.h"

const char planted_cause[] = "dependent-loads";

enum {
    BLOCKS = 65536,
    END = BLOCKS,
    ROUNDS = 3
};
typedef struct {
    uint32_t next, used;
    char data[56];
} Block;
static Block *blocks;
static const uint32_t *list;

void set_up(void)
{
    blocks = allocate(BLOCKS * sizeof *blocks);
    list = random_order(BLOCKS);
    for (size_t i = 0; i < BLOCKS; i++) {
        blocks[list[i]].next = i + 1 < BLOCKS ? list[i + 1] : END;
        blocks[list[i]].used = i % 56;
    }
}

uint64_t fast(void)
{
    uint64_t bytes = 0;
    REPEAT (ROUNDS)
        for (size_t i = 0; i < BLOCKS; i++)
            bytes += blocks[list[i]].used;
    return bytes;
}

uint64_t slow(void)
{
    uint64_t bytes = 0;
    REPEAT (ROUNDS)
        for (uint32_t at = list[0]; at != END; at = blocks[at].next)
            bytes += blocks[at].used;
    return bytes;
}
