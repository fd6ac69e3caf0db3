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
