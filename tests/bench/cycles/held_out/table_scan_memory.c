/* Sums a partition of a table of 144 MiB in the order of storage, or in that of an index. */
#include "../pair.h"

const char planted_cause[] = "cache-misses";

enum {
    ROWS = 1 << 18,
    PARTITIONS = 9
};
typedef struct {
    uint64_t amount;
    char rest[56];
} Row;
static Row (*partitions)[ROWS];
static const uint32_t *by_name;

void set_up(void)
{
    partitions = allocate(PARTITIONS * sizeof *partitions);
    by_name = random_order(ROWS);
    for (size_t partition = 0; partition < PARTITIONS; partition++)
        for (size_t i = 0; i < ROWS; i++)
            partitions[partition][i].amount = i;
}

uint64_t fast(void)
{
    const Row *rows = partitions[run_number % PARTITIONS];
    uint64_t sum = 0;
    for (size_t i = 0; i < ROWS; i++)
        sum += rows[i].amount;
    return sum;
}

uint64_t slow(void)
{
    const Row *rows = partitions[run_number % PARTITIONS];
    uint64_t sum = 0;
    for (size_t i = 0; i < ROWS; i++)
        sum += rows[by_name[i]].amount;
    return sum;
}
