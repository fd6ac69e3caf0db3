/* A row moves to its innermost inlined function, and its cost is added to a call for each frame
 * around it. As in the file, a call to a function that is already among those frames has no cost.
 * A row takes time in proportion to its depth of inlining. */
#include "analysis/filter/inlines.h"

#include "analysis/filter/inline_contexts.h"
#include "analysis/filter/inline_files.h"

#include <stdlib.h>

typedef struct {
    Profile *profile;
    Table costs, calls;    /* the new ones */
    ARRAY(uint32_t) chain; /* the rows of the current site's copies, innermost first */
    Table visits;          /* FunctionId -> the latest site that has it as a frame */
    int64_t site_count;
} Expansion;

/* False if the function already is a frame of the current site. */
static bool enter(Expansion *expansion, FunctionId function)
{
    int64_t *visit = table_add_values(&expansion->visits, &function);
    const bool first = *visit != expansion->site_count;
    *visit = expansion->site_count;
    return first;
}

static void find_chain(Expansion *expansion, uint32_t innermost)
{
    expansion->chain.count = 0;
    for (uint32_t number = innermost; number != 0;) {
        const uint32_t row = number - 1;
        ARRAY_PUSH(expansion->chain, row);
        number = ((const InlinedCopy *)table_key(&expansion->profile->copies, row))->parent;
    }
}

/* Moves the site into its innermost frame, and charges the calls on the way. */
static bool descend(Expansion *expansion, Site *site, const Cost *costs)
{
    Profile *profile = expansion->profile;
    Scope scope = *profile_scope(profile, site->scope);
    find_chain(expansion, scope.inlined);
    scope.inlined = 0;
    site->scope = profile_add_scope(profile, scope);
    expansion->site_count++;
    enter(expansion, site->function);

    bool ok = true;
    for (size_t i = expansion->chain.count; i-- > 0;) {
        const uint32_t row = expansion->chain.items[i];
        const InlinedCopy *copy = table_key(&profile->copies, row);
        Call call = {.site = *site,
                     .callee_address = site->address, /* inlined code is entered where it stands */
                     .callee = profile_add_inlined(profile, site->function, row)};
        if (profile->detail & DETAIL_LINES) {
            call.site.file = copy->call_file;
            call.site.line = copy->call_line;
        }
        Cost *values = table_add_values(&expansion->calls, &call);
        if (enter(expansion, call.callee))
            ok &= costs_add(values + CALL_COSTS, costs, profile->event_count);
        site->function = call.callee;
    }
    return ok;
}

static bool move_cost(Expansion *expansion, uint32_t row)
{
    const Table *old = &expansion->profile->costs;
    Site site = *(const Site *)table_key(old, row);
    const Cost *costs = table_values(old, row);
    return descend(expansion, &site, costs) && costs_add_row(&expansion->costs, &site, costs);
}

static bool move_call(Expansion *expansion, uint32_t row)
{
    const Table *old = &expansion->profile->calls;
    Call call = *(const Call *)table_key(old, row);
    const Cost *values = table_values(old, row);
    if (!descend(expansion, &call.site, values + CALL_COSTS))
        return false;
    const size_t kept = enter(expansion, call.callee) ? old->width : CALL_COSTS;
    return costs_add(table_add_values(&expansion->calls, &call), values, kept);
}

/* Own lines are more exact from the tables as they were read. */
static void retire(const Profile *profile, Table *table, Table *replaced)
{
    if ((profile->detail & DETAIL_OWN_LINES) && replaced->count == 0)
        *replaced = *table;
    else
        table_free(table);
}

bool inlines_expand(Profile *profile)
{
    if (profile->copies.count == 0)
        return true;
    inline_files_settle(profile);
    if (profile->contexts.count > 0 && !profile->lacks_contexts && !profile->lacks_places) {
        Table recorded = profile->contexts;
        const bool fits = inline_contexts_expand(profile);
        retire(profile, &recorded, &profile->replaced.contexts);
        if (!fits)
            return false;
    }
    Expansion expansion = {
        .profile = profile,
        .costs = table_make(sizeof(Site), profile->costs.width),
        .calls = table_make(sizeof(Call), profile->calls.width),
        .visits = table_make(sizeof(FunctionId), 1),
    };
    bool ok = true;
    for (uint32_t row = 0; row < profile->costs.count; row++)
        ok &= move_cost(&expansion, row);
    for (uint32_t row = 0; row < profile->calls.count; row++)
        ok &= move_call(&expansion, row);
    retire(profile, &profile->costs, &profile->replaced.costs);
    retire(profile, &profile->calls, &profile->replaced.calls);
    profile->costs = expansion.costs;
    profile->calls = expansion.calls;
    table_free(&expansion.visits);
    free(expansion.chain.items);
    return ok;
}
