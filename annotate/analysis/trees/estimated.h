/* A calling-context tree guessed from call edges, for profiles that record no contexts. */
#ifndef ANNOTATE_ANALYSIS_TREES_ESTIMATED_H
#define ANNOTATE_ANALYSIS_TREES_ESTIMATED_H

#include "analysis/summary/summary.h"

/* What every view of such a tree has to say. */
#define ESTIMATED_TREE_TEXT                                                                        \
    "the profile has no calling contexts, so paths are estimated from calls, and some may never "  \
    "have run."

/* Makes and finishes the tree, sharing each function's cost among its callers in proportion to
 * their calls' cost. Every function's self cost is exact. Cycles are cut, and there are at most
 * 200,000 nodes beyond one for each function and edge. False on overflow; free the tree anyway. */
bool estimated_tree_build(ContextTree *tree, const Summary *summary);

#endif
