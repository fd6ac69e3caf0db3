/* Finds the own line above each context, and charges it with what the rows alone cannot place. */
#include "analysis/own/charging.h"
#include "cgprof_glob.h"

#include <stdlib.h>
#include <sys/param.h>

/* The contexts of one function under one row of `spending`. The values are UNOWNED_PARTS as the
 * tree has them, where UNOWNED_SELF is not used, and then the contexts' first inclusive cost. */
typedef struct {
    FunctionId function;
    uint32_t owner; /* a row of `spending` plus one, or 0 for no own line */
} Share;

typedef struct {
    Charging *charging;
    size_t events;
    uint32_t *owners; /* by context number, as in Share */
    Table shares;     /* Share -> see above */
} Walk;

static const Context *context_at(const Walk *walk, uint32_t number)
{
    return profile_context(walk->charging->profile, number);
}

static bool is_chosen(const Walk *walk, uint32_t number)
{
    return walk->charging->scopes[context_at(walk, number)->scope.index];
}

static bool has_unowned(const Walk *walk, FunctionId function)
{
    const Table *unowned = &walk->charging->unowned;
    const uint32_t row = table_find(unowned, &function);
    return row != TABLE_NO_ROW && costs_any(table_values(unowned, row), ALL_SELF * walk->events);
}

static Cost *share_of(Walk *walk, uint32_t number)
{
    return table_add_values(&walk->shares,
                            &(Share){context_at(walk, number)->function, walk->owners[number]});
}

static void visit(Walk *walk, uint32_t number)
{
    Charging *charging = walk->charging;
    const Context *context = context_at(walk, number);
    const OwnContext *own = &charging->contexts[number];
    const size_t events = walk->events;
    const Cost *inclusive = charging_inclusive(charging, number);
    if (own->called_by_own) {
        const StringId name = profile_function(charging->profile, context->function)->name;
        walk->owners[number] = charging_find_spending(charging, &own->frame, name) + 1;
    } else if (context->parent != 0) {
        walk->owners[number] = walk->owners[context->parent];
        if (!charging->reaches_own[context->function.index] && !own->has_gap &&
            costs_any(inclusive, events) &&
            has_unowned(walk, context_at(walk, context->parent)->function))
            charging->ok &= costs_add(share_of(walk, context->parent) + UNOWNED_CALLS * events,
                                      inclusive, events);
    }
    if (own->may_be_another || own->may_lack)
        charging_mark_context(charging, number);
    if (!has_unowned(walk, context->function) || !costs_any(inclusive, events))
        return;
    Cost *share = share_of(walk, number);
    charging->ok &= costs_add(share + UNOWNED_PARTS * events, inclusive, 1);
    if (charging_keeps(charging, number))
        charging->ok &= costs_add(share + ALL_SELF * events,
                                  table_values(&charging->profile->contexts, number - 1), events);
}

/* Divides one event's amount in proportion to a column of the shares, so that nothing is lost to
 * rounding. Gives the sum of the column; if that is 0, nothing was divided. */
static WideCost divide(Walk *walk, const uint32_t *rows, size_t count, size_t column, size_t event,
                       Cost amount)
{
    WideCost whole = 0, so_far = 0, given = 0;
    for (size_t i = 0; i < count; i++)
        whole += MAX(table_values(&walk->shares, rows[i])[column], 0);
    if (whole > INT64_MAX)
        walk->charging->ok = false;
    for (size_t i = 0; i < count && whole > 0 && walk->charging->ok; i++) {
        so_far += MAX(table_values(&walk->shares, rows[i])[column], 0);
        const Cost part = (Cost)(amount * so_far / whole - given);
        const uint32_t owner = ((const Share *)table_key(&walk->shares, rows[i]))->owner;
        given += part;
        if (owner != 0)
            walk->charging->ok &= costs_add(
                table_values(&walk->charging->own->spending, owner - 1) + event, &part, 1);
    }
    return whole;
}

static uint32_t owner_of(const Walk *walk, uint32_t row)
{
    return ((const Share *)table_key(&walk->shares, row))->owner;
}

/* The row of `lines` plus one, or 0. */
static uint32_t line_of(const Walk *walk, uint32_t row)
{
    const uint32_t owner = owner_of(walk, row);
    const Table *spending = &walk->charging->own->spending;
    return owner == 0 ? 0 : ((const Spending *)table_key(spending, owner - 1))->line + 1;
}

/* `rows` are the shares of one function. */
static void share_out(Walk *walk, FunctionId function, const uint32_t *rows, size_t count)
{
    const Table *unowned = &walk->charging->unowned;
    const Cost *costs = table_values(unowned, table_find(unowned, &function));
    const size_t events = walk->events;
    bool is_pruned = false, is_scaled = false, has_one_line = true;
    for (size_t event = 0; event < events; event++) {
        for (UnownedPart part = UNOWNED_SELF; part <= UNOWNED_CALLS; part++) {
            const size_t column = (part == UNOWNED_SELF ? ALL_SELF : part) * events + event;
            const Cost amount = costs[part * events + event];
            const WideCost in_tree = divide(walk, rows, count, column, event, amount);
            if (in_tree == 0 &&
                divide(walk, rows, count, UNOWNED_PARTS * events, event, amount) == 0)
                walk->charging->ok &= costs_add(&walk->charging->own->unplaced[event], &amount, 1);
            is_scaled |= amount != 0 && in_tree != amount;
            is_pruned |= part == UNOWNED_SELF && in_tree != costs[column];
        }
    }
    for (size_t i = 1; i < count; i++)
        has_one_line &= line_of(walk, rows[i]) == line_of(walk, rows[0]);
    const bool is_estimate =
        is_pruned || walk->charging->is_estimate[function.index] || (is_scaled && !has_one_line);
    for (size_t i = 0; i < count && is_estimate; i++)
        if (owner_of(walk, rows[i]) != 0)
            charging_mark_estimate(walk->charging, owner_of(walk, rows[i]) - 1);
}

static int compare_shares(const void *a, const void *b, void *context)
{
    const Share *left = table_key(context, *(const uint32_t *)a);
    const Share *right = table_key(context, *(const uint32_t *)b);
    return COMPARE(left->function.index, right->function.index);
}

static FunctionId function_of(const Walk *walk, uint32_t row)
{
    return ((const Share *)table_key(&walk->shares, row))->function;
}

static void share_out_all(Walk *walk)
{
    const Table *unowned = &walk->charging->unowned;
    /* A function that is not in the tree gets an empty share, and so is unplaced. */
    bool *has_share = memory_zeroed(walk->charging->profile->functions.count, sizeof *has_share);
    for (uint32_t row = 0; row < walk->shares.count; row++)
        has_share[function_of(walk, row).index] = true;
    for (uint32_t row = 0; row < unowned->count; row++) {
        const FunctionId function = *(const FunctionId *)table_key(unowned, row);
        if (!has_share[function.index] && !profile_is_stand_in(walk->charging->profile, function))
            table_add(&walk->shares, &(Share){function, 0});
    }
    free(has_share);
    uint32_t *rows = table_sorted_rows(&walk->shares, compare_shares, &walk->shares);
    for (uint32_t first = 0, end = 0; first < walk->shares.count; first = end) {
        const FunctionId function = function_of(walk, rows[first]);
        while (end < walk->shares.count && function_of(walk, rows[end]).index == function.index)
            end++;
        share_out(walk, function, rows + first, end - first);
    }
    free(rows);
}

static bool names_allocator(const char *name)
{
    static const char *const globs[] = {"malloc",         "calloc",          "realloc",
                                        "free",           "memalign",        "aligned_alloc",
                                        "posix_memalign", "operator new*",   "operator delete*",
                                        "*__rust_alloc*", "*__rust_realloc", "*__rust_dealloc",
                                        "*__rdl_*alloc*"};
    for (size_t i = 0; i < COUNT_OF(globs); i++)
        if (cgprof_glob_matches(globs[i], name))
            return true;
    return false;
}

bool *charging_find_allocators(const Charging *charging)
{
    const Profile *profile = charging->profile;
    bool *allocators = memory_zeroed(profile->functions.count, sizeof *allocators);
    for (uint32_t i = 0; i < profile->functions.count; i++)
        allocators[i] = !charging->reaches_own[i] &&
                        names_allocator(profile_function_name(profile, (FunctionId){i}));
    return allocators;
}

uint32_t charging_find_allocation(const Charging *charging, uint32_t row)
{
    OwnLines *own = charging->own;
    const Spending key = {((const Spending *)table_key(&own->spending, row))->line,
                          interner_add_text(&own->names, ALLOCATION_NAME).index};
    return table_add(&own->spending, &key);
}

/* Moves cost between the rows of one line, so no line's cost changes. */
static void move_to_allocation(Walk *walk, uint32_t number)
{
    OwnLines *own = walk->charging->own;
    const uint32_t from = walk->owners[number] - 1;
    const uint32_t allocation = charging_find_allocation(walk->charging, from);
    Cost *to = table_values(&own->spending, allocation);
    for (size_t event = 0; event < walk->events; event++) {
        Cost *held = table_values(&own->spending, from) + event;
        const Cost moved = MAX(MIN(*held, charging_inclusive(walk->charging, number)[event]), 0);
        *held -= moved;
        walk->charging->ok &= costs_add(to + event, &moved, 1);
    }
}

static void set_allocation_apart(Walk *walk)
{
    const Profile *profile = walk->charging->profile;
    bool *allocators = charging_find_allocators(walk->charging);
    bool *is_inside = memory_zeroed(profile->contexts.count + 1, sizeof *is_inside);
    for (uint32_t number = 1; number <= profile->contexts.count; number++) {
        const Context *context = context_at(walk, number);
        is_inside[number] = is_inside[context->parent] || allocators[context->function.index];
        if (is_inside[number] && !is_inside[context->parent] && walk->owners[number] != 0)
            move_to_allocation(walk, number);
    }
    free(is_inside);
    free(allocators);
}

void charging_follow_contexts(Charging *charging)
{
    const Profile *profile = charging->profile;
    const size_t numbers = profile->contexts.count + (size_t)1;
    Walk walk = {
        .charging = charging,
        .events = profile->event_count,
        .owners = memory_zeroed(numbers, sizeof(uint32_t)),
        .shares = table_make(sizeof(Share), UNOWNED_PARTS * profile->event_count + 1),
    };
    for (uint32_t number = 1; number < numbers; number++)
        if (is_chosen(&walk, number))
            visit(&walk, number);
    share_out_all(&walk);
    set_allocation_apart(&walk);
    free(walk.owners);
    table_free(&walk.shares);
}
