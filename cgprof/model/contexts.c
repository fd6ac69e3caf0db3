#include "model/contexts.h"

#include "base/memory.h"
#include "base/options.h"

enum {
    CAPACITY = 1 << 19,
    /* A time slice is 100,000 blocks, and each makes one node at most. */
    CROWDED = CAPACITY - 110000,
    BUCKETS = 1 << 18,
    MAX_THREAD_TREES = 10000,
    MAGNITUDES = 65
};

static UChar *nodes;
static SizeT node_size;
static ContextId nodes_end = 1;
static ContextId *buckets; /* by parent and function */
static UInt generation = 1;
static XArray *trees;
static WordFM *tree_indexes; /* by thread and region */

void contexts_init(void)
{
    node_size = sizeof(Context) + events.end * sizeof(ULong);
    nodes = memory_pages(CAPACITY * node_size);
    buckets = memory_pages(BUCKETS * sizeof *buckets);
    trees = array_new(sizeof(Tree));
    tree_indexes = VG_(newFM)(VG_(malloc), "cgprof.trees", VG_(free), NULL);
}

Context *context_get(ContextId id)
{
    return (Context *)(nodes + id * node_size);
}

ContextId contexts_end(void)
{
    return nodes_end;
}

const Tree *tree_get(UInt index)
{
    return VG_(indexXA)(trees, index);
}

UInt trees_end(void)
{
    return VG_(sizeXA)(trees);
}

static ContextId *bucket_of(ContextId parent, const Function *function)
{
    return &buckets[hash_mix(parent, (UWord)function << 16) % BUCKETS];
}

static Context *find_child(ContextId parent, const Function *function)
{
    for (ContextId id = *bucket_of(parent, function); id != 0;) {
        Context *node = context_get(id);
        if (node->function == function && node->parent == parent)
            return node;
        id = node->next_in_bucket;
    }
    return NULL;
}

/* Leaves the costs in the new place as they are. */
static Context *append(ContextId parent, const Function *function, UInt tree)
{
    Context *node = context_get(nodes_end);
    *node = (Context){.function = function, .id = nodes_end++, .parent = parent, .tree = tree};
    if (parent != 0) {
        ContextId *bucket = bucket_of(parent, function);
        node->next_in_bucket = *bucket;
        *bucket = node->id;
    }
    return node;
}

Context *context_root(UInt thread, UInt region)
{
    UWord index;
    if (VG_(lookupFM)(tree_indexes, NULL, &index, (UWord)thread << 32 | region))
        return context_get(tree_get(index)->root);
    if (trees_end() >= MAX_THREAD_TREES) {
        thread = 0;
        if (VG_(lookupFM)(tree_indexes, NULL, &index, region))
            return context_get(tree_get(index)->root);
    }
    if (nodes_end == CAPACITY)
        return context_get(tree_get(0)->root);
    const Tree tree = {thread, region, nodes_end};
    index = VG_(addToXA)(trees, &tree);
    VG_(addToFM)(tree_indexes, (UWord)thread << 32 | region, index);
    return append(0, NULL, index);
}

Context *context_step(Context *from, const Function *callee)
{
    if (from->function == callee || !options.contexts)
        return from;
    Context *child = find_child(from->id, callee);
    if (child != NULL)
        return child;
    for (Context *node = from; callee->is_on_stack && node->parent != 0;) {
        node = context_get(node->parent);
        if (node->function == callee)
            return node;
    }
    return nodes_end < CAPACITY ? append(from->id, callee, from->tree) : from;
}

static UInt magnitude(ULong instructions)
{
    return instructions == 0 ? 0 : 64 - __builtin_clzll(instructions);
}

/* Sums the subtrees, and returns the least magnitude of which no more than `limit` exist. */
static UInt weigh(ULong *weights, UInt limit)
{
    UInt population[MAGNITUDES] = {0};
    for (ContextId id = nodes_end - 1; id > 0; id--) {
        const Context *node = context_get(id);
        weights[id] += node->cost[EVENT_IR];
        weights[node->parent] += weights[id];
        population[magnitude(weights[id])]++;
    }
    UInt least = MAGNITUDES;
    for (UInt kept = 0; least > 1 && kept + population[least - 1] <= limit;)
        kept += population[--least];
    return least;
}

/* Moves a node down to its new place, or adds it to a folded node, and says which that is. */
static ContextId move_node(Context *node, ContextId parent, Bool keep)
{
    ULong cost[EVENT_LIMIT];
    for (UInt event = 0; event < events.end; event++) {
        cost[event] = node->cost[event];
        node->cost[event] = 0;
    }
    Context *target = NULL;
    if (parent != 0 && (!keep || node->function == NULL)) {
        target = context_get(parent);
        if (target->function != NULL || target->parent == 0) /* the parent was kept */
            target = find_child(parent, NULL);
    }
    if (target == NULL)
        target = append(parent, keep ? node->function : NULL, node->tree);
    for (UInt event = 0; event < events.end; event++)
        target->cost[event] += cost[event];
    return target->id;
}

void contexts_fold(UInt limit)
{
    const ContextId old_end = nodes_end;
    if (old_end <= limit)
        return;
    ULong *weights = memory_pages(old_end * sizeof *weights);
    ContextId *new_ids = memory_pages(old_end * sizeof *new_ids);
    const UInt least = weigh(weights, limit / 2); /* each kept node can gain a folded one */

    VG_(memset)(buckets, 0, BUCKETS * sizeof *buckets);
    nodes_end = 1;
    for (ContextId id = 1; id < old_end; id++) {
        Context *node = context_get(id);
        new_ids[id] = move_node(node, new_ids[node->parent], magnitude(weights[id]) >= least);
    }
    for (UInt i = 0; i < trees_end(); i++)
        ARRAY_AT(Tree, trees, i).root = new_ids[tree_get(i)->root];
    memory_release_pages(weights, old_end * sizeof *weights);
    memory_release_pages(new_ids, old_end * sizeof *new_ids);
    generation++;
}

Bool contexts_are_crowded(void)
{
    return nodes_end > CROWDED;
}

void contexts_make_room(void)
{
    contexts_fold(CAPACITY / 2);
}

UInt contexts_generation(void)
{
    return generation;
}

void contexts_zero(UInt thread)
{
    for (ContextId id = 1; id < nodes_end; id++) {
        Context *node = context_get(id);
        if (thread == 0 || tree_get(node->tree)->thread == thread)
            VG_(memset)(node->cost, 0, events.end * sizeof(ULong));
    }
}
