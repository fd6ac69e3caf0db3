/* Chooses among the recorded, the estimated and the inverted tree. */
#include "analysis/trees/call_paths.h"

#include "analysis/trees/estimated.h"
#include "analysis/trees/inverted.h"

bool call_paths_build(CallPaths *paths, const Summary *summary, bool estimated, bool inverted,
                      Error *error)
{
    *paths = (CallPaths){.tree = estimated ? &paths->estimate : &summary->tree};
    bool ok = !estimated || estimated_tree_build(&paths->estimate, summary);
    if (ok && inverted) {
        ok = inverted_tree_build(&paths->inverse, paths->tree, summary->profile);
        paths->tree = &paths->inverse;
    }
    return ok || FAIL(error, COST_OVERFLOW_TEXT);
}

void call_paths_free(CallPaths *paths)
{
    context_tree_free(&paths->estimate);
    context_tree_free(&paths->inverse);
}

Cost call_paths_shortfall(const Summary *summary, const ContextTree *tree, const bool *chosen)
{
    long double missing = 0;
    for (uint32_t i = 0; i < summary->function_count; i++)
        missing += chosen[i] ? summary->functions[i].self[0] : 0;
    for (uint32_t at = 1; at < tree->count; at++)
        missing -= chosen[tree->nodes[at].function.index] ? tree->nodes[at].self[0] : 0;
    return missing > 0 && missing <= INT64_MAX ? (Cost)missing : 0;
}
