/* Regroups a summary's lines and calls. */
#include "analysis/tables/file_functions.h"

#include "analysis/summary/inclusive.h"
#include "analysis/summary/namesakes.h"
#include "analysis/summary/ranking.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

typedef struct {
    const Table *rows;
    const Profile *profile;
    const MetricList *keys;
} Order;

static uint32_t row_of(FileFunctions *table, const Profile *profile, FunctionId id, StringId file)
{
    return table_add(&table->rows,
                     &(Function){.file = file, .name = profile_function(profile, id)->name});
}

static uint32_t own_row(FileFunctions *table, const Profile *profile, FunctionId id)
{
    return row_of(table, profile, id, profile_function(profile, id)->file);
}

static bool charge(FileFunctions *table, uint32_t row, const Cost *costs)
{
    return costs_add(table_values(&table->rows, row), costs, table->rows.width);
}

static bool is_inlined(const Profile *profile, const Line *line)
{
    return !same_string(line->file, profile_function(profile, line->function)->file);
}

/* Functions of several objects can share a row. */
static bool add_functions(FileFunctions *table, const Summary *summary, bool inclusive)
{
    const Profile *profile = summary->profile;
    uint32_t *rows = memory_zeroed(summary->function_count, sizeof *rows);
    bool ok = true;
    for (uint32_t i = 0; i < summary->function_count; i++) {
        rows[i] = TABLE_NO_ROW;
        if (!summary->functions[i].present)
            continue;
        rows[i] = own_row(table, profile, (FunctionId){i});
        table->objects[rows[i]] = profile_function(profile, (FunctionId){i})->object;
        if (!inclusive && summary->from_contexts)
            ok &= charge(table, rows[i], summary->functions[i].self);
    }
    if (inclusive) {
        Cost *costs = namesakes_inclusive(summary, rows, table->rows.count);
        ok = costs != NULL;
        for (uint32_t row = 0; ok && row < table->rows.count; row++)
            ok = charge(table, row, costs + row * table->rows.width);
        free(costs);
    }
    free(rows);
    return ok;
}

/* The calls of inlined lines can overlap in a recursion.
 * Where some costs are negative, a function can be above the total, and so can a row. */
static void cap_rows(FileFunctions *table, const Summary *summary)
{
    Cost largest[MAX_EVENTS] = {0};
    for (uint32_t i = 0; i < summary->function_count; i++)
        for (size_t event = 0; event < table->rows.width; event++)
            largest[event] = MAX(largest[event], summary->functions[i].inclusive[event]);
    for (uint32_t row = 0; row < table->rows.count; row++)
        inclusive_cap(summary, largest, table_values(&table->rows, row), summary->totals);
}

static bool add_costs(FileFunctions *table, const Summary *summary, bool inclusive)
{
    const Profile *profile = summary->profile;
    bool ok = add_functions(table, summary, inclusive);
    for (uint32_t row = 0; row < summary->lines.count; row++) {
        const Line *line = table_key(&summary->lines, row);
        if (!inclusive || is_inlined(profile, line))
            ok &= charge(table, row_of(table, profile, line->function, line->file),
                         table_values(&summary->lines, row));
    }
    for (uint32_t row = 0; row < summary->line_calls.count; row++) {
        const LineCall *call = table_key(&summary->line_calls, row);
        const Cost *values = table_values(&summary->line_calls, row);
        const uint32_t caller = row_of(table, profile, call->line.function, call->line.file);
        const Edge edge = {{caller}, {own_row(table, profile, call->callee)}};
        ok &= costs_add_row(&table->calls, &edge, values);
        if (inclusive && is_inlined(profile, &call->line))
            ok &= charge(table, caller, values + CALL_COSTS);
    }
    if (inclusive)
        cap_rows(table, summary);
    return ok;
}

static int compare_rows(const void *a, const void *b, void *context)
{
    const Order *order = context;
    const uint32_t left_row = *(const uint32_t *)a, right_row = *(const uint32_t *)b;
    const Function *left = table_key(order->rows, left_row),
                   *right = table_key(order->rows, right_row);
    const int by_cost = rank_compare(order->keys, table_values(order->rows, left_row),
                                     table_values(order->rows, right_row));
    if (by_cost != 0)
        return by_cost;
    const bool by_name = same_string(left->file, right->file);
    return strcmp(profile_text(order->profile, by_name ? left->name : left->file),
                  profile_text(order->profile, by_name ? right->name : right->file));
}

/* By inclusive cost, the list ends with the first row that is within the remaining share. */
static uint32_t count_to_threshold(const FileFunctions *table, const Metric *key, long double total,
                                   bool inclusive)
{
    if (key->threshold >= 100)
        return table->rows.count;
    uint32_t count = 0;
    for (long double reached = 0;
         count < table->rows.count && 100 * reached < key->threshold * total; count++) {
        const long double value =
            metric_value(key, table_values(&table->rows, table->order[count]));
        reached = inclusive ? total - value : reached + value;
    }
    return count;
}

bool file_functions_build(FileFunctions *table, const Summary *summary, const MetricList *keys,
                          bool inclusive)
{
    const size_t most =
        (size_t)summary->function_count + summary->lines.count + summary->line_calls.count;
    *table = (FileFunctions){
        .rows = table_make(sizeof(Function), summary->profile->event_count),
        .objects = memory_zeroed(most, sizeof(StringId)),
        .calls = table_make(sizeof(Edge), summary->line_calls.width),
    };
    const bool ok = add_costs(table, summary, inclusive);
    table->order = table_sorted_rows(&table->rows, compare_rows,
                                     &(Order){&table->rows, summary->profile, keys});
    for (size_t i = 0; i < keys->count; i++) {
        const Metric *key = &keys->items[i];
        const uint32_t count =
            key->threshold <= 0
                ? 0
                : count_to_threshold(table, key, metric_value(key, summary->totals), inclusive);
        if (count > table->significant)
            table->significant = count;
    }
    return ok;
}

void file_functions_free(FileFunctions *table)
{
    table_free(&table->rows);
    table_free(&table->calls);
    free(table->objects);
    free(table->order);
}

Function file_functions_at(const FileFunctions *table, uint32_t row)
{
    Function function = *(const Function *)table_key(&table->rows, row);
    function.object = table->objects[row];
    return function;
}
