/* Which nodes of a context tree a view has room for. Every list is in preorder from the root, and
 * the caller frees its items. */
#ifndef ANNOTATE_ANALYSIS_TREES_PRUNING_H
#define ANNOTATE_ANALYSIS_TREES_PRUNING_H

#include "analysis/summary/context_tree.h"
#include "analysis/summary/metric.h"

typedef struct {
    uint32_t node;
    uint32_t pruned_children;
} TreeRow;

typedef ARRAY(TreeRow) TreeRows;

typedef struct {
    const Profile *profile;
    const MetricList *keys; /* they order siblings, hottest first */
    double min_percent;     /* of the root's inclusive cost, by the first key */
    uint32_t depth;         /* the most levels under an outermost node */
} TreeLimits;

TreeRows prune_to_limits(const ContextTree *tree, const TreeLimits *limits);
/* Only the hottest child of each node, at any depth. Its siblings do not count as pruned. */
TreeRows prune_to_hot_path(const ContextTree *tree, const TreeLimits *limits);
/* At most `most` nodes besides the root: the hottest by the event, in the tree's own order.
 * Adds the cost of each pruned subtree to `pruned`, under the place of its parent in the list. */
TreeRows prune_to_count(const ContextTree *tree, size_t event, uint32_t most, Table *pruned);

#endif
