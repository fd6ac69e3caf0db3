/* Ranks functions by how far their self costs moved. */
#include "analysis/gate/changes.h"

#include "analysis/gate/cycle_notes.h"
#include "analysis/summary/bottleneck.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static bool comes_before(const Change *a, const Change *b)
{
    const Cost left = llabs(a->after - a->before), right = llabs(b->after - b->before);
    if (left != right)
        return left > right;
    const int by_name = strcmp(a->name, b->name);
    return by_name != 0 ? by_name < 0 : a->line < b->line;
}

void changes_add(Changes *changes, Change change)
{
    if (change.before == change.after)
        return;
    size_t place = changes->count;
    if (place == MAX_CHANGES)
        changes->left_out++;
    else
        changes->count++;
    for (; place > 0 && comes_before(&change, &changes->items[place - 1]); place--)
        if (place < MAX_CHANGES)
            changes->items[place] = changes->items[place - 1];
    if (place < MAX_CHANGES)
        changes->items[place] = change;
}

void changes_drop_minor_whys(Changes *changes)
{
    const Change *largest = changes->items;
    for (Change *at = changes->items; at < changes->items + changes->count; at++)
        if ((WideCost)100 * llabs(at->after - at->before) <
            (WideCost)NOTABLE_PERCENT * llabs(largest->after - largest->before))
            at->why = (CycleRemark){""};
}

Changes gate_explain(const Measurement *old, const Measurement *new, const char *quantity)
{
    const int old_column = measurement_find_quantity(old, quantity);
    const int new_column = measurement_find_quantity(new, quantity);
    Changes changes = {.unit = new->unit};
    Change others = {.name = OTHER_FUNCTIONS};
    for (uint32_t row = 0; row < new->functions.count; row++) {
        const char *name = new->names.strings.items[row];
        const Cost *after = table_values(&new->functions, row);
        const Cost *before = measurement_find_function(old, name);
        if (before != NULL)
            changes_add(&changes, (Change){name, before[old_column], .after = after[new_column]});
        else if (after[INCLUSIVE_COSTS] < old->summed_below)
            others.after += after[new_column];
        else
            changes_add(&changes,
                        (Change){name, 0, after[new_column],
                                 .remark = old->summed_below > 0 ? "new, or small before" : "new"});
    }
    for (uint32_t row = 0; row < old->functions.count; row++) {
        const char *name = old->names.strings.items[row];
        const Cost before = table_values(&old->functions, row)[old_column];
        if (strcmp(name, OTHER_FUNCTIONS) == 0)
            others.before = before;
        else if (measurement_find_function(new, name) == NULL)
            changes_add(&changes, (Change){name, before, 0, .remark = "removed"});
    }
    changes_add(&changes, others);
    const bool has_lines = measured_lines_any(&old->lines) && measured_lines_any(&new->lines);
    for (size_t i = 0; !has_lines && quantity_is_cycles(quantity) && i < changes.count; i++) {
        Change *change = &changes.items[i];
        if (strcmp(change->name, OTHER_FUNCTIONS) != 0)
            gate_explain_cycles(change, old, measurement_find_function(old, change->name), new,
                                measurement_find_function(new, change->name), NULL);
    }
    changes_drop_minor_whys(&changes);
    return changes;
}

/* The least and the most over all runs, of a function or, for NULL, of the total. */
static Change range_of(const Outcome *outcome, const char *function, size_t column)
{
    Change range = {.name = function, .before = INT64_MAX};
    for (size_t i = 0; i < outcome->run_count; i++) {
        const Measurement *run = &outcome->runs[i];
        const Cost *costs =
            function == NULL ? run->totals : measurement_find_function(run, function);
        range.before = MIN(range.before, costs != NULL ? costs[column] : 0);
        range.after = MAX(range.after, costs != NULL ? costs[column] : 0);
    }
    return range;
}

void gate_find_variation(Outcome *outcome)
{
    Interner seen = {0};
    outcome->varying.unit = outcome->runs[0].unit;
    for (size_t i = 0; i < outcome->run_count; i++) { /* a function can be in some runs only */
        const Interner *names = &outcome->runs[i].names;
        for (size_t row = 0; row < names->strings.count; row++)
            interner_add_text(&seen, names->strings.items[row]);
    }
    const Interner *quantities = &outcome->runs[0].quantities;
    for (size_t column = 0; column < quantities->strings.count; column++) {
        for (size_t row = 0; row < seen.strings.count; row++)
            changes_add(&outcome->varying, range_of(outcome, seen.strings.items[row], column));
        outcome->spread = range_of(outcome, NULL, column);
        if (outcome->varying.count > 0 || outcome->spread.before != outcome->spread.after) {
            outcome->spread.name = quantities->strings.items[column];
            break;
        }
    }
    for (size_t i = 0; i < outcome->varying.count; i++) {
        char *name = memory_printf("%s", outcome->varying.items[i].name);
        outcome->varying.items[i].name = name;
    }
    interner_free(&seen);
}
