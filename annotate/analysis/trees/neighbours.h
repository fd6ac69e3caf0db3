/* The parts of a context tree above and below chosen functions, as trees of their own.
 *
 * `chosen` is by FunctionId. False on overflow; free the new tree in either case. */
#ifndef ANNOTATE_ANALYSIS_TREES_NEIGHBOURS_H
#define ANNOTATE_ANALYSIS_TREES_NEIGHBOURS_H

#include "analysis/summary/context_tree.h"

/* Merges the subtrees of the outermost calls to chosen functions. */
bool callee_tree_build(ContextTree *callees, const ContextTree *tree, const Profile *profile,
                       const bool *chosen);

/* Splits each chosen function's inclusive cost by its callers, then theirs, to `depth` levels. */
bool caller_tree_build(ContextTree *callers, const ContextTree *tree, const Profile *profile,
                       const bool *chosen, uint32_t depth);

#endif
