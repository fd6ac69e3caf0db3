/* Runs the filters by name in turn. */
#include "analysis/reshape.h"

#include "analysis/estimated_tree.h"

#include <stdlib.h>

/* No sum can overflow: the tree's root holds a larger one. */
Cost *reshape_tree_costs(const Summary *summary)
{
    const ContextTree *tree = &summary->tree;
    const size_t events = summary->profile->event_count;
    Cost *costs = memory_zeroed(summary->function_count, 2 * events * sizeof *costs);
    uint32_t *outermost = memory_zeroed(summary->function_count, sizeof *outermost);
    uint32_t *path = memory_zeroed(tree->count, sizeof *path); /* nodes by depth */
    for (uint32_t at = CONTEXT_ROOT; (at = context_tree_next(tree, at, true)) != CONTEXT_ROOT;) {
        const ContextNode *node = &tree->nodes[at];
        Cost *own = costs + 2 * events * node->function.index;
        uint32_t *outer = &outermost[node->function.index];
        const uint32_t outer_depth = tree->nodes[*outer].depth;
        path[node->depth] = at;
        costs_add(own, node->self, events);
        if (*outer != CONTEXT_ROOT && outer_depth < node->depth && path[outer_depth] == *outer)
            continue;
        *outer = at;
        costs_add(own + events, node->inclusive, events);
    }
    free(path);
    free(outermost);
    return costs;
}

static bool apply(Reshaper *step, Summary *summary, const Frame *frames, const Selection *selection)
{
    Summary result;
    summary_init(&result, summary->profile, &summary->filter);
    result.from_contexts = summary->from_contexts;
    result.unplaced = summary->unplaced;
    const bool ok = step(&result, summary, frames, selection);
    summary_free(summary);
    *summary = result;
    return ok;
}

bool reshape(Summary *summary, const Selection *selection)
{
    const bool narrows = filter_narrows(&summary->filter);
    const bool regroups = filter_regroups(&summary->filter);
    if (!narrows && !regroups)
        return true;
    bool ok = true;
    if (summary->profile->lacks_contexts) {
        ContextTree tree;
        ok = estimated_tree_build(&tree, summary);
        context_tree_free(&summary->tree);
        summary->tree = tree;
    }
    Frame *frames = frames_classify(summary->profile, &summary->filter);
    ok = ok && (!narrows || apply(reshape_narrow, summary, frames, selection)) &&
         (!regroups || apply(reshape_regroup, summary, frames, selection));
    free(frames);
    return ok;
}
