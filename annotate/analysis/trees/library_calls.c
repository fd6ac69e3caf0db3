/* One pass makes the closed tree, and a second fills the insides of its library frames. */
#include "analysis/trees/library_calls.h"

#include "analysis/own/ownership.h"

#include <stdlib.h>

/* What becomes of a node of the whole tree. */
typedef struct {
    uint32_t closed, inside; /* its nodes in the closed tree, and in that node's inside */
    bool in_library;
    bool reached_own; /* it is own code, or some caller is */
} Move;

static bool *find_own_functions(const Profile *profile, const Filter *filter)
{
    Ownership ownership = ownership_make(profile, filter);
    bool *own = memory_zeroed(profile->functions.count, sizeof *own);
    for (uint32_t i = 0; i < profile->functions.count; i++)
        own[i] = ownership_owns_function(&ownership, (FunctionId){i});
    ownership_free(&ownership);
    return own;
}

bool library_calls_apply(const Profile *profile, const Filter *filter)
{
    if (profile->lacks_contexts || profile->lacks_places)
        return false;
    bool *own = find_own_functions(profile, filter), any = false;
    for (uint32_t i = 0; i < profile->functions.count; i++)
        any |= own[i];
    free(own);
    return any;
}

static bool build_closed(ContextTree *closed, const ContextTree *whole, const bool *own,
                         Move *moves)
{
    bool ok = context_tree_charge(closed, CONTEXT_ROOT, whole->nodes[CONTEXT_ROOT].self);
    for (uint32_t i = 1; i < whole->count; i++) {
        const ContextNode *node = &whole->nodes[i];
        const Move *caller = &moves[node->parent];
        const bool is_own = own[node->function.index];
        const uint32_t parent = caller->reached_own ? caller->closed : CONTEXT_ROOT;
        moves[i] = (Move){.closed = !is_own && caller->in_library
                                        ? caller->closed
                                        : context_tree_child(closed, parent, node->function),
                          .in_library = !is_own,
                          .reached_own = is_own || caller->reached_own};
        ok &= context_tree_charge(closed, moves[i].closed, node->self);
    }
    return ok;
}

/* For the frames that hold more than one of the library's. */
static void add_insides(LibraryCalls *calls, const ContextTree *closed, const ContextTree *whole,
                        const Move *moves, double least)
{
    for (uint32_t i = 1; i < whole->count; i++) {
        const uint32_t node = moves[i].closed;
        if (!moves[i].in_library || !moves[whole->nodes[i].parent].in_library ||
            calls->inside_of[node] != 0 || (double)closed->nodes[node].inclusive[0] < least)
            continue;
        ARRAY_PUSH(calls->insides, context_tree_make(calls->cost_count));
        calls->inside_of[node] = (uint32_t)calls->insides.count;
    }
}

static bool fill_insides(LibraryCalls *calls, const ContextTree *whole, Move *moves)
{
    bool ok = true;
    for (uint32_t i = 1; i < whole->count; i++) {
        const ContextNode *node = &whole->nodes[i];
        const Move *caller = &moves[node->parent];
        const bool calls_back = !moves[i].in_library && caller->in_library && caller->reached_own;
        const uint32_t number = calls->inside_of[calls_back ? caller->closed : moves[i].closed];
        if (number == 0)
            continue;
        ContextTree *inside = &calls->insides.items[number - 1];
        if (caller->in_library)
            moves[i].inside = context_tree_child(inside, caller->inside, node->function);
        ok &=
            context_tree_charge(inside, moves[i].inside, calls_back ? node->inclusive : node->self);
    }
    return ok;
}

bool library_calls_close(LibraryCalls *calls, ContextTree *tree, size_t cost_count,
                         const Summary *summary, double least)
{
    const Profile *profile = summary->profile;
    ContextTree closed = context_tree_make(cost_count);
    Move *moves = memory_zeroed(tree->count, sizeof *moves);
    *calls = (LibraryCalls){.own = find_own_functions(profile, &summary->filter),
                            .cost_count = cost_count};
    bool ok = build_closed(&closed, tree, calls->own, moves);
    ok &= context_tree_finish(&closed, profile);
    calls->inside_of = memory_zeroed(closed.count, sizeof *calls->inside_of);
    add_insides(calls, &closed, tree, moves, least);
    ok &= fill_insides(calls, tree, moves);
    for (size_t i = 0; i < calls->insides.count; i++)
        ok &= context_tree_finish(&calls->insides.items[i], profile);
    free(moves);
    context_tree_free(tree);
    *tree = closed;
    return ok;
}

void library_calls_free(LibraryCalls *calls)
{
    for (size_t i = 0; i < calls->insides.count; i++)
        context_tree_free(&calls->insides.items[i]);
    free(calls->insides.items);
    free(calls->inside_of);
    free(calls->own);
}

const ContextTree *library_calls_inside(const LibraryCalls *calls, uint32_t node)
{
    const uint32_t number = calls->inside_of != NULL ? calls->inside_of[node] : 0;
    return number != 0 ? &calls->insides.items[number - 1] : NULL;
}
