/* Nodes are interned as (parent, function). A row holds self costs, then inclusive ones. */
#include "analysis/summary/context_tree.h"

#include <assert.h>
#include <stdlib.h>

typedef struct {
    uint32_t parent;
    FunctionId function;
} Key;

typedef struct {
    const ContextTree *tree;
    const Profile *profile;
} Order;

ContextTree context_tree_make(size_t event_count)
{
    ContextTree tree = {.rows = table_make(sizeof(Key), 2 * event_count)};
    context_tree_child(&tree, CONTEXT_ROOT, (FunctionId){TABLE_NO_ROW});
    return tree;
}

void context_tree_free(ContextTree *tree)
{
    free(tree->nodes);
    table_free(&tree->rows);
}

void context_tree_reserve(ContextTree *tree, uint32_t count)
{
    table_reserve(&tree->rows, count);
}

uint32_t context_tree_child(ContextTree *tree, uint32_t parent, FunctionId function)
{
    assert(tree->nodes == NULL && (parent == CONTEXT_ROOT || parent < tree->rows.count));
    return table_add(&tree->rows, &(Key){parent, function});
}

bool context_tree_charge(ContextTree *tree, uint32_t node, const Cost *costs)
{
    assert(tree->nodes == NULL && node < tree->rows.count);
    return costs_add(table_values(&tree->rows, node), costs, tree->rows.width / 2);
}

static int hottest_first(const void *a, const void *b, void *context)
{
    const Order *order = context;
    const ContextNode *left = &order->tree->nodes[*(const uint32_t *)a];
    const ContextNode *right = &order->tree->nodes[*(const uint32_t *)b];
    if (left->inclusive[0] != right->inclusive[0])
        return COMPARE(right->inclusive[0], left->inclusive[0]);
    return profile_compare_functions(order->profile, left->function, right->function);
}

static void prepend_child(ContextNode *nodes, uint32_t child)
{
    nodes[child].next_sibling = nodes[nodes[child].parent].first_child;
    nodes[nodes[child].parent].first_child = child;
}

/* Sorts each node's children by themselves, since most nodes have very few. */
static void link_nodes(ContextTree *tree, const Profile *profile)
{
    ContextNode *nodes = tree->nodes;
    for (uint32_t i = 1; i < tree->count; i++)
        prepend_child(nodes, i);
    uint32_t *children = memory_zeroed(tree->count, sizeof *children);
    for (uint32_t parent = 0; parent < tree->count; parent++) {
        size_t count = 0;
        for (uint32_t at = nodes[parent].first_child; at != CONTEXT_ROOT;
             at = nodes[at].next_sibling)
            children[count++] = at;
        if (count < 2)
            continue;
        qsort_r(children, count, sizeof *children, hottest_first, &(Order){tree, profile});
        nodes[parent].first_child = CONTEXT_ROOT;
        while (count > 0)
            prepend_child(nodes, children[--count]);
    }
    free(children);
}

bool context_tree_finish(ContextTree *tree, const Profile *profile)
{
    assert(tree->nodes == NULL);
    const size_t events = tree->rows.width / 2;
    tree->count = tree->rows.count;
    tree->nodes = memory_zeroed(tree->count, sizeof *tree->nodes);
    for (uint32_t i = 0; i < tree->count; i++) {
        const Key *key = table_key(&tree->rows, i);
        const Cost *costs = table_values(&tree->rows, i);
        tree->nodes[i] = (ContextNode){
            .function = key->function,
            .depth = i == CONTEXT_ROOT ? 0 : tree->nodes[key->parent].depth + 1,
            .parent = key->parent,
            .self = costs,
            .inclusive = costs + events,
        };
    }
    bool ok = true;
    for (uint32_t i = tree->count; i-- > 0;) {
        const ContextNode *node = &tree->nodes[i];
        ok &= costs_add(table_values(&tree->rows, i) + events, node->self, events);
        if (i != CONTEXT_ROOT)
            ok &= costs_add(table_values(&tree->rows, node->parent) + events, node->inclusive,
                            events);
    }
    link_nodes(tree, profile);
    return ok;
}

uint32_t context_tree_next(const ContextTree *tree, uint32_t node, bool descend)
{
    assert(node < tree->count);
    if (descend && tree->nodes[node].first_child != CONTEXT_ROOT)
        return tree->nodes[node].first_child;
    while (node != CONTEXT_ROOT && tree->nodes[node].next_sibling == CONTEXT_ROOT)
        node = tree->nodes[node].parent;
    return tree->nodes[node].next_sibling;
}

bool *context_tree_outermost(const ContextTree *tree, const uint32_t *group_of, uint32_t count)
{
    bool *outermost = memory_zeroed(tree->count, sizeof *outermost);
    uint32_t *latest = memory_zeroed(count, sizeof *latest);   /* by group: an outermost node */
    uint32_t *path = memory_zeroed(tree->count, sizeof *path); /* by depth: a node */
    for (uint32_t at = CONTEXT_ROOT; (at = context_tree_next(tree, at, true)) != CONTEXT_ROOT;) {
        const ContextNode *node = &tree->nodes[at];
        const uint32_t group =
            group_of != NULL ? group_of[node->function.index] : node->function.index;
        path[node->depth] = at;
        if (group >= count)
            continue;
        const uint32_t depth = tree->nodes[latest[group]].depth;
        outermost[at] = depth == 0 || depth >= node->depth || path[depth] != latest[group];
        if (outermost[at])
            latest[group] = at;
    }
    free(path);
    free(latest);
    return outermost;
}
