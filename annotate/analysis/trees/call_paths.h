/* The best tree that a summary can give: the recorded one, or else an estimate. */
#ifndef ANNOTATE_ANALYSIS_TREES_CALL_PATHS_H
#define ANNOTATE_ANALYSIS_TREES_CALL_PATHS_H

#include "analysis/summary/summary.h"

/* Must not move, nor outlive its summary. */
typedef struct {
    const ContextTree *tree;
    ContextTree estimate, inverse; /* private */
} CallPaths;

/* `estimated` must be set if the profile lacks contexts. Call call_paths_free even after an error.
 */
bool call_paths_build(CallPaths *paths, const Summary *summary, bool estimated, bool inverted,
                      Error *error);
void call_paths_free(CallPaths *paths);

/* The first event's self cost that the chosen functions have outside the tree, as when they are
 * inlined or pruned. `chosen` is by FunctionId. */
Cost call_paths_shortfall(const Summary *summary, const ContextTree *tree, const bool *chosen);

#endif
