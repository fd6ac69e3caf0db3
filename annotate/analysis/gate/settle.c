/* Keeps an update of a baseline small. Any edit moves code, and with it a few cache misses and
 * mispredictions in most functions, so nearly every row would change. */
#include "analysis/gate/gate.h"
#include "cgprof_cycles.h"

#include <stdlib.h>
#include <string.h>

enum {
    SMALL_COUNT = 32,
    SMALL_SHARE = 100,        /* one in this many of the total */
    SMALL_CYCLES_SHARE = 2000 /* of Cycles, which is limited to a few percent */
};

typedef struct {
    size_t count;
    Cost slack[MAX_QUANTITIES]; /* how far a row's count may be from the truth */
} Slack;

static bool is_near(const Slack *slack, const Cost *old, const Cost *new)
{
    for (size_t column = 0; column < slack->count; column++)
        if (llabs(new[column] - old[column]) > slack->slack[column])
            return false;
    return true;
}

/* True if that changed it. */
static bool restore(const Cost *old, Cost *new)
{
    const bool differs = memcmp(old, new, MAX_QUANTITIES * sizeof *new) != 0;
    memcpy(new, old, MAX_QUANTITIES * sizeof *new);
    return differs;
}

static bool is_in_cycles(const char *quantity)
{
    for (CycleEvent event = 0; event < CYCLE_EVENT_COUNT; event++)
        if (strcmp(cycle_event_name(event), quantity) == 0)
            return cycle_event_whole(event) == CYCLE_CYCLES;
    return false;
}

static bool find_slack(const Outcome *outcome, const Measurement *old, const Measurement *new,
                       Slack *slack)
{
    *slack = (Slack){.count = new->quantities.strings.count};
    for (size_t i = 0; i < outcome->limits.count; i++)
        if (outcome->limits.items[i].function != NULL &&
            quantity_follows_layout(outcome->limits.items[i].quantity))
            return false;
    const int cycles = measurement_find_quantity(new, cycle_event_name(CYCLE_CYCLES));
    for (size_t column = 0; column < slack->count; column++) {
        const char *quantity = new->quantities.strings.items[column];
        if (measurement_find_quantity(old, quantity) != (int)column)
            return false;
        if (cycles >= 0 && is_in_cycles(quantity))
            slack->slack[column] = SMALL_COUNT + new->totals[cycles] / SMALL_CYCLES_SHARE;
        else if (quantity_follows_layout(quantity))
            slack->slack[column] = SMALL_COUNT + new->totals[column] / SMALL_SHARE;
    }
    return old->quantities.strings.count == slack->count;
}

/* By function and counts, since an edit above a line changes its number. */
static void settle_lines(const Slack *slack, const MeasuredLines *old, Measurement *new)
{
    bool *is_taken = memory_zeroed(old->rows.count + 1, sizeof *is_taken);
    for (uint32_t row = 0; row < new->lines.rows.count; row++) {
        Cost *costs = table_values(&new->lines.rows, row);
        const int64_t line = ((const MeasuredLine *)table_key(&new->lines.rows, row))->line;
        uint32_t best = TABLE_NO_ROW;
        int64_t least = INT64_MAX;
        for (uint32_t other = 0; other < old->rows.count; other++) {
            const int64_t distance =
                llabs(line - ((const MeasuredLine *)table_key(&old->rows, other))->line);
            if (distance < least && !is_taken[other] &&
                is_near(slack, table_values(&old->rows, other), costs) &&
                strcmp(measured_lines_function(old, other),
                       measured_lines_function(&new->lines, row)) == 0) {
                best = other;
                least = distance;
            }
        }
        if (best != TABLE_NO_ROW) {
            is_taken[best] = true;
            new->has_rough_misses |= restore(table_values(&old->rows, best), costs);
        }
    }
    free(is_taken);
}

void gate_settle(const Outcome *outcome, const Measurement *old, Measurement *new)
{
    Slack slack;
    if (!find_slack(outcome, old, new, &slack))
        return;
    for (uint32_t row = 0; row < new->functions.count; row++) {
        const Cost *before = measurement_find_function(old, new->names.strings.items[row]);
        Cost *after = table_values(&new->functions, row);
        if (before == NULL || !is_near(&slack, before, after) ||
            !is_near(&slack, before + INCLUSIVE_COSTS, after + INCLUSIVE_COSTS))
            continue;
        new->has_rough_misses |= restore(before, after);
        new->has_rough_misses |= restore(before + INCLUSIVE_COSTS, after + INCLUSIVE_COSTS);
    }
    settle_lines(&slack, &old->lines, new);
}
