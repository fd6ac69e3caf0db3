/* A context tree turned over: functions by self cost, with their callers as children. */
#ifndef ANNOTATE_ANALYSIS_TREES_INVERTED_H
#define ANNOTATE_ANALYSIS_TREES_INVERTED_H

#include "analysis/summary/context_tree.h"

/* Makes and finishes `inverted`. A node's inclusive cost is exact: the self cost of its depth-1
 * ancestor when called along that path. Past 100,000 nodes the callers of tiny nodes are left out,
 * and past a million all further ones. False on overflow; free the tree anyway. */
bool inverted_tree_build(ContextTree *inverted, const ContextTree *tree, const Profile *profile);

#endif
