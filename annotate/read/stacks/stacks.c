/* As in cgprof's own files, only the first call to a function in a stack has a cost, so the calls
 * into a function add up to its inclusive cost whatever the recursion. */
#include "read/stacks/stacks.h"

#include "cgprof_format.h"

#include <stdlib.h>

enum {
    MAX_STACK_FRAMES = 1000000
};

typedef struct StackVisit {
    uint64_t stack; /* the number of the latest stack that had the function */
    size_t depth;   /* where it was last put on the path */
} StackVisit;

Stacks stacks_make(Profile *profile)
{
    const StringId name = profile_add_text(profile, CGPROF_ORIGIN_THREAD);
    profile->lacks_places = true;
    return (Stacks){.profile = profile,
                    .part = ++profile->part_count,
                    .origin = profile_add_function(profile, (Function){.name = name})};
}

void stacks_free(Stacks *stacks)
{
    free(stacks->frames.items);
    free(stacks->path.items);
    free(stacks->visits);
}

bool stacks_push(Stacks *stacks, Function function, Error *error)
{
    if (stacks->frames.count == MAX_STACK_FRAMES)
        return FAIL(error, "the stack has more than %d frames", MAX_STACK_FRAMES);
    const FunctionId id = profile_add_function(stacks->profile, function);
    if (id.index != stacks->origin.index)
        ARRAY_PUSH(stacks->frames, id);
    return true;
}

/* Samples do not tell how many calls there were, so the counts stay 0. */
static bool charge_calls(Stacks *stacks, ScopeId scope, size_t event, Cost cost)
{
    Profile *profile = stacks->profile;
    Site site = {.function = stacks->origin, .scope = scope};
    bool ok = true;
    stacks->stack_count++;
    for (size_t i = 0; i < stacks->frames.count; i++) {
        const FunctionId callee = stacks->frames.items[i];
        Cost *row = table_add_values(&profile->calls, &(Call){site, .callee = callee});
        if (stacks->visits[callee.index].stack != stacks->stack_count)
            ok &= costs_add(&row[CALL_COSTS + event], &cost, 1);
        stacks->visits[callee.index].stack = stacks->stack_count;
        site.function = callee;
    }
    return costs_add(table_add_values(&profile->costs, &site) + event, &cost, 1) && ok;
}

/* A call to a function that is on the path goes back to its context. */
static void enter_context(Stacks *stacks, ScopeId scope, FunctionId function)
{
    Table *contexts = &stacks->profile->contexts;
    size_t *depth = &stacks->visits[function.index].depth;
    if (*depth < stacks->path.count) {
        const Context *known = table_key(contexts, stacks->path.items[*depth] - 1);
        if (known->function.index == function.index) {
            stacks->path.count = *depth + 1;
            return;
        }
    }
    *depth = stacks->path.count;
    const Context context = {.parent = *depth > 0 ? stacks->path.items[*depth - 1] : 0,
                             .function = function,
                             .scope = scope};
    const uint32_t number = table_add(contexts, &context) + 1;
    ARRAY_PUSH(stacks->path, number);
}

static bool charge_context(Stacks *stacks, ScopeId scope, size_t event, Cost cost)
{
    stacks->path.count = 0;
    for (size_t i = 0; i < stacks->frames.count; i++)
        enter_context(stacks, scope, stacks->frames.items[i]);
    const uint32_t row = stacks->path.items[stacks->path.count - 1] - 1;
    return costs_add(table_values(&stacks->profile->contexts, row) + event, &cost, 1);
}

bool stacks_charge(Stacks *stacks, uint32_t thread, size_t event, Cost cost, Error *error)
{
    Profile *profile = stacks->profile;
    if (stacks->frames.count == 0 && !stacks_push(stacks, (Function){0}, error))
        return false;
    stacks->visits = memory_reserve_zeroed(stacks->visits, &stacks->visit_capacity,
                                           profile->functions.count, sizeof(StackVisit));
    const ScopeId scope =
        profile_add_scope(profile, (Scope){.part = stacks->part, .thread = thread});
    const bool ok =
        charge_calls(stacks, scope, event, cost) &&
        (!(profile->detail & DETAIL_CONTEXTS) || charge_context(stacks, scope, event, cost));
    stacks->frames.count = 0;
    return ok || FAIL(error, COST_OVERFLOW_TEXT);
}
