/* Sums the prices of random items: from an array of prices, or from 128 MiB of records. */
#include "../pair.h"

const char planted_cause[] = "cache-misses";

enum {
    ITEM_BITS = 21,
    ITEMS = 1 << ITEM_BITS,
    QUERIES = 200000
};
typedef struct {
    uint8_t price;
    char description[63];
} Item;
static Item *items;
static uint8_t *prices;

static inline size_t item_of(uint64_t query)
{
    return (run_number * QUERIES + query) * 0x9e3779b97f4a7c15U >> (64 - ITEM_BITS);
}

void set_up(void)
{
    items = allocate(ITEMS * sizeof *items);
    prices = allocate(ITEMS);
    for (size_t i = 0; i < ITEMS; i++)
        items[i].price = prices[i] = i;
}

uint64_t fast(void)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < QUERIES; i++)
        sum += prices[item_of(i)];
    return sum;
}

uint64_t slow(void)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < QUERIES; i++)
        sum += items[item_of(i)].price;
    return sum;
}
