/* Copies the tree, and moves the first own function of each path to the root. */
#include "analysis/trees/start_up.h"

#include "analysis/own/ownership.h"
#include "analysis/summary/call_graph.h"

#include <stdlib.h>

/* What becomes of a node of the whole tree. */
typedef struct {
    uint32_t copy;
    bool reached_own; /* it is own code, or some caller is */
    bool is_moved;
    bool leads_to_moved;
    bool is_needed; /* it has a cost without the nodes that move */
} Move;

static Move *plan_moves(WithoutStartUp *without, const ContextTree *whole, const Summary *summary)
{
    Ownership ownership = ownership_make(summary->profile, &summary->filter);
    Move *moves = memory_zeroed(whole->count, sizeof *moves);
    for (uint32_t i = 1; i < whole->count; i++) {
        const ContextNode *node = &whole->nodes[i];
        const bool is_inside = moves[node->parent].reached_own;
        moves[i].is_moved = !is_inside && ownership_owns_function(&ownership, node->function);
        moves[i].reached_own = is_inside || moves[i].is_moved;
    }
    ownership_free(&ownership);
    for (uint32_t i = whole->count; i-- > 1;) {
        const ContextNode *node = &whole->nodes[i];
        Move *move = &moves[i], *caller = &moves[node->parent];
        move->is_needed |=
            !move->leads_to_moved || costs_any(node->self, summary->profile->event_count);
        caller->is_needed |= move->is_needed && !move->is_moved;
        caller->leads_to_moved |= move->is_moved || move->leads_to_moved;
        without->starts_up[node->function.index] |= move->leads_to_moved;
        without->any |= move->leads_to_moved;
    }
    return moves;
}

bool without_start_up_build(WithoutStartUp *without, const ContextTree *whole,
                            const Summary *summary)
{
    *without = (WithoutStartUp){.tree = context_tree_make(summary->profile->event_count),
                                .starts_up = memory_zeroed(summary->function_count, sizeof(bool))};
    Move *moves = plan_moves(without, whole, summary);
    bool ok = context_tree_charge(&without->tree, CONTEXT_ROOT, whole->nodes[CONTEXT_ROOT].self);
    for (uint32_t i = 1; i < whole->count; i++) {
        const ContextNode *node = &whole->nodes[i];
        if (!moves[i].is_needed)
            continue;
        const uint32_t parent = moves[i].is_moved ? CONTEXT_ROOT : moves[node->parent].copy;
        moves[i].copy = context_tree_child(&without->tree, parent, node->function);
        ok &= context_tree_charge(&without->tree, moves[i].copy, node->self);
    }
    free(moves);
    return context_tree_finish(&without->tree, summary->profile) && ok;
}

void without_start_up_free(WithoutStartUp *without)
{
    context_tree_free(&without->tree);
    free(without->starts_up);
}

bool *start_up_functions(const Summary *summary)
{
    const uint32_t count = summary->function_count;
    Ownership ownership = ownership_make(summary->profile, &summary->filter);
    bool *above = memory_zeroed(count, sizeof *above), *below = memory_zeroed(count, sizeof *below);
    for (uint32_t i = 0; i < count; i++)
        above[i] = below[i] =
            summary->functions[i].present && ownership_owns_function(&ownership, (FunctionId){i});
    ownership_free(&ownership);
    call_graph_spread(above, count, &summary->edges, offsetof(Edge, callee),
                      offsetof(Edge, caller));
    call_graph_spread(below, count, &summary->edges, offsetof(Edge, caller),
                      offsetof(Edge, callee));
    for (uint32_t i = 0; i < count; i++)
        above[i] &= !below[i];
    free(below);
    return above;
}
