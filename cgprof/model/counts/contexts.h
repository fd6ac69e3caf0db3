/* The calling-context trees: one for each thread and region, with a node for each path of calls. A
 * node holds the self cost of its function when reached by that path.
 *
 * Steps. A call leads from the caller's node to its child for that CallKey. Recursion is collapsed,
 * by one rule: the functions on a node's path are exactly those on the real stack. So a function's
 * call of itself stays in its node. Any other call leads back to an ancestor with the same key, but
 * never past a node whose function is there for the first time.
 *
 * Pruning. All nodes are in one array of fixed size. When it is crowded, and before a large tree is
 * written, the lightest subtrees are pruned: all those under one parent become one node with
 * function 0. That keeps the sum of every event over each subtree that stays. It moves nodes, so
 * every Context pointer and id is stale afterwards; contexts_generation() tells.
 *
 * What holds: ids are dense from 1, a parent's id is below its children's, a child is in its
 * parent's tree, and a root has no parent and no function.
 *
 * A step is a hash look-up. The first one from a node to a function that is on the stack also walks
 * the path. Pruning is linear in the nodes. */
#ifndef CGPROF_MODEL_COUNTS_CONTEXTS_H
#define CGPROF_MODEL_COUNTS_CONTEXTS_H

#include "model/counts/call_keys.h"
#include "model/counts/events.h"

typedef UInt ContextId;

typedef struct Context {
    UInt function; /* its id; 0 in a root, and in a node of pruned callees */
    ContextId id;
    ContextId parent; /* 0 in a root */
    UInt tree;
    CallKey key;   /* of the call that leads here from the parent */
    Bool is_first; /* no ancestor has its function */
    ULong cost[];  /* self cost, by Event */
} Context;

typedef struct {
    UInt thread; /* 0 holds the threads that came after the limit on trees */
    UInt region;
    ContextId root;
} Tree;

/* `on_move` is told each node's new id, by its old one, whenever nodes have moved. */
void contexts_init(void (*on_move)(const ContextId *new_ids));

Context *context_root(UInt thread, UInt region);
/* The node that a call leads to. */
Context *context_step(Context *from, CallKey key);

/* Ids run from 1 up to contexts_end(). */
Context *context_get(ContextId id);
ContextId contexts_end(void);
const Tree *tree_get(UInt index);
UInt trees_end(void);

/* Whether the node belongs in the part of this thread, or of all for 0. */
static inline Bool context_is_of_thread(ContextId id, UInt thread)
{
    return thread == 0 || tree_get(context_get(id)->tree)->thread == thread;
}

/* Set by the step that leaves little room, and cleared by pruning. */
extern Bool contexts_are_crowded;
void contexts_make_room(void);
/* Prunes until at most `limit` nodes are left, besides the roots and their pruned callees. */
void contexts_prune(UInt limit);
/* Changes whenever nodes move. */
UInt contexts_generation(void);
/* Drops the costs of one thread, or of all for 0. */
void contexts_zero(UInt thread);

#endif
