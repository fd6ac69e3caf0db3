/* Sorts functions. */
#include "analysis/summary/ranking.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Summary *summary;
    const MetricList *keys;
    bool inclusive;
} Order;

static uint64_t size_of(const Order *order, const Metric *key, FunctionId id)
{
    const FunctionSummary *function = &order->summary->functions[id.index];
    return cost_size(metric_value(key, order->inclusive ? function->inclusive : function->self));
}

int rank_compare(const MetricList *keys, const Cost *left, const Cost *right)
{
    int order = 0;
    for (size_t i = 0; order == 0 && i < keys->count; i++) {
        const uint64_t first = cost_size(metric_value(&keys->items[i], left));
        const uint64_t second = cost_size(metric_value(&keys->items[i], right));
        order = COMPARE(second, first);
    }
    return order;
}

/* A function with its size by the first key and its name, which settle most comparisons. */
typedef struct {
    uint64_t size;
    const char *name;
    FunctionId function;
} Ranked;

static int compare_sizes(const Order *order, const Ranked *left, const Ranked *right)
{
    int result = COMPARE(right->size, left->size);
    for (size_t i = 1; result == 0 && i < order->keys->count; i++)
        result = COMPARE(size_of(order, &order->keys->items[i], right->function),
                         size_of(order, &order->keys->items[i], left->function));
    return result;
}

static int compare_then_by_id(const void *a, const void *b, void *order)
{
    const Ranked *left = a, *right = b;
    const int result = compare_sizes(order, left, right);
    return result != 0 ? result : COMPARE(left->function.index, right->function.index);
}

static int compare_then_by_name(const void *a, const void *b, void *context)
{
    const Order *order = context;
    const Ranked *left = a, *right = b;
    int result = compare_sizes(order, left, right);
    if (result == 0)
        result = strcmp(left->name, right->name);
    return result != 0 ? result
                       : profile_compare_functions(order->summary->profile, left->function,
                                                   right->function);
}

static void sort_functions(FunctionId *functions, size_t count, Order *order, RowOrder *compare)
{
    Ranked *ranked = memory_zeroed(count, sizeof *ranked);
    for (size_t i = 0; i < count; i++)
        ranked[i] =
            (Ranked){size_of(order, &order->keys->items[0], functions[i]),
                     profile_function_name(order->summary->profile, functions[i]), functions[i]};
    qsort_r(ranked, count, sizeof *ranked, compare, order);
    for (size_t i = 0; i < count; i++)
        functions[i] = ranked[i].function;
    free(ranked);
}

/* The end of the functions that are as large as the last significant one; all without a threshold.
 */
static size_t end_of_ties(const Ranking *ranking, const Order *order)
{
    if (ranking->significant == 0)
        return ranking->count;
    const Metric *key = &order->keys->items[0];
    const uint64_t last = size_of(order, key, ranking->functions[ranking->significant - 1]);
    size_t end = ranking->significant;
    while (end < ranking->count && size_of(order, key, ranking->functions[end]) == last)
        end++;
    return end;
}

static size_t count_to_threshold(const Ranking *ranking, const Order *order, const Metric *key)
{
    if (key->threshold >= 100)
        return ranking->count;
    const Order by_self = {order->summary, order->keys, false};
    long double whole = 0;
    for (uint32_t i = 0; i < order->summary->function_count; i++)
        if (order->summary->functions[i].present)
            whole += size_of(&by_self, key, (FunctionId){i});

    size_t count = ranking->count;
    for (long double left_out = 0; count > 0; count--) {
        const uint64_t size = size_of(order, key, ranking->functions[count - 1]);
        left_out = order->inclusive ? size : left_out + size;
        if (100 * left_out > (100 - key->threshold) * whole)
            break;
    }
    return count;
}

static Ranking rank_and_cut(const Summary *summary, const MetricList *keys, bool inclusive)
{
    Ranking ranking = {.functions = memory_zeroed(summary->function_count, sizeof(FunctionId))};
    for (uint32_t i = 0; i < summary->function_count; i++)
        if (summary->functions[i].present)
            ranking.functions[ranking.count++] = (FunctionId){i};
    Order order = {summary, keys, inclusive};
    sort_functions(ranking.functions, ranking.count, &order, compare_then_by_id);

    for (size_t i = 0; i < keys->count; i++) {
        if (keys->items[i].threshold < 0)
            continue;
        const size_t count = count_to_threshold(&ranking, &order, &keys->items[i]);
        if (count > ranking.significant)
            ranking.significant = count;
    }
    /* Comparing names is slow, and most functions of a large profile are never shown. */
    sort_functions(ranking.functions, end_of_ties(&ranking, &order), &order, compare_then_by_name);
    return ranking;
}

Ranking rank_functions(const Summary *summary, const MetricList *keys, bool inclusive)
{
    if (!metric_is_rate(&keys->items[0]))
        return rank_and_cut(summary, keys, inclusive);
    /* The most extreme rates are those of functions that hardly ran, so the lead event cuts. */
    MetricList first = {{metric_lead(summary->profile)}, 1};
    first.items[0].threshold = keys->items[0].threshold >= 0 ? keys->items[0].threshold : 100;
    const Ranking ranking = rank_and_cut(summary, &first, inclusive);
    sort_functions(ranking.functions, ranking.significant, &(Order){summary, keys, inclusive},
                   compare_then_by_name);
    return ranking;
}

/* Each stage follows the pointers that the one before it fetched, a few rows earlier. */
void ranking_prefetch(const Ranking *ranking, const Summary *summary, size_t rank)
{
    enum {
        NEAR = 4,
        MIDDLE = 2 * NEAR,
        FAR = 3 * NEAR
    };
    if (rank + FAR >= ranking->count)
        return;
    const Profile *profile = summary->profile;
    const FunctionId *ahead = ranking->functions + rank;
    __builtin_prefetch(&summary->functions[ahead[FAR].index]);
    __builtin_prefetch(profile_function(profile, ahead[FAR]));
    __builtin_prefetch(summary->functions[ahead[MIDDLE].index].self);
    interner_prefetch(&profile->strings, profile_function(profile, ahead[MIDDLE])->name);
    __builtin_prefetch(profile_function_name(profile, ahead[NEAR]));
}

void ranking_drop_stand_ins(Ranking *ranking, const Profile *profile)
{
    /* In the order of their ids, the names are read from start to end. */
    bool *is_stand_in = memory_zeroed(profile->functions.count, sizeof *is_stand_in);
    for (uint32_t i = 0; i < profile->functions.count; i++)
        is_stand_in[i] = profile_is_stand_in(profile, (FunctionId){i});
    const Ranking all = *ranking;
    ranking->count = ranking->significant = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (is_stand_in[all.functions[i].index])
            continue;
        ranking->functions[ranking->count++] = all.functions[i];
        ranking->significant += i < all.significant;
    }
    free(is_stand_in);
}

typedef struct {
    const Table *table;
    const Metric *metric;
} RowRanking;

static int compare_rows(const void *a, const void *b, void *context)
{
    const RowRanking *order = context;
    const uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    const Cost left_cost = metric_value(order->metric, table_values(order->table, left));
    const Cost right_cost = metric_value(order->metric, table_values(order->table, right));
    return COMPARE(right_cost, left_cost);
}

uint32_t *rank_rows(const Table *table, const Metric *metric)
{
    return table_sorted_rows(table, compare_rows, &(RowRanking){table, metric});
}
