/* Finds the functions that lead to own code, and charges their rows. */
#include "analysis/own/charging.h"
#include "analysis/summary/call_graph.h"

#include <stdlib.h>
#include <string.h>

/* A Call starts with its Site, so this serves both tables. */
static void mark_owners(Charging *charging, const Table *rows)
{
    OwnFrame frame;
    for (uint32_t row = 0; row < rows->count; row++) {
        const Site *site = table_key(rows, row);
        bool *owns = &charging->has_own_lines[site->function.index];
        *owns = *owns || ownership_find_frame(&charging->ownership, site->function,
                                              site_place(charging->profile, site), &frame);
    }
}

/* Spreads reaches_own from callees to callers. False if no function has it. */
static bool mark_callers(Charging *charging)
{
    const Profile *profile = charging->profile;
    memcpy(charging->reaches_own, charging->has_own_lines, profile->functions.count * sizeof(bool));
    return call_graph_spread(charging->reaches_own, profile->functions.count, &profile->calls,
                             offsetof(Call, callee), offsetof(Call, site.function));
}

/* The costs of a function that never reaches own code are all in the calls to it. */
static bool counts(const Charging *charging, const Site *site)
{
    return charging->scopes[site->scope.index] && charging->reaches_own[site->function.index];
}

static void charge_rows(Charging *charging)
{
    const Profile *profile = charging->profile;
    for (uint32_t row = 0; row < profile->costs.count; row++) {
        const Site *site = table_key(&profile->costs, row);
        if (counts(charging, site))
            charging_charge_self(charging, site, table_values(&profile->costs, row));
    }
    for (uint32_t row = 0; row < profile->calls.count; row++) {
        const Call *call = table_key(&profile->calls, row);
        if (counts(charging, &call->site) && !charging->reaches_own[call->callee.index])
            charging_charge_call(charging, call->site.function, site_place(profile, &call->site),
                                 call->callee, table_values(&profile->calls, row) + CALL_COSTS);
    }
}

static bool add_up(OwnLines *own, const Summary *summary)
{
    const size_t events = own->lines.width;
    Cost sums[MAX_EVENTS] = {0};
    bool ok = true;
    for (uint32_t row = 0; row < own->spending.count; row++) {
        const Spending *key = table_key(&own->spending, row);
        const Cost *costs = table_values(&own->spending, row);
        ok &= costs_add(table_values(&own->lines, key->line), costs, events);
        ok &= costs_add(sums, costs, events);
    }
    for (size_t event = 0; event < events; event++)
        ok &= !__builtin_sub_overflow(summary->totals[event], sums[event], &own->remainder[event]);
    return ok;
}

static void sum_inclusive(Charging *charging)
{
    const Profile *profile = charging->profile;
    for (uint32_t number = profile->contexts.count; number > 0; number--) {
        Cost *costs = charging_inclusive(charging, number);
        if (charging_keeps(charging, number))
            charging->ok &= costs_add(costs, table_values(&profile->contexts, number - 1),
                                      profile->event_count);
        charging->ok &=
            costs_add(charging_inclusive(charging, profile_context(profile, number)->parent), costs,
                      profile->event_count);
    }
}

static void charge_costs(Charging *charging)
{
    if (charging->summary->from_contexts || filter_narrows(&charging->summary->filter))
        charging_charge_paths(charging);
    else
        charge_rows(charging);
    charging_follow_contexts(charging);
    charging->ok &= add_up(charging->own, charging->summary);
}

static void study_contexts(Charging *charging)
{
    const Profile *profile = charging->profile;
    charging->contexts = own_contexts_find(&charging->ownership);
    charging->inclusive =
        memory_zeroed(profile->contexts.count + (size_t)1, profile->event_count * sizeof(Cost));
    sum_inclusive(charging);
}

/* With `paths`, the costs are listed there instead. */
static bool charge_all(OwnLines *own, OwnPaths *paths, const Summary *summary, const bool *scopes)
{
    /* Inlined frames change no own line, but a pattern may have chosen paths by them. */
    const Profile profile = paths != NULL || filter_narrows(&summary->filter)
                                ? *summary->profile
                                : profile_as_read(summary->profile);
    Charging charging = {
        .own = own,
        .summary = summary,
        .profile = &profile,
        .scopes = scopes,
        .ownership = ownership_make(&profile, &summary->filter),
        .has_own_lines = memory_zeroed(profile.functions.count, sizeof(bool)),
        .reaches_own = memory_zeroed(profile.functions.count, sizeof(bool)),
        .is_estimate = memory_zeroed(profile.functions.count, sizeof(bool)),
        .names = memory_zeroed(profile.strings.strings.count, sizeof(uint32_t)),
        .unowned = table_make(sizeof(FunctionId), UNOWNED_PARTS * profile.event_count),
        .ok = true,
    };
    mark_owners(&charging, &profile.costs);
    mark_owners(&charging, &profile.calls);
    own->known = mark_callers(&charging);
    if (own->known) {
        study_contexts(&charging);
        if (paths != NULL)
            charging_list_paths(&charging, paths);
        else
            charge_costs(&charging);
    }
    free(charging.contexts);
    free(charging.inclusive);
    free(charging.has_own_lines);
    ownership_free(&charging.ownership);
    free(charging.reaches_own);
    free(charging.is_estimate);
    free(charging.names);
    table_free(&charging.unowned);
    return charging.ok;
}

static bool build(OwnLines *own, OwnPaths *paths, const Summary *summary, Error *error)
{
    const Profile *profile = summary->profile;
    *own = (OwnLines){.lines = table_make(sizeof(OwnLine), profile->event_count),
                      .spending = table_make(sizeof(Spending), profile->event_count)};
    interner_add_text(&own->names, "");
    if (profile->lacks_places || !(profile->detail & DETAIL_INLINES) ||
        (profile->lacks_contexts && (paths != NULL || filter_narrows(&summary->filter))))
        return true;
    Selection selection;
    const bool ok =
        filter_select(&summary->filter, profile, &selection, error) &&
        (charge_all(own, paths, summary, selection.scopes) || FAIL(error, COST_OVERFLOW_TEXT));
    selection_free(&selection);
    return ok;
}

bool own_lines_build(OwnLines *own, const Summary *summary, Error *error)
{
    return build(own, NULL, summary, error);
}

bool own_paths_build(OwnPaths *paths, const Summary *summary, Error *error)
{
    *paths = (OwnPaths){.weights = table_make(sizeof(OwnWeight), summary->profile->event_count)};
    return build(&paths->own, paths, summary, error);
}

void own_lines_free(OwnLines *own)
{
    table_free(&own->lines);
    table_free(&own->spending);
    interner_free(&own->names);
    free(own->facts.items);
}

bool *own_lines_files(const Summary *summary)
{
    const Profile as_read = profile_as_read(summary->profile), *profile = &as_read;
    if (profile->lacks_places)
        return NULL;
    Ownership ownership = ownership_make(profile, &summary->filter);
    bool *files = memory_zeroed(profile->strings.strings.count, sizeof *files), any = false;
    for (uint32_t row = 0; row < profile->costs.count; row++) {
        const Site *site = table_key(&profile->costs, row);
        OwnFrame frame;
        if (ownership_find_frame(&ownership, site->function, site_place(profile, site), &frame))
            any = files[frame.file.index] = true;
    }
    ownership_free(&ownership);
    if (any)
        return files;
    free(files);
    return NULL;
}
