/* Runs the filters by name in turn. */
#include "analysis/filter/reshape.h"

#include "analysis/trees/estimated.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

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

static bool apply(Reshaper *step, Summary *to, const Summary *from, const Frame *frames,
                  const Selection *selection)
{
    assert(from->tree.nodes != NULL);
    summary_init(to, from->profile, &from->filter);
    context_tree_reserve(&to->tree, from->tree.count);
    to->from_contexts = from->from_contexts;
    to->unplaced = from->unplaced;
    if (from->kept_contexts != NULL) {
        const size_t size = (from->profile->contexts.count + 1) * sizeof(bool);
        to->kept_contexts = memcpy(memory_zeroed(size, 1), from->kept_contexts, size);
    }
    const bool ok = step(to, from, frames, selection);
    assert(!ok || self_costs_add_up(to));
    return ok;
}

static bool regroup(Summary *to, const Summary *from, Frame *frames, const Selection *selection)
{
    /* (small callees) can be in the tree without a row. Its cost is then in the rows of the pruned
     * functions, and charging it to a caller as well would count it twice. */
    for (uint32_t i = 0; i < from->function_count; i++)
        frames[i].hidden &= from->functions[i].present;
    return apply(reshape_regroup, to, from, frames, selection);
}

bool reshape(Summary *to, const Summary *from, const Filter *filter, const Selection *selection)
{
    const bool is_narrowed = filter_narrows(&from->filter);
    const bool narrows = filter_narrows(filter) && !is_narrowed, regroups = filter_regroups(filter);
    assert((narrows || regroups) && !filter_regroups(&from->filter));
    *to = (Summary){0};
    Summary start = *from, narrowed = {0}; /* `start` shares the memory of `from` */
    start.filter = *filter;
    const bool estimates = from->profile->lacks_contexts && !is_narrowed;
    bool ok = !estimates || estimated_tree_build(&start.tree, from);
    Frame *frames = frames_classify(from->profile, filter);
    ok = ok &&
         (!narrows || apply(reshape_narrow, regroups ? &narrowed : to, &start, frames, selection));
    ok = ok && (!regroups || regroup(to, narrows ? &narrowed : &start, frames, selection));
    free(frames);
    summary_free(&narrowed);
    if (estimates)
        context_tree_free(&start.tree);
    return ok;
}
