#include "analysis/own/ranked.h"

#include "analysis/names/spellings.h"
#include "analysis/own/ownership.h"

#include <stdlib.h>

typedef struct {
    const Table *table;
    const MetricList *keys;
} Order;

static int compare_rows(const void *a, const void *b, void *context)
{
    const Order *order = context;
    const uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    const int by_cost = rank_compare(order->keys, table_values(order->table, left),
                                     table_values(order->table, right));
    return by_cost != 0 ? by_cost : COMPARE(left, right);
}

RankedLines ranked_lines_make(const OwnLines *own, const MetricList *keys)
{
    RankedLines ranked = {
        .rows = table_sorted_rows(&own->lines, compare_rows, &(Order){&own->lines, keys}),
        .spending = function_rows(own->lines.count, &own->spending, offsetof(Spending, line)),
    };
    for (uint32_t i = 0; i < own->lines.count; i++) {
        const uint32_t row = ranked.rows[i], *first = &ranked.spending.first[row];
        qsort_r(ranked.spending.rows + first[0], first[1] - first[0], sizeof(uint32_t),
                compare_rows, &(Order){&own->spending, keys});
        if (costs_any(table_values(&own->lines, row), own->lines.width))
            ranked.rows[ranked.count++] = row;
    }
    return ranked;
}

void ranked_lines_free(RankedLines *ranked)
{
    free(ranked->rows);
    function_rows_free(&ranked->spending);
}

size_t ranking_drop_libraries(Ranking *ranking, const Summary *summary, size_t kept)
{
    Ownership ownership = ownership_make(summary->profile, &summary->filter);
    const Ranking all = *ranking;
    ranking->count = 0;
    for (size_t i = 0; i < all.count; i++)
        if (i < kept || i >= all.significant ||
            ownership_owns_function(&ownership, all.functions[i]) ||
            !name_is_scoped(profile_function_name(summary->profile, all.functions[i])))
            ranking->functions[ranking->count++] = all.functions[i];
    ownership_free(&ownership);
    ranking->significant -= all.count - ranking->count;
    return all.count - ranking->count;
}
