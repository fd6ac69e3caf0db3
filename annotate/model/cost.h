/* Costs: one signed 64-bit count for each event. Every sum is checked. */
#ifndef ANNOTATE_MODEL_COST_H
#define ANNOTATE_MODEL_COST_H

#include "base/table.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef int64_t Cost;

/* Holds the product of two costs. */
__extension__ typedef __int128 WideCost;

enum {
    MAX_EVENTS = 64
};

#define COST_OVERFLOW_TEXT "the costs add up to more than 64 bits can hold"

/* False if a sum overflows. */
static inline bool costs_add(Cost *sums, const Cost *costs, size_t count)
{
    bool overflow = false;
    for (size_t i = 0; i < count; i++)
        overflow |= __builtin_add_overflow(sums[i], costs[i], &sums[i]);
    return !overflow;
}

/* Adds to every value of the row with this key. False if a sum overflows. */
static inline bool costs_add_row(Table *table, const void *key, const Cost *values)
{
    return costs_add(table_add_values(table, key), values, table->width);
}

/* Without its sign. */
static inline uint64_t cost_size(Cost cost)
{
    return cost < 0 ? 0 - (uint64_t)cost : (uint64_t)cost;
}

static inline bool costs_any(const Cost *costs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (costs[i] != 0)
            return true;
    return false;
}

#endif
