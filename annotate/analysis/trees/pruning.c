/* Walks a tree with a loop, since its depth is the profiled program's. */
#include "analysis/trees/pruning.h"

#include "analysis/summary/ranking.h"

#include <assert.h>
#include <stdlib.h>

typedef struct {
    const ContextTree *tree;
    const TreeLimits *limits;
} Walk;

static long double size_of(const Walk *walk, uint32_t node)
{
    return cost_size(
        metric_value(&walk->limits->keys->items[0], walk->tree->nodes[node].inclusive));
}

/* Siblings have different functions, so there are no ties. */
static int hottest_last(const void *a, const void *b, void *context)
{
    const Walk *walk = context;
    const ContextNode *left = &walk->tree->nodes[((const TreeRow *)b)->node];
    const ContextNode *right = &walk->tree->nodes[((const TreeRow *)a)->node];
    const int by_cost = rank_compare(walk->limits->keys, left->inclusive, right->inclusive);
    return by_cost != 0
               ? by_cost
               : profile_compare_functions(walk->limits->profile, left->function, right->function);
}

static TreeRows list_rows(Walk walk, bool only_hottest)
{
    assert(walk.tree->nodes != NULL && walk.limits->keys->count > 0);
    const ContextNode *nodes = walk.tree->nodes;
    const long double least = size_of(&walk, CONTEXT_ROOT) * walk.limits->min_percent / 100;
    TreeRows rows = {0}, pending = {0};
    ARRAY_PUSH(pending, ((TreeRow){CONTEXT_ROOT, 0}));
    while (pending.count > 0) {
        TreeRow row = pending.items[--pending.count];
        const size_t first = pending.count;
        const bool deeper = only_hottest || nodes[row.node].depth <= walk.limits->depth;
        for (uint32_t at = nodes[row.node].first_child; at != CONTEXT_ROOT;
             at = nodes[at].next_sibling) {
            if (deeper && size_of(&walk, at) >= least)
                ARRAY_PUSH(pending, ((TreeRow){at, 0}));
            else
                row.pruned_children += !only_hottest;
        }
        qsort_r(pending.items + first, pending.count - first, sizeof(TreeRow), hottest_last, &walk);
        if (only_hottest && pending.count > 1) {
            pending.items[0] = pending.items[pending.count - 1];
            pending.count = 1;
        }
        ARRAY_PUSH(rows, row);
    }
    free(pending.items);
    return rows;
}

TreeRows prune_to_limits(const ContextTree *tree, const TreeLimits *limits)
{
    return list_rows((Walk){tree, limits}, false);
}

TreeRows prune_to_hot_path(const ContextTree *tree, const TreeLimits *limits)
{
    return list_rows((Walk){tree, limits}, true);
}

static int compare_descending(const void *a, const void *b)
{
    return COMPARE(*(const Cost *)b, *(const Cost *)a);
}

/* An event's inclusive cost of the node with this rank, from 0. */
static Cost cost_at_rank(const ContextTree *tree, size_t event, uint32_t rank)
{
    assert(rank < tree->count);
    Cost *costs = memory_zeroed(tree->count, sizeof *costs);
    for (uint32_t i = 0; i < tree->count; i++)
        costs[i] = tree->nodes[i].inclusive[event];
    qsort(costs, tree->count, sizeof *costs, compare_descending);
    const Cost cost = costs[rank];
    free(costs);
    return cost;
}

TreeRows prune_to_count(const ContextTree *tree, size_t event, uint32_t most, Table *pruned)
{
    const bool fits = tree->count <= most;
    const Cost threshold = fits ? 0 : cost_at_rank(tree, event, most);
    uint32_t *places = memory_zeroed(tree->count, sizeof *places), at = CONTEXT_ROOT;
    TreeRows rows = {0};
    ARRAY_PUSH(rows, ((TreeRow){CONTEXT_ROOT, 0}));
    for (bool kept = true; (at = context_tree_next(tree, at, kept)) != CONTEXT_ROOT;) {
        const ContextNode *node = &tree->nodes[at];
        kept = fits || node->inclusive[event] > threshold;
        if (kept) {
            places[at] = (uint32_t)rows.count;
            ARRAY_PUSH(rows, ((TreeRow){at, 0}));
        } else {
            rows.items[places[node->parent]].pruned_children++;
            costs_add_row(pruned, &places[node->parent], node->inclusive);
        }
    }
    free(places);
    return rows;
}
