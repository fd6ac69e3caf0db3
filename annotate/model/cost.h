/* Costs: one signed 64-bit count for each event. Every sum is checked. */
#ifndef ANNOTATE_MODEL_COST_H
#define ANNOTATE_MODEL_COST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef int64_t Cost;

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

#endif
