/* The calling-context tree: its steps against a plain tree, its limits, and what pruning keeps. */
#include "base/memory.h"
#include "model/counts/contexts.h"
#include "options/options.h"
#include "plain_tree.h"
#include "trial.h"

/* The limits that the manual states. */
enum {
    MAX_NODES = 524288,
    MAX_TREES = 10000
};

enum {
    REGIONS = 3,
    MAX_DEPTH = 12,
    CALLEES = 24
};

/* A node as it was before pruning. */
typedef struct {
    UInt function, tree;
    ContextId parent, new_id;
    ULong cost[EVENT_LIMIT], subtree[EVENT_LIMIT];
} Snapshot;

static Snapshot *before;
static ContextId old_end;

static void note_move(const ContextId *new_ids)
{
    for (ContextId id = 1; id < old_end; id++)
        before[id].new_id = new_ids[id];
}

static void start(void)
{
    options = (Options){.contexts = True, .cache_sim = one_in(2), .heap = one_in(2)};
    events_init();
    contexts_init(note_move);
}

/* Ids from both ends of their range, since a step packs one with two nodes' ids. */
static UInt any_function(void)
{
    const UInt index = random_below(CALLEES);
    return index % 2 == 0 ? 1 + index : MAX_FUNCTIONS - index;
}

/* Follows one random stack from a root, and charges the same to both trees. */
static void descend(void)
{
    const UInt region = random_below(REGIONS), depth = 1 + random_below(MAX_DEPTH);
    Context *node = context_root(1, region);
    PlainNode *plain = plain_root(region);
    UInt stack[MAX_DEPTH];
    for (UInt i = 0; i < depth; i++) {
        stack[i] = any_function();
        node = context_step(node, stack[i]);
        plain = plain_step(plain, stack[i]);
        function_is_on_stack[stack[i]] = True;
        assert_int_equal(node->function, stack[i]);
        assert_int_equal(tree_get(node->tree)->region, region);
        for (UInt column = 0; column < events.column_count; column++) {
            const ULong amount = random_below(1U << random_below(20));
            node->cost[events.columns[column]] += amount;
            plain_charge(plain, events.columns[column], amount);
        }
    }
    for (UInt i = 0; i < depth; i++)
        function_is_on_stack[stack[i]] = False;
}

static void grow_to(UInt nodes)
{
    while (contexts_end() <= nodes)
        descend();
}

static void steps_match_a_plain_tree(void)
{
    start();
    grow_to(30000); /* the table of steps doubles four times */
    assert_contexts_match_plain_trees();
}

static Context *enter(Context *from, UInt function)
{
    Context *node = context_step(from, function);
    function_is_on_stack[function] = True;
    return node;
}

static void recursion_is_collapsed_without_losing_a_function(void)
{
    start();
    Context *a = enter(context_root(1, 0), 1), *b = enter(a, 2), *a_again = enter(b, 1);
    assert_int_equal(a_again->parent, b->id);
    for (int repeat = 0; repeat < 3; repeat++) { /* new, then in the table, then recent */
        assert_ptr_equal(enter(a_again, 1), a_again);
        assert_ptr_equal(enter(a_again, 2), b);
        assert_ptr_equal(enter(b, 1), a_again);
    }
    assert_int_equal(contexts_end(), 5);
}

static void each_calling_line_has_a_node(void)
{
    static const Function caller;
    start();
    Context *from = enter(context_root(1, 0), 1);
    const CallKey first = call_key(&caller, 10, 2), second = call_key(&caller, 11, 2);
    assert_int_equal(call_key(&caller, 10, 2), first);
    assert_ptr_not_equal(context_step(from, first), context_step(from, second));
    assert_int_equal(context_step(from, second)->function, 2);
    assert_int_equal(call_site_of(context_step(from, second)->key).source, 11);
}

static void late_threads_share_a_tree_for_each_region(void)
{
    start();
    for (UInt thread = 1; thread <= MAX_TREES / 2; thread++) {
        for (UInt region = 0; region < 2; region++) {
            const Context *root = context_root(thread, region);
            const Tree *tree = tree_get(root->tree);
            assert_true(tree->thread == thread && tree->region == region && tree->root == root->id);
        }
    }
    for (UInt region = 0; region < 2; region++) {
        const Context *shared = context_root(MAX_TREES, region);
        assert_true(tree_get(shared->tree)->thread == 0 &&
                    tree_get(shared->tree)->region == region);
        assert_ptr_equal(context_root(MAX_TREES + 1, region), shared);
        assert_int_equal(context_root(1, region)->tree, region);
    }
    assert_int_equal(trees_end(), MAX_TREES + 2);
}

static void a_full_tree_counts_callees_with_their_caller(void)
{
    start();
    Context *root = context_root(1, 0);
    for (UInt function = 1; contexts_end() < MAX_NODES; function++) {
        assert_true(!contexts_are_crowded || function > MAX_NODES / 2);
        context_step(root, function)->cost[EVENT_IR] = function;
    }
    assert_true(contexts_are_crowded);
    assert_ptr_equal(context_step(root, MAX_NODES), root);
    assert_ptr_equal(context_root(2, 0), root);
    assert_int_equal(context_step(root, MAX_NODES - 2)->id, MAX_NODES - 1);

    contexts_make_room();
    assert_false(contexts_are_crowded);
    assert_true(contexts_end() <= MAX_NODES / 2);
    assert_int_equal(context_step(root, MAX_NODES)->function, MAX_NODES);
}

static void add_costs(ULong *sum, const ULong *cost)
{
    for (UInt event = 0; event < events.end; event++)
        sum[event] += cost[event];
}

static Snapshot *take_snapshot(void)
{
    Snapshot *nodes = memory_new(contexts_end() * sizeof *nodes);
    for (ContextId id = contexts_end() - 1; id > 0; id--) {
        const Context *node = context_get(id);
        assert_true(node->id == id && node->parent < id);
        nodes[id].function = node->function;
        nodes[id].tree = node->tree;
        nodes[id].parent = node->parent;
        add_costs(nodes[id].cost, node->cost);
        add_costs(nodes[id].subtree, node->cost);
        add_costs(nodes[node->parent].subtree, nodes[id].subtree);
    }
    return nodes;
}

static Bool is_folded(const Snapshot *node)
{
    return node->function == 0 && node->parent != 0;
}

static void assert_moved_rightly(const Snapshot *old, const Snapshot *after)
{
    const Snapshot *now = &after[old->new_id];
    const ContextId parent = before[old->parent].new_id;
    assert_int_equal(now->tree, old->tree);
    if (is_folded(now)) {
        assert_int_equal(is_folded(&after[parent]) ? old->new_id : now->parent, parent);
        assert_int_equal(context_step(context_get(now->parent), 0)->id, old->new_id);
        return;
    }
    assert_int_equal(now->function, old->function);
    assert_int_equal(now->parent, parent);
    assert_false(is_folded(&after[parent]));
    assert_memory_equal(now->subtree, old->subtree, sizeof now->subtree);
    const Context *found = parent == 0 ? context_root(1, tree_get(old->tree)->region)
                                       : context_step(context_get(parent), old->function);
    assert_int_equal(found->id, old->new_id);
}

static void assert_heaviest_are_kept(const Snapshot *after)
{
    ULong lightest_kept = ~0ULL, heaviest_folded = 0;
    for (const Snapshot *old = before + 1; old < before + old_end; old++) {
        const ULong weight =
            old->subtree[EVENT_IR] + old->subtree[EVENT_ALLOC_BYTES] / sizeof(Addr);
        if (old->function == 0)
            continue;
        if (is_folded(&after[old->new_id]))
            heaviest_folded = VG_MAX(heaviest_folded, weight);
        else
            lightest_kept = VG_MIN(lightest_kept, weight);
    }
    /* The tool rounds each node's bytes down by itself. */
    assert_true(heaviest_folded < lightest_kept + (options.heap ? old_end : 0));
}

static void prune_and_check(UInt limit)
{
    const UInt generation = contexts_generation();
    before = take_snapshot();
    old_end = contexts_end();
    contexts_prune(limit);
    const ContextId end = contexts_end();
    Snapshot *after = take_snapshot();
    assert_int_not_equal(contexts_generation(), generation);
    assert_true(end - 1 - trees_end() <= limit && end > limit / 3);

    ULong(*arrived)[EVENT_LIMIT] = memory_new(end * sizeof *arrived);
    for (const Snapshot *old = before + 1; old < before + old_end; old++) {
        assert_true(old->new_id > 0 && old->new_id < end);
        assert_moved_rightly(old, after);
        add_costs(arrived[old->new_id], old->cost);
    }
    for (ContextId id = 1; id < end; id++)
        assert_memory_equal(after[id].cost, arrived[id], sizeof *arrived);
    assert_heaviest_are_kept(after);
    assert_int_equal(contexts_end(), end); /* every step was still known */
    VG_(free)(arrived);
    VG_(free)(after);
    VG_(free)(before);
}

static void pruning_loses_no_cost(void)
{
    start();
    for (int round = 0; round < 4; round++) { /* later rounds meet folded nodes */
        grow_to(4000);
        context_root(1, REGIONS + round); /* a root that moves */
        prune_and_check(200 + random_below(3000));
    }
    const UInt generation = contexts_generation();
    contexts_prune(contexts_end());
    assert_int_equal(contexts_generation(), generation);
}

static UWord *digest;

static void digest_pruned_tree(void)
{
    start();
    grow_to(4000);
    contexts_prune(1000);
    *digest = hash_bytes(0, take_snapshot(), contexts_end() * sizeof(Snapshot));
}

static void the_same_input_gives_the_same_tree(void **state)
{
    (void)state;
    digest = shared_with_trials(sizeof *digest);
    run_trials(digest_pruned_tree, 1);
    const UWord first = *digest;
    memory_pages(1 << 20); /* the next tree lies at other addresses */
    run_trials(digest_pruned_tree, 1);
    assert_int_equal(*digest, first);
    run_trials(digest_pruned_tree, 2);
    assert_int_not_equal(*digest, first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TRIALS(steps_match_a_plain_tree, 3),
                                       TRIALS(recursion_is_collapsed_without_losing_a_function, 1),
                                       TRIALS(each_calling_line_has_a_node, 1),
                                       TRIALS(late_threads_share_a_tree_for_each_region, 1),
                                       TRIALS(a_full_tree_counts_callees_with_their_caller, 1),
                                       TRIALS(pruning_loses_no_cost, 8),
                                       cmocka_unit_test(the_same_input_gives_the_same_tree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
