/* Regroups a summary's lines by file. Several functions can share a line, by inlining. */
#include "analysis/tables/listing.h"

#include <stdlib.h>

typedef struct {
    const Summary *summary;
    const Table *rows;
} Order;

static int compare_rows(const void *a, const void *b, void *context)
{
    const Order *order = context;
    const uint32_t left_row = *(const uint32_t *)a, right_row = *(const uint32_t *)b;
    const ListingKey *left = table_key(order->rows, left_row),
                     *right = table_key(order->rows, right_row);
    const int by_line =
        summary_compare_lines(order->summary, &(Line){.file = left->file, .line = left->line},
                              &(Line){.file = right->file, .line = right->line});
    if (by_line != 0)
        return by_line;
    if (left->callee_after == 0 || right->callee_after == 0)
        return COMPARE(left->callee_after, right->callee_after);
    const int by_cost = COMPARE(table_values(order->rows, right_row)[CALL_COSTS],
                                table_values(order->rows, left_row)[CALL_COSTS]);
    return by_cost != 0 ? by_cost
                        : profile_compare_functions(order->summary->profile,
                                                    (FunctionId){left->callee_after - 1},
                                                    (FunctionId){right->callee_after - 1});
}

bool *listing_files(const Summary *summary, const FunctionId *functions, size_t count)
{
    bool *chosen = memory_zeroed(summary->function_count, sizeof *chosen);
    bool *files = memory_zeroed(summary->profile->strings.strings.count, sizeof *files);
    for (size_t i = 0; i < count; i++) {
        chosen[functions[i].index] = true;
        files[profile_function(summary->profile, functions[i])->file.index] = true;
    }
    for (uint32_t row = 0; row < summary->lines.count; row++) {
        const Line *line = table_key(&summary->lines, row);
        files[line->file.index] |= chosen[line->function.index];
    }
    files[UNKNOWN_NAME.index] = false;
    free(chosen);
    return files;
}

static Cost *line_costs(Table *rows, const Line *line)
{
    return table_add_values(rows, &(ListingKey){line->file, line->line, 0}) + CALL_COSTS;
}

bool listing_build_files(Listing *listing, const Summary *summary, const bool *files)
{
    Table *rows = &listing->rows;
    *rows = table_make(sizeof(ListingKey), summary->line_calls.width);
    listing->estimated =
        memory_zeroed(summary->lines.count + 2 * (size_t)summary->line_calls.count, sizeof(bool));
    bool ok = true;
    for (uint32_t row = 0; row < summary->lines.count; row++) {
        const Line *line = table_key(&summary->lines, row);
        if (files[line->file.index])
            ok &= costs_add(line_costs(rows, line), table_values(&summary->lines, row),
                            summary->lines.width);
    }
    for (uint32_t row = 0; row < summary->line_calls.count; row++) {
        const LineCall *call = table_key(&summary->line_calls, row);
        if (!files[call->line.file.index])
            continue;
        line_costs(rows, &call->line); /* a call always has its line above it */
        const uint32_t added = table_add(
            rows, &(ListingKey){call->line.file, call->line.line, call->callee.index + 1});
        ok &= costs_add(table_values(rows, added), table_values(&summary->line_calls, row),
                        rows->width);
        listing->estimated[added] |=
            summary_call_is_estimated(summary, call->line.function, call->callee);
    }
    listing->order = table_sorted_rows(rows, compare_rows, &(Order){summary, rows});
    return ok;
}

void listing_free(Listing *listing)
{
    table_free(&listing->rows);
    free(listing->order);
    free(listing->estimated);
}
