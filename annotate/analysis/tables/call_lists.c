/* Sorts the groups of function_rows. */
#include "analysis/tables/call_lists.h"

#include "analysis/summary/ranking.h"

#include <stdlib.h>

typedef struct {
    const Table *edges;
    const MetricList *keys;
} Order;

static int compare_calls(const void *a, const void *b, void *context)
{
    const Order *order = context;
    const uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    const int by_cost = rank_compare(order->keys, table_values(order->edges, left) + CALL_COSTS,
                                     table_values(order->edges, right) + CALL_COSTS);
    return by_cost != 0 ? by_cost : COMPARE(left, right);
}

FunctionRows call_lists(const Table *edges, uint32_t function_count, bool incoming,
                        const MetricList *keys)
{
    const FunctionRows lists = function_rows(
        function_count, edges, incoming ? offsetof(Edge, callee) : offsetof(Edge, caller));
    for (uint32_t i = 0; i < function_count; i++)
        qsort_r(lists.rows + lists.first[i], lists.first[i + 1] - lists.first[i],
                sizeof *lists.rows, compare_calls, &(Order){edges, keys});
    return lists;
}
