/* Takes the place of the rows where a summary's totals come from the tree: after --focus or
 * --ignore, and for threads without rows of their own.
 *
 * A context says which line called it, so calls are exact. Its self cost has no lines, so what is
 * kept of a function is divided among its rows in proportion. That is exact if it is all of them.
 */
#include "analysis/own/charging.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* The parts of a function's self cost, each with a value for every event. */
enum {
    KEPT,         /* in the contexts that count */
    IN_TREE,      /* in all contexts of the same scopes as its rows */
    IN_ROWS,      /* in its rows */
    IN_ROWS_DONE, /* in those that have had their share */
    SELF_PARTS
};

typedef struct {
    Charging *charging;
    size_t events;
    Table selves; /* the FunctionId of one that reaches own code -> SELF_PARTS */
} Paths;

/* The lines of threads without rows are among those of others, so then all rows are weights. */
static bool has_weight(const Paths *paths, FunctionId function, ScopeId scope)
{
    const Charging *charging = paths->charging;
    return charging->reaches_own[function.index] &&
           (charging->summary->from_contexts || charging->scopes[scope.index]);
}

static void add_self_cost(Paths *paths, uint32_t number)
{
    Charging *charging = paths->charging;
    const Context *context = profile_context(charging->profile, number);
    if (!has_weight(paths, context->function, context->scope))
        return;
    const Cost *self = table_values(&charging->profile->contexts, number - 1);
    Cost *parts = table_add_values(&paths->selves, &context->function);
    charging->ok &= costs_add(parts + IN_TREE * paths->events, self, paths->events);
    if (charging_keeps(charging, number))
        charging->ok &= costs_add(parts + KEPT * paths->events, self, paths->events);
}

/* Charges a call that leaves own code for good, with all that is kept under it. */
static void charge_call(const Paths *paths, uint32_t number)
{
    Charging *charging = paths->charging;
    const Profile *profile = charging->profile;
    const Context *context = profile_context(profile, number);
    const Cost *inclusive = charging_inclusive(charging, number);
    if (context->parent == 0 || charging->reaches_own[context->function.index] ||
        !costs_any(inclusive, paths->events))
        return;
    const FunctionId caller = profile_context(profile, context->parent)->function;
    if (!charging->reaches_own[caller.index])
        return;
    if (!charging->contexts[number].has_gap) {
        charging_charge_call(charging, caller, context->from, context->function, inclusive);
        return;
    }
    charging->ok &= costs_add(charging->own->unplaced, inclusive, paths->events);
    charging->is_estimate[caller.index] = true;
    if (!ownership_owns_function(&charging->ownership, caller))
        charging_mark_context(charging, number);
}

/* With --inlines, a function's self cost is split among its inlined frames by estimate if it has
 * several contexts (inline_contexts.h). The split keeps each frame's sum, so an own function whose
 * contexts all count is still exact, unless it has pruned callees: any frame can have called those.
 */
static void mark_split_frames(Charging *charging)
{
    const Profile *profile = charging->profile;
    struct {
        uint32_t all, kept;
    } *counts = memory_zeroed(profile->functions.count, sizeof *counts);
    for (uint32_t number = 1; number <= profile->contexts.count; number++) {
        counts[profile_context(profile, number)->function.index].all++;
        counts[profile_context(profile, number)->function.index].kept +=
            charging_keeps(charging, number);
    }
    bool *is_split = memory_zeroed(profile->contexts.count + 1, sizeof *is_split);
    for (uint32_t number = 1; number <= profile->contexts.count; number++) {
        const Context *context = profile_context(profile, number);
        const uint32_t function = context->function.index;
        if (!profile_is_inlined(profile, context->function)) {
            const bool has_several =
                counts[function].all > 1 &&
                (counts[function].kept < counts[function].all ||
                 !ownership_owns_function(&charging->ownership, context->function));
            is_split[number] =
                charging->is_estimate[function] || (charging->reaches_own[function] && has_several);
        } else if (is_split[context->parent]) {
            is_split[number] = true;
            charging->is_estimate[function] |= charging_keeps(charging, number);
            charging_mark_context(charging, number);
        }
    }
    free(is_split);
    free(counts);
}

/* That split holds for a library's functions too, which shows where a focus starts inside one. */
static void mark_library_frames(Charging *charging)
{
    const Profile *profile = charging->profile;
    bool *is_cut = memory_zeroed(profile->contexts.count + 1, sizeof *is_cut);
    for (uint32_t number = 1; number <= profile->contexts.count; number++) {
        const Context *context = profile_context(profile, number);
        const bool is_kept = charging_keeps(charging, number);
        is_cut[number] = profile_is_inlined(profile, context->function)
                             ? is_cut[context->parent]
                             : !is_kept && !charging->reaches_own[context->function.index];
        if (is_cut[number] && is_kept)
            charging_mark_context(charging, number);
    }
    free(is_cut);
}

/* The SELF_PARTS of a row's function, or NULL if the row has no share in them. */
static Cost *parts_of(Paths *paths, uint32_t row)
{
    const Site *site = table_key(&paths->charging->profile->costs, row);
    return has_weight(paths, site->function, site->scope)
               ? table_add_values(&paths->selves, &site->function)
               : NULL;
}

/* Nothing can be divided in proportion to a negative cost, so that counts as none. */
static void add_weights(const Paths *paths, Cost *sums, uint32_t row)
{
    const Cost *costs = table_values(&paths->charging->profile->costs, row);
    for (size_t event = 0; event < paths->events; event++)
        paths->charging->ok &= costs_add(&sums[event], &(Cost){MAX(costs[event], 0)}, 1);
}

/* What is due to the rows so far. A row gets the difference, so nothing is lost to rounding. */
static Cost due(const Paths *paths, const Cost *parts, size_t event)
{
    const Cost whole = parts[IN_ROWS * paths->events + event];
    return whole == 0 ? 0
                      : (Cost)((WideCost)parts[KEPT * paths->events + event] *
                               parts[IN_ROWS_DONE * paths->events + event] / whole);
}

static bool equals_rows(const Paths *paths, const Cost *parts, size_t part)
{
    return memcmp(parts + part * paths->events, parts + IN_ROWS * paths->events,
                  paths->events * sizeof *parts) == 0;
}

static void charge_share(const Paths *paths, Cost *parts, uint32_t row)
{
    Charging *charging = paths->charging;
    const Site *site = table_key(&charging->profile->costs, row);
    const bool is_kept = costs_any(parts + KEPT * paths->events, paths->events);
    const bool may_be_unplaced =
        !equals_rows(paths, parts, IN_TREE) && costs_any(charging->own->unplaced, paths->events);
    bool *is_estimate = &charging->is_estimate[site->function.index];
    if (!is_kept && !may_be_unplaced && !*is_estimate)
        return;
    Cost share[MAX_EVENTS] = {0};
    for (size_t event = 0; event < paths->events; event++)
        share[event] = due(paths, parts, event);
    add_weights(paths, parts + IN_ROWS_DONE * paths->events, row);
    for (size_t event = 0; event < paths->events; event++)
        share[event] = due(paths, parts, event) - share[event];
    const uint32_t spending = charging_charge_self(charging, site, share);
    if (spending == TABLE_NO_ROW)
        return;
    /* The library code beside this line is then an estimate too. */
    *is_estimate |= !equals_rows(paths, parts, KEPT);
    if (*is_estimate)
        charging_mark_estimate(charging, spending);
}

/* With --inlines, a line that is all inlined library code has a call, and no row of self cost. */
static void mark_inlining_lines(Charging *charging)
{
    const Profile *profile = charging->profile;
    for (uint32_t row = 0; row < profile->calls.count; row++) {
        const Call *call = table_key(&profile->calls, row);
        OwnFrame frame;
        if (charging->is_estimate[call->site.function.index] &&
            profile_is_inlined(profile, call->callee) &&
            ownership_find_frame(&charging->ownership, call->site.function,
                                 site_place(profile, &call->site), &frame))
            charging_mark_estimate(charging,
                                   charging_find_spending(charging, &frame, UNKNOWN_NAME));
    }
}

void charging_charge_paths(Charging *charging)
{
    const Profile *profile = charging->profile;
    Paths paths = {charging, profile->event_count,
                   table_make(sizeof(FunctionId), SELF_PARTS * profile->event_count)};
    for (uint32_t number = 1; number <= profile->contexts.count; number++) {
        add_self_cost(&paths, number);
        charge_call(&paths, number);
    }
    if (profile->inlined.count > 0) {
        mark_split_frames(charging);
        mark_library_frames(charging);
    }
    for (uint32_t row = 0; row < profile->costs.count; row++) {
        Cost *parts = parts_of(&paths, row);
        if (parts != NULL)
            add_weights(&paths, parts + IN_ROWS * paths.events, row);
    }
    for (uint32_t row = 0; row < profile->costs.count && charging->ok; row++) {
        Cost *parts = parts_of(&paths, row);
        if (parts != NULL)
            charge_share(&paths, parts, row);
    }
    mark_inlining_lines(charging);
    table_free(&paths.selves);
}
