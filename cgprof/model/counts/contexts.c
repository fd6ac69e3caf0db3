#include "model/counts/contexts.h"

#include "base/memory.h"
#include "options/options.h"

enum {
    ID_BITS = 19,
    CAPACITY = 1 << ID_BITS,
    /* Room for the frames of a stack that is reopened. Past the capacity, a new callee counts with
     * its caller. */
    CROWDED = CAPACITY - 110000,
    FIRST_OVERFLOW_BITS = 12,
    BUCKET_BITS = 3,
    STEPS_PER_BUCKET = 1 << BUCKET_BITS,
    NODES_PER_BUCKET = 2,
    BUCKETS_SIZE = (CAPACITY / NODES_PER_BUCKET << BUCKET_BITS) * sizeof(ULong),
    MAX_THREAD_TREES = 10000,
    FRACTION_BITS = 3,
    MAGNITUDES = 64 << FRACTION_BITS
};

Bool contexts_are_crowded;

static UChar *nodes;
static SizeT node_size;
static ContextId nodes_end = 1;
/* A step is a word that holds a call's key, the node it is made from and the node that leads to. A
 * look-up then reads no node.
 *
 * Neighbouring nodes share a *bucket* of steps, which is a line of the host's cache and can be
 * fetched before the callee is known. Once a bucket is full, all its nodes' steps are in the
 * `overflow`, a hash table, and the bucket has those that were used lately. */
static ULong *buckets, *overflow;
static UInt overflow_bits, overflow_count, step_count;
static UInt generation = 1;
static void (*report_move)(const ContextId *new_ids);
static XArray *trees;
static WordFM *tree_indexes; /* by thread and region */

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

_Static_assert(CALL_KEY_BITS + 2 * ID_BITS <= 64, "a step is one word");

static ULong step_key(ContextId from, CallKey call)
{
    return ((ULong)call << ID_BITS | from) << ID_BITS;
}

static Bool has_key(ULong step, ULong key)
{
    return (step ^ key) < CAPACITY;
}

/* The entry with this step's key, or the empty one where it belongs. */
static ULong *find_in_overflow(ULong step)
{
    UWord index = (step >> ID_BITS) * 0x9e3779b97f4a7c15UL >> (64 - overflow_bits);
    while (overflow[index] != 0 && !has_key(overflow[index], step))
        index = (index + 1) & ((1UL << overflow_bits) - 1);
    return &overflow[index];
}

static void resize_overflow(UInt bits, Bool keep)
{
    ULong *old = overflow;
    const SizeT old_count = old != NULL ? 1UL << overflow_bits : 0;
    overflow = memory_pages(sizeof *overflow << bits);
    overflow_bits = bits;
    for (SizeT i = 0; keep && i < old_count; i++) {
        if (old[i] != 0)
            *find_in_overflow(old[i]) = old[i];
    }
    memory_release_pages(old, old_count * sizeof *old);
}

static void add_to_overflow(ULong step)
{
    if (2 * ++overflow_count > 1U << overflow_bits)
        resize_overflow(overflow_bits + 1, True);
    *find_in_overflow(step) = step;
}

static void forget_steps(UInt bits)
{
    resize_overflow(bits, False);
    overflow_count = step_count = 0;
    memory_release_pages(buckets, BUCKETS_SIZE);
    buckets = memory_pages(BUCKETS_SIZE);
}

static ULong *bucket_of(ContextId from)
{
    return &buckets[from / NODES_PER_BUCKET << BUCKET_BITS];
}

static UInt home_in_bucket(ContextId from, CallKey call)
{
    return (call * NODES_PER_BUCKET + from % NODES_PER_BUCKET) * 0x9e3779b1U >> (32 - BUCKET_BITS);
}

/* The entry with this key, or the empty one where it belongs. NULL if the bucket has neither. */
static ULong *find_in_bucket(ContextId from, CallKey call)
{
    ULong *bucket = bucket_of(from);
    for (UInt i = 0, home = home_in_bucket(from, call); i < STEPS_PER_BUCKET; i++) {
        ULong *entry = &bucket[(home + i) % STEPS_PER_BUCKET];
        if (*entry == 0 || has_key(*entry, step_key(from, call)))
            return entry;
    }
    return NULL;
}

static void add_step(ContextId from, CallKey call, ContextId to)
{
    const ULong step = step_key(from, call) | to;
    ULong *bucket = bucket_of(from), *entry = find_in_bucket(from, call);
    step_count++;
    if (entry == NULL) {
        add_to_overflow(bucket[home_in_bucket(from, call)] = step);
        return;
    }
    *entry = step;
    Bool is_full = True;
    for (UInt i = 0; i < STEPS_PER_BUCKET; i++)
        is_full &= bucket[i] != 0;
    for (UInt i = 0; is_full && i < STEPS_PER_BUCKET; i++)
        add_to_overflow(bucket[i]);
}

static Context *known_step(ContextId from, CallKey call)
{
    const ULong *entry = find_in_bucket(from, call);
    if (entry == NULL && *(entry = find_in_overflow(step_key(from, call))) != 0)
        bucket_of(from)[home_in_bucket(from, call)] = *entry;
    return *entry != 0 ? context_get(*entry % CAPACITY) : NULL;
}

/* Leaves the costs in the new place as they are. */
static Context *append(ContextId parent, CallKey key, UInt tree, Bool is_first)
{
    tl_assert(nodes_end < CAPACITY && parent < nodes_end);
    tl_assert(parent != 0 ? context_get(parent)->tree == tree : key == 0);
    Context *node = context_get(nodes_end);
    *node = (Context){call_site_of(key).callee, nodes_end++, parent, tree, key, is_first};
    if (parent != 0)
        add_step(parent, key, node->id);
    return node;
}

void contexts_init(void (*on_move)(const ContextId *new_ids))
{
    report_move = on_move;
    node_size = VG_ROUNDUP(sizeof(Context) + events.end * sizeof(ULong), 64);
    nodes = memory_pages(CAPACITY * node_size);
    forget_steps(FIRST_OVERFLOW_BITS);
    trees = array_new(sizeof(Tree));
    tree_indexes = VG_(newFM)(VG_(malloc), "cgprof.trees", VG_(free), NULL);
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
    return append(0, 0, index, True);
}

/* The node that a recursive call goes back to, or NULL. */
static Context *collapse(Context *from, CallKey key, UInt callee)
{
    Context *node = from;
    if (node->function == callee)
        return node;
    while (node->key != key && !node->is_first)
        node = context_get(node->parent);
    return node->key == key ? node : NULL;
}

static Bool is_on_path(const Context *node, UInt function)
{
    while (node->parent != 0 && node->function != function)
        node = context_get(node->parent);
    return node->parent != 0;
}

static NEVER_INLINE Context *new_step(Context *from, CallKey key)
{
    const UInt callee = call_site_of(key).callee;
    const Bool may_recur = function_is_on_stack[callee];
    Context *earlier = may_recur ? collapse(from, key, callee) : NULL;
    if (earlier != NULL) {
        if (step_count < CAPACITY)
            add_step(from->id, key, earlier->id);
        return earlier;
    }
    contexts_are_crowded = nodes_end >= CROWDED;
    return nodes_end < CAPACITY
               ? append(from->id, key, from->tree, !may_recur || !is_on_path(from, callee))
               : from;
}

/* The node may not have reached the host's cache yet, so its id is not read there. */
static ContextId id_of(const Context *node)
{
    return (UInt)((const UChar *)node - nodes) / (UInt)node_size;
}

static NEVER_INLINE Context *step_slowly(Context *from, ContextId id, CallKey key)
{
    Context *to = known_step(id, key);
    if (to == NULL)
        to = new_step(from, key);
    __builtin_prefetch(bucket_of(id_of(to)));
    return to;
}

Context *context_step(Context *from, CallKey key)
{
    if (!options.contexts)
        return from;
    const ContextId id = id_of(from);
    const ULong step = bucket_of(id)[home_in_bucket(id, key)];
    if (!has_key(step, step_key(id, key)))
        return step_slowly(from, id, key);
    __builtin_prefetch(bucket_of(step % CAPACITY));
    return context_get(step % CAPACITY);
}

/* A logarithm in steps of an eighth, which is 0 only for 0. */
static UInt magnitude(ULong weight)
{
    const UInt shift = 63 - __builtin_clzll(weight | 1 << FRACTION_BITS) - FRACTION_BITS;
    return (shift << FRACTION_BITS) + (weight >> shift);
}

/* Sums the subtrees, and returns the least magnitude of which no more than `limit` exist. */
static UInt weigh(ULong *weights, UInt limit)
{
    UInt population[MAGNITUDES] = {0};
    for (ContextId id = nodes_end - 1; id > 0; id--) {
        const Context *node = context_get(id);
        /* A large allocation is worth its context, however few instructions it took. */
        weights[id] += node->cost[EVENT_IR] +
                       (options.heap ? node->cost[EVENT_ALLOC_BYTES] / sizeof(Addr) : 0);
        weights[node->parent] += weights[id];
        population[magnitude(weights[id])]++;
    }
    UInt least = MAGNITUDES;
    for (UInt kept = 0; least > 1 && kept + population[least - 1] <= limit;)
        kept += population[--least];
    return least;
}

/* Moves a node down to its new place, or adds it to its parent's pruned callees, and says which
 * that is. */
static ContextId move_node(Context *node, ContextId parent, Bool keep)
{
    ULong cost[EVENT_LIMIT] = {0};
    for (UInt event = 0; event < events.end; event++) {
        cost[event] = node->cost[event];
        node->cost[event] = 0;
    }
    Context *target = NULL;
    if (parent != 0 && (!keep || node->function == 0)) {
        target = context_get(parent);
        if (target->function != 0 || target->parent == 0) /* the parent was kept */
            target = known_step(parent, 0);
    }
    if (target == NULL)
        target = append(parent, keep ? node->key : 0, node->tree, node->is_first);
    for (UInt event = 0; event < events.end; event++)
        target->cost[event] += cost[event];
    return target->id;
}

void contexts_prune(UInt limit)
{
    const ContextId old_end = nodes_end;
    if (old_end <= limit)
        return;
    ULong *weights = memory_pages(old_end * sizeof *weights);
    ContextId *new_ids = memory_pages(old_end * sizeof *new_ids);
    const UInt least =
        weigh(weights, limit / 2); /* each kept node can gain one for pruned callees */

    forget_steps(overflow_bits);
    nodes_end = 1;
    for (ContextId id = 1; id < old_end; id++) {
        Context *node = context_get(id);
        tl_assert(node->id == id && node->parent < id);
        new_ids[id] = move_node(node, new_ids[node->parent], magnitude(weights[id]) >= least);
        tl_assert(new_ids[id] <= id); /* or it would overwrite a node that has yet to move */
    }
    for (UInt i = 0; i < trees_end(); i++)
        ARRAY_AT(Tree, trees, i).root = new_ids[tree_get(i)->root];
    report_move(new_ids);
    memory_release_pages(weights, old_end * sizeof *weights);
    memory_release_pages(new_ids, old_end * sizeof *new_ids);
    generation++;
    contexts_are_crowded = False;
}

void contexts_make_room(void)
{
    contexts_prune(CAPACITY / 2);
}

UInt contexts_generation(void)
{
    return generation;
}

void contexts_zero(UInt thread)
{
    for (ContextId id = 1; id < nodes_end; id++) {
        if (context_is_of_thread(id, thread))
            VG_(memset)(context_get(id)->cost, 0, events.end * sizeof(ULong));
    }
}
