/* Adds the new side to an empty summary, and takes the old side from it. */
#include "analysis/compare/difference.h"

static bool apply(Cost *sums, const Cost *costs, size_t count, Side side)
{
    if (side == SIDE_NEW)
        return costs_add(sums, costs, count);
    bool overflow = false;
    for (size_t i = 0; i < count; i++)
        overflow |= __builtin_sub_overflow(sums[i], costs[i], &sums[i]);
    return !overflow;
}

bool difference_build(Summary *difference, const Diff *diff, Error *error)
{
    const size_t events = diff->match.rows.event_count;
    summary_init(difference, &diff->match.rows, &diff->folded[SIDE_NEW].filter);
    bool ok = true;
    for (Side side = 0; side < SIDES; side++) {
        const Summary *folded = &diff->folded[side];
        ok &= apply(difference->totals, folded->totals, events, side);
        for (uint32_t i = 0; i < folded->function_count; i++) {
            FunctionSummary *function = &difference->functions[i];
            function->present |= folded->functions[i].present;
            function->estimated |= folded->functions[i].estimated;
            ok &= apply(function->self, folded->functions[i].self, events, side);
            ok &= apply(function->inclusive, folded->functions[i].inclusive, events, side);
        }
        for (uint32_t row = 0; row < folded->edges.count; row++)
            ok &= apply(table_add_values(&difference->edges, table_key(&folded->edges, row)),
                        table_values(&folded->edges, row), CALL_COSTS + events, side);
    }
    return ok || FAIL(error, COST_OVERFLOW_TEXT);
}
