/* Measures changes, and orders them by size. */
#include "analysis/compare/diff.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Profile *rows;
    const MetricList *lists[2]; /* the keys, then what is shown */
} Order;

const MetricList *diff_metrics(ChangeKind kind, const MetricList *of_costs)
{
    static const MetricList counts = {{{.name = "Calls", .threshold = -1}}, 1};
    return kind == CHANGES_CALLS ? &counts : kind == CHANGES_DATA ? &diff_data_metrics : of_costs;
}

Cost change_value(const Change *change, const Metric *metric, Side side)
{
    return change->costs[side] != NULL ? metric_value(metric, change->costs[side]) : 0;
}

Cost change_delta(const Change *change, const Metric *metric)
{
    const Cost old = change_value(change, metric, SIDE_OLD);
    Cost delta = 0;
    if (__builtin_sub_overflow(change_value(change, metric, SIDE_NEW), old, &delta))
        return old < 0 ? INT64_MAX : INT64_MIN;
    return delta;
}

const char *change_status(const Change *change)
{
    if (change->costs[SIDE_OLD] == NULL)
        return "new";
    return change->costs[SIDE_NEW] == NULL ? "removed" : "changed";
}

CycleRemark diff_cycles_against_ir(const Diff *diff)
{
    const size_t ir = profile_find_event(&diff->pairing.rows, "Ir");
    const size_t cycles = diff->cycles.events[CYCLE_CYCLES];
    const Cost *old = diff->totals.costs[SIDE_OLD], *new = diff->totals.costs[SIDE_NEW];
    return diff->cycles.has_stalls && ir != NO_EVENT
               ? cycle_change_against_ir(old[ir], new[ir], old[cycles], new[cycles])
               : (CycleRemark){""};
}

static uint64_t size_of_change(const Change *change, const Metric *metric)
{
    return cost_size(change_delta(change, metric));
}

static int compare_sizes(const Order *order, const Change *a, const Change *b)
{
    int result = 0;
    for (size_t list = 0; list < COUNT_OF(order->lists); list++) {
        for (size_t i = 0; result == 0 && i < order->lists[list]->count; i++) {
            const Metric *metric = &order->lists[list]->items[i];
            result = COMPARE(size_of_change(b, metric), size_of_change(a, metric));
        }
    }
    return result;
}

static int order_changes(const void *left, const void *right, void *context)
{
    const Order *order = context;
    const Change *a = left, *b = right;
    int result = compare_sizes(order, a, b);
    if (result == 0)
        result = profile_compare_functions(order->rows, a->function, b->function);
    if (result == 0)
        result = profile_compare_functions(order->rows, a->callee, b->callee);
    if (result == 0)
        result = strcmp(profile_text(order->rows, a->file), profile_text(order->rows, b->file));
    if (result == 0)
        result = COMPARE(a->lines[SIDE_NEW], b->lines[SIDE_NEW]);
    return result != 0 ? result : COMPARE(a->lines[SIDE_OLD], b->lines[SIDE_OLD]);
}

void diff_rank(Diff *diff, const MetricList *keys, const MetricList *shown)
{
    const Change unchanged = {0};
    for (ChangeKind kind = 0; kind < CHANGE_KINDS; kind++) {
        Order order = {&diff->pairing.rows, {diff_metrics(kind, keys), diff_metrics(kind, shown)}};
        ChangeList *list = &diff->changes[kind];
        size_t kept = 0;
        for (size_t i = 0; i < list->count; i++)
            if (compare_sizes(&order, &list->items[i], &unchanged) != 0)
                list->items[kept++] = list->items[i];
        list->count = kept;
        if (kept > 0)
            qsort_r(list->items, kept, sizeof *list->items, order_changes, &order);
    }
}
