/* A calling-context tree: a node for each path of calls that ran, with self and inclusive costs.
 *
 * A tree is first built and then read. Build it with context_tree_child and context_tree_charge.
 * After context_tree_finish nothing can be added, `nodes` is set, and these hold:
 * - Node 0 is the root. Every other node has a higher number than its parent, so a loop upwards
 *   through the numbers meets parents first, and a loop downwards children. Nothing needs
 * recursion.
 * - The children of a node have different functions, and are linked hottest first.
 * - A node's inclusive cost is its self cost plus its children's inclusive costs.
 *
 * Summary.tree is one. Ask for DETAIL_CONTEXTS to fill it; if Profile.lacks_contexts is set, it
 * holds less than the totals. It can have less of a function than the function's row does, because:
 * - Format 1 and sampled profiles cut cycles short; see profile_cuts_cycles.
 * - Small subtrees are pruned: their cost is in a child named SMALL_CALLEES_NAME.
 * - Stand-in callers are not in it, nor inlined frames unless inlines_expand has put them there.
 *
 * A function can be on a path several times: in a recursion through others, or after filters have
 * merged functions. So add up inclusive costs, of functions and of the calls into them, only over
 * the nodes of context_tree_outermost. */
#ifndef ANNOTATE_ANALYSIS_SUMMARY_CONTEXT_TREE_H
#define ANNOTATE_ANALYSIS_SUMMARY_CONTEXT_TREE_H

#include "model/profile.h"

/* The node above the outermost functions. It has no function. As a link it means "none". */
#define CONTEXT_ROOT UINT32_C(0)

typedef struct {
    FunctionId function;
    uint32_t depth;                     /* 1 for an outermost function */
    uint32_t parent;                    /* always a lower number than the node's own */
    uint32_t first_child, next_sibling; /* hottest first, by the first event's inclusive cost */
    const Cost *self, *inclusive;       /* by event */
} ContextNode;

typedef struct {
    ContextNode *nodes; /* these two are set by context_tree_finish */
    uint32_t count;
    Table rows; /* private */
} ContextTree;

ContextTree context_tree_make(size_t event_count);
void context_tree_free(ContextTree *tree);

/* Optional: makes room for this many nodes at once. */
void context_tree_reserve(ContextTree *tree, uint32_t count);

/* Finds or adds the node for a call from `parent`. */
uint32_t context_tree_child(ContextTree *tree, uint32_t parent, FunctionId function);

/* Adds self cost. False on overflow. */
bool context_tree_charge(ContextTree *tree, uint32_t node, const Cost *costs);

/* Sums and links the nodes, after which none can be added. False on overflow. */
bool context_tree_finish(ContextTree *tree, const Profile *profile);

/* The next node in preorder, skipping this one's subtree unless `descend`. A walk starts and ends
 * at CONTEXT_ROOT. */
uint32_t context_tree_next(const ContextTree *tree, uint32_t node, bool descend);

/* By node: whether no node above it has its function, so that inclusive costs add up. With
 * `group_of`, which is by FunctionId, a group stands for its functions, and a function whose group
 * is not below `count` is never outermost. The caller frees the flags. */
bool *context_tree_outermost(const ContextTree *tree, const uint32_t *group_of, uint32_t count);

#endif
