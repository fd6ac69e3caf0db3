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
    const size_t events = diff->pairing.rows.event_count;
    summary_init(difference, &diff->pairing.rows, &diff->sides[SIDE_NEW].filter);
    bool ok = true;
    for (Side side = 0; side < SIDES; side++) {
        const Summary *paired = &diff->sides[side];
        ok &= apply(difference->totals, paired->totals, events, side);
        for (uint32_t i = 0; i < paired->function_count; i++) {
            FunctionSummary *function = &difference->functions[i];
            function->present |= paired->functions[i].present;
            function->estimated |= paired->functions[i].estimated;
            ok &= apply(function->self, paired->functions[i].self, events, side);
            ok &= apply(function->inclusive, paired->functions[i].inclusive, events, side);
        }
        for (uint32_t row = 0; row < paired->edges.count; row++)
            ok &= apply(table_add_values(&difference->edges, table_key(&paired->edges, row)),
                        table_values(&paired->edges, row), CALL_COSTS + events, side);
    }
    return ok || FAIL(error, COST_OVERFLOW_TEXT);
}
