/* Builds a new table of contexts: first the recorded ones, then the frames for their self costs.
 *
 * Splitting every context among every copy of its function could take their product in time and
 * memory. So contexts are split in order of their cost for each copy, until MAX_SPLIT_WORK is
 * spent. The others keep the share of the function's own code, and give the rest to
 * SMALL_CALLEES_NAME. */
#include "analysis/filter/inline_contexts.h"

#include "analysis/filter/inline_shares.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Shares visited and frames added, beyond those of each group's first context. */
    MAX_SPLIT_WORK = 500000
};

/* The frame that a copy was last given. Copies next to each other share most of their chain. */
typedef struct {
    uint32_t under, number;
} KnownFrame;

typedef struct {
    uint32_t context, group; /* the context's number is the new one */
    uint32_t old_row;
    double priority;
} Split;

typedef ARRAY(Split) Splits;

typedef struct {
    Profile *profile;
    Table old;         /* the recorded contexts */
    uint32_t *numbers; /* by the number of a recorded context: its new one */
    KnownFrame *known; /* by the number of a copy */
    ARRAY(uint32_t) chain;
    InlineShares shares;
    bool ok;
} Expansion;

static const Context *context_at(const Expansion *expansion, uint32_t number)
{
    return table_key(&expansion->profile->contexts, number - 1);
}

static uint32_t add_callee(Expansion *expansion, uint32_t parent, FunctionId function, Place from)
{
    const Context context = {parent, function, context_at(expansion, parent)->scope, from};
    return table_add(&expansion->profile->contexts, &context) + 1;
}

/* Finds or adds the frames from the context `under` down to a copy in its function. */
static uint32_t add_frames(Expansion *expansion, uint32_t under, uint32_t innermost)
{
    Profile *profile = expansion->profile;
    uint32_t outer = innermost;
    expansion->chain.count = 0;
    while (outer != 0 && expansion->known[outer].under != under) {
        ARRAY_PUSH(expansion->chain, outer);
        outer = ((const InlinedCopy *)table_key(&profile->copies, outer - 1))->parent;
    }
    uint32_t number = outer != 0 ? expansion->known[outer].number : under;
    for (size_t i = expansion->chain.count; i-- > 0;) {
        const uint32_t row = expansion->chain.items[i] - 1;
        const InlinedCopy *copy = table_key(&profile->copies, row);
        const FunctionId function =
            profile_add_inlined(profile, context_at(expansion, under)->function, row);
        number = add_callee(expansion, number, function,
                            (Place){.file = copy->call_file, .line = copy->call_line});
        expansion->known[row + 1] = (KnownFrame){under, number};
    }
    return number;
}

static void charge(Expansion *expansion, uint32_t number, const Cost *costs)
{
    Table *contexts = &expansion->profile->contexts;
    expansion->ok &= costs_add(table_values(contexts, number - 1), costs, contexts->width);
}

/* Gives each its place, and its cost unless that has to be split. */
static Splits add_recorded_contexts(Expansion *expansion)
{
    Splits splits = {0};
    for (uint32_t row = 0; row < expansion->old.count; row++) {
        Context context = *(const Context *)table_key(&expansion->old, row);
        if (context.parent != 0)
            context.parent =
                add_frames(expansion, expansion->numbers[context.parent], context.from.inlined);
        context.from.inlined = 0;
        const uint32_t number = table_add(&expansion->profile->contexts, &context) + 1;
        const uint32_t group = inline_shares_find(&expansion->shares, expansion->profile, &context);
        expansion->numbers[row + 1] = number;
        if (group == TABLE_NO_ROW)
            charge(expansion, number, table_values(&expansion->old, row));
        else
            ARRAY_PUSH(splits, ((Split){.context = number, .group = group, .old_row = row}));
    }
    return splits;
}

/* By context number: an id that is the same for contexts that differ only in their calling lines,
 * which every view of the tree shows as one. The caller frees them. */
static uint32_t *number_paths(const Table *contexts)
{
    uint32_t *ids = memory_zeroed(contexts->count + 1, sizeof *ids);
    Table paths = table_make(sizeof(Context), 0);
    for (uint32_t row = 0; row < contexts->count; row++) {
        Context path = *(const Context *)table_key(contexts, row);
        path.parent = ids[path.parent];
        path.from = (Place){0};
        ids[row + 1] = table_add(&paths, &path) + 1;
    }
    table_free(&paths);
    return ids;
}

/* The first event's cost in the contexts whose split is an estimate: those of a group with several
 * shares, unless one path has all of its cost. */
static double estimated_cost(const Expansion *expansion, const Splits *splits)
{
    const InlineShares *shares = &expansion->shares;
    uint32_t *paths = number_paths(&expansion->profile->contexts);
    struct {
        uint32_t path;
        bool has_other_paths;
        double cost;
    } *groups = memory_zeroed(shares->group_count, sizeof *groups);
    for (size_t i = 0; i < splits->count; i++) {
        const Split *split = &splits->items[i];
        const uint32_t group = split->group, path = paths[split->context];
        const Cost cost = *table_values(&expansion->old, split->old_row);
        if (cost == 0)
            continue;
        groups[group].has_other_paths |= groups[group].path != 0 && groups[group].path != path;
        groups[group].path = path;
        groups[group].cost += (double)cost;
    }
    double estimated = 0;
    for (uint32_t i = 0; i < shares->group_count; i++)
        if ((groups[i].has_other_paths ||
             groups[i].cost < (double)*inline_shares_left(shares, i)) &&
            inline_shares_are_several(shares, i))
            estimated += groups[i].cost;
    free(groups);
    free(paths);
    return estimated;
}

static void note_estimate(Profile *profile, double estimated, double total)
{
    if (estimated <= 0)
        return;
    const double percent = 100 * estimated / total, least = 0.1;
    char *text = memory_printf("%s%.1f%% of all %s is split among inlined frames by estimate, in "
                               "functions that run on several paths.",
                               percent < least ? "under " : "", percent < least ? least : percent,
                               profile_event_name(profile, 0));
    profile_add_note(profile, NOTE_TREE, text);
    free(text);
}

static int compare_splits(const void *a, const void *b)
{
    const Split *left = a, *right = b;
    const int order = COMPARE(right->priority, left->priority);
    return order != 0 ? order : COMPARE(left->old_row, right->old_row);
}

/* Every event has the same say, so that a context that only allocates is not taken for small. */
static void sort_splits(const Expansion *expansion, Splits *splits, const double *totals)
{
    for (size_t i = 0; i < splits->count; i++) {
        Split *split = &splits->items[i];
        const Cost *costs = table_values(&expansion->old, split->old_row);
        for (size_t event = 0; event < expansion->old.width; event++)
            if (costs[event] > 0)
                split->priority += (double)costs[event] / totals[event];
        split->priority /= expansion->shares.groups[split->group].count;
    }
    if (splits->count > 0)
        qsort(splits->items, splits->count, sizeof *splits->items, compare_splits);
}

/* Takes from the group's first `count` shares. What the others would give is small callees. */
static void split_context(Expansion *expansion, const Split *split, uint32_t count)
{
    Profile *profile = expansion->profile;
    Cost costs[MAX_EVENTS];
    ShareWalk walk;
    memcpy(costs, table_values(&expansion->old, split->old_row),
           profile->event_count * sizeof *costs);
    inline_shares_start(&expansion->shares, split->group, costs, &walk);
    charge(expansion, split->context, costs); /* nothing, unless the tree contradicts the rows */
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t copy = inline_shares_take(&expansion->shares, &walk, costs);
        if (costs_any(costs, profile->event_count))
            charge(expansion, add_frames(expansion, split->context, copy), costs);
    }
    if (!costs_any(walk.wanted, profile->event_count))
        return;
    const FunctionId small = profile_add_function(
        profile, (Function){.name = profile_add_text(profile, SMALL_CALLEES_NAME)});
    charge(expansion, add_callee(expansion, split->context, small, (Place){0}), walk.wanted);
}

static void split_contexts(Expansion *expansion, const Splits *splits)
{
    const Table *contexts = &expansion->profile->contexts;
    bool *started = memory_zeroed(expansion->shares.group_count, sizeof *started);
    size_t work = 0;
    for (size_t i = 0; i < splits->count; i++) {
        const Split *split = &splits->items[i];
        const uint32_t count = expansion->shares.groups[split->group].count;
        const uint32_t before = contexts->count;
        const bool is_first = !started[split->group];
        started[split->group] = true;
        split_context(expansion, split, is_first || work < MAX_SPLIT_WORK ? count : 1);
        if (!is_first)
            work += count + (contexts->count - before);
    }
    free(started);
}

static void add_self_costs(Expansion *expansion, Splits *splits)
{
    double totals[MAX_EVENTS] = {0};
    for (uint32_t row = 0; row < expansion->old.count; row++)
        for (size_t event = 0; event < expansion->old.width; event++)
            totals[event] += (double)cost_size(table_values(&expansion->old, row)[event]);
    note_estimate(expansion->profile, estimated_cost(expansion, splits), totals[0]);
    sort_splits(expansion, splits, totals);
    split_contexts(expansion, splits);
}

static void move_heap_sites(Expansion *expansion)
{
    HeapRecords *heap = &expansion->profile->heap;
    HeapSite *sites = memory_zeroed(heap->sites.count, sizeof *sites);
    for (uint32_t row = 0; row < heap->sites.count; row++) {
        HeapSite *site = &sites[row];
        *site = *(const HeapSite *)table_key(&heap->sites, row);
        site->context = expansion->numbers[site->context];
        if (site->context == 0 ||
            context_at(expansion, site->context)->function.index != site->function.index)
            continue;
        site->context = add_frames(expansion, site->context, site->inlined);
        site->function = context_at(expansion, site->context)->function;
        site->inlined = 0;
    }
    expansion->ok &= heap_records_move_sites(heap, sites);
    free(sites);
}

bool inline_contexts_expand(Profile *profile)
{
    Expansion expansion = {
        .profile = profile,
        .old = profile->contexts,
        .numbers = memory_zeroed(profile->contexts.count + 1, sizeof(uint32_t)),
        .known = memory_zeroed(profile->copies.count + 1, sizeof(KnownFrame)),
    };
    profile->contexts = table_make(sizeof(Context), expansion.old.width);
    expansion.ok = inline_shares_build(&expansion.shares, profile);
    if (expansion.ok) {
        Splits splits = add_recorded_contexts(&expansion);
        add_self_costs(&expansion, &splits);
        move_heap_sites(&expansion);
        free(splits.items);
    }
    inline_shares_free(&expansion.shares);
    free(expansion.numbers);
    free(expansion.known);
    free(expansion.chain.items);
    return expansion.ok;
}
