/* Callers and callees, path by path. */
#include "analysis/trees/neighbours.h"

#include <stdlib.h>

bool callee_tree_build(ContextTree *callees, const ContextTree *tree, const Profile *profile,
                       const bool *chosen)
{
    *callees = context_tree_make(profile->event_count);
    uint32_t *copies = memory_zeroed(tree->count, sizeof *copies);
    bool ok = true;
    for (uint32_t at = 1; at < tree->count; at++) {
        const ContextNode *node = &tree->nodes[at];
        if (copies[node->parent] == CONTEXT_ROOT && !chosen[node->function.index])
            continue;
        copies[at] = context_tree_child(callees, copies[node->parent], node->function);
        ok &= context_tree_charge(callees, copies[at], node->self);
    }
    free(copies);
    return context_tree_finish(callees, profile) && ok;
}

static bool add_callers(ContextTree *callers, const ContextTree *tree, uint32_t node,
                        uint32_t depth)
{
    uint32_t copy = CONTEXT_ROOT;
    for (uint32_t at = node; at != CONTEXT_ROOT && depth > 0; at = tree->nodes[at].parent, depth--)
        copy = context_tree_child(callers, copy, tree->nodes[at].function);
    return context_tree_charge(callers, copy, tree->nodes[node].inclusive);
}

bool caller_tree_build(ContextTree *callers, const ContextTree *tree, const Profile *profile,
                       const bool *chosen, uint32_t depth)
{
    *callers = context_tree_make(profile->event_count);
    bool *outermost = context_tree_outermost(tree, NULL, profile->functions.count);
    bool ok = true;
    for (uint32_t at = 1; at < tree->count; at++)
        if (outermost[at] && chosen[tree->nodes[at].function.index])
            ok &= add_callers(callers, tree, at, depth);
    free(outermost);
    return context_tree_finish(callers, profile) && ok;
}
