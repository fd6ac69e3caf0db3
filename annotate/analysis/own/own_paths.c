/* Lists what by_paths.c and by_context.c would charge, without adding it up. */
#include "analysis/own/charging.h"

#include <stdlib.h>

static uint32_t spending_above(Charging *charging, uint32_t number, uint32_t of_parent)
{
    const Profile *profile = charging->profile;
    const OwnContext *context = &charging->contexts[number];
    if (!context->called_by_own)
        return of_parent;
    const Function *callee = profile_function(profile, profile_context(profile, number)->function);
    return charging_find_spending(charging, &context->frame, callee->name) + 1;
}

static void list_contexts(Charging *charging, OwnPaths *paths)
{
    const Profile *profile = charging->profile;
    uint32_t *counts = memory_zeroed(profile->functions.count, sizeof *counts);
    for (uint32_t number = 1; number <= profile->contexts.count; number++)
        counts[profile_context(profile, number)->function.index]++;
    bool *allocators = charging_find_allocators(charging);
    uint32_t *listed = memory_zeroed(profile->contexts.count + 1, sizeof *listed);
    for (uint32_t number = 1; number <= profile->contexts.count; number++) {
        const Context *context = profile_context(profile, number);
        const OwnContext *own = &charging->contexts[number];
        const uint32_t parent = listed[context->parent], function = context->function.index;
        const bool is_kept = charging_keeps(charging, number);
        if (!is_kept && !costs_any(charging_inclusive(charging, number), profile->event_count))
            continue;
        const OwnPath caller = parent != 0 ? paths->paths.items[parent - 1] : (OwnPath){0};
        uint32_t spending = spending_above(charging, number, caller.spending);
        if (spending != 0 && allocators[function])
            spending = charging_find_allocation(charging, spending - 1) + 1;
        const OwnPath path = {parent,
                              context->function,
                              spending,
                              charging->reaches_own[function] ? counts[function] : 0,
                              own->has_gap && caller.contexts != 0,
                              own->may_be_another || own->may_lack,
                              is_kept ? table_values(&profile->contexts, number - 1) : NULL};
        ARRAY_PUSH(paths->paths, path);
        listed[number] = (uint32_t)paths->paths.count;
    }
    free(listed);
    free(allocators);
    free(counts);
}

static void list_weights(Charging *charging, OwnPaths *paths)
{
    const Profile *profile = charging->profile;
    for (uint32_t row = 0; row < profile->costs.count; row++) {
        const Site *site = table_key(&profile->costs, row);
        if (!charging->has_own_lines[site->function.index] ||
            !(charging->summary->from_contexts || charging->scopes[site->scope.index]))
            continue;
        OwnWeight key = {site->function, 0};
        OwnFrame frame;
        if (ownership_find_frame(&charging->ownership, site->function, site_place(profile, site),
                                 &frame))
            key.spending = charging_find_spending(charging, &frame, UNKNOWN_NAME) + 1;
        charging->ok &= costs_add_row(&paths->weights, &key, table_values(&profile->costs, row));
    }
}

void charging_list_paths(Charging *charging, OwnPaths *paths)
{
    list_contexts(charging, paths);
    list_weights(charging, paths);
}

void own_paths_free(OwnPaths *paths)
{
    own_lines_free(&paths->own);
    free(paths->paths.items);
    table_free(&paths->weights);
}
