/* Runs the filters by name in turn. */
#include "analysis/filter/reshape.h"

#include "analysis/trees/estimated.h"

#include <assert.h>
#include <stdlib.h>

/* No sum can overflow: the tree's root holds a larger one. */
Cost *reshape_tree_costs(const Summary *summary)
{
    const ContextTree *tree = &summary->tree;
    const size_t events = summary->profile->event_count;
    Cost *costs = memory_zeroed(summary->function_count, 2 * events * sizeof *costs);
    bool *outermost = context_tree_outermost(tree, NULL, summary->function_count);
    for (uint32_t at = 1; at < tree->count; at++) {
        const ContextNode *node = &tree->nodes[at];
        Cost *own = costs + 2 * events * node->function.index;
        costs_add(own, node->self, events);
        if (outermost[at])
            costs_add(own + events, node->inclusive, events);
    }
    free(outermost);
    return costs;
}

/* Wraps around, since with negative costs only the whole sum is known to fit. */
static inline bool self_costs_add_up(const Summary *summary)
{
    for (size_t event = 0; event < summary->profile->event_count; event++) {
        uint64_t rest = (uint64_t)summary->totals[event];
        for (uint32_t i = 0; i < summary->function_count; i++)
            rest -= (uint64_t)summary->functions[i].self[event];
        if (rest != 0)
            return false;
    }
    return true;
}

static bool apply(Reshaper *step, Summary *summary, const Frame *frames, const Selection *selection)
{
    Summary result;
    summary_init(&result, summary->profile, &summary->filter);
    result.from_contexts = summary->from_contexts;
    result.unplaced = summary->unplaced;
    result.kept_contexts = summary->kept_contexts;
    summary->kept_contexts = NULL;
    assert(summary->tree.nodes != NULL);
    const bool ok = step(&result, summary, frames, selection);
    assert(!ok || self_costs_add_up(&result));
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
    ok = ok && (!narrows || apply(reshape_narrow, summary, frames, selection));
    /* (small callees) can be in the tree without a row. Its cost is then in the rows of the pruned
     * functions, and charging it to a caller as well would count it twice. */
    for (uint32_t i = 0; i < summary->function_count; i++)
        frames[i].hidden &= summary->functions[i].present;
    ok = ok && (!regroups || apply(reshape_regroup, summary, frames, selection));
    free(frames);
    return ok;
}
