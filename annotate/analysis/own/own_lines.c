/* Charges the rows that have an own frame, and gathers what only the contexts can place. */
#include "analysis/names/spellings.h"
#include "analysis/own/charging.h"
#include "analysis/summary/call_graph.h"

#include <stdlib.h>

static Place place_of(const Profile *profile, const Site *site)
{
    return (Place){site->file, site->line, profile_scope(profile, site->scope)->inlined};
}

static bool find_frame(Charging *charging, const Site *site, OwnFrame *frame)
{
    return ownership_find_frame(&charging->ownership, site->function,
                                place_of(charging->profile, site), frame);
}

/* A Call starts with its Site, so this serves both tables. */
static void mark_owners(Charging *charging, const Table *rows)
{
    OwnFrame frame;
    for (uint32_t row = 0; row < rows->count; row++) {
        const Site *site = table_key(rows, row);
        bool *reaches = &charging->reaches_own[site->function.index];
        *reaches = *reaches || find_frame(charging, site, &frame);
    }
}

/* Spreads reaches_own from callees to callers. False if no function has it. */
static bool mark_callers(Charging *charging)
{
    const Table *calls = &charging->profile->calls;
    const uint32_t count = charging->profile->functions.count;
    FunctionRows into = function_rows(count, calls, offsetof(Call, callee));
    uint32_t *queue = memory_zeroed(count, sizeof *queue), end = 0;
    for (uint32_t i = 0; i < count; i++)
        if (charging->reaches_own[i])
            queue[end++] = i;
    for (uint32_t at = 0; at < end; at++) {
        for (uint32_t i = into.first[queue[at]]; i < into.first[queue[at] + 1]; i++) {
            const uint32_t caller =
                ((const Call *)table_key(calls, into.rows[i]))->site.function.index;
            if (!charging->reaches_own[caller])
                queue[end++] = caller;
            charging->reaches_own[caller] = true;
        }
    }
    free(queue);
    function_rows_free(&into);
    return end > 0;
}

static uint32_t spending_name(Charging *charging, StringId name)
{
    uint32_t *known = &charging->names[name.index];
    if (*known == 0)
        *known = interner_take(&charging->own->names,
                               short_function_name(profile_text(charging->profile, name)))
                     .index;
    return *known;
}

uint32_t charging_find_spending(Charging *charging, const OwnFrame *frame, StringId callee)
{
    OwnLines *own = charging->own;
    Spending key = {.line = table_add(&own->lines, &(OwnLine){frame->file, frame->line})};
    if (key.line == own->facts.count)
        ARRAY_PUSH(own->facts, (OwnLineFacts){.function = frame->function});
    const StringId name = same_string(frame->inlined, UNKNOWN_NAME) ? callee : frame->inlined;
    if (!same_string(name, UNKNOWN_NAME))
        key.name = spending_name(charging, name);
    return table_add(&own->spending, &key);
}

void charging_mark_estimate(const Charging *charging, uint32_t row)
{
    const Spending *key = table_key(&charging->own->spending, row);
    charging->own->facts.items[key->line].estimated = true;
}

static void add_unowned(Charging *charging, FunctionId function, UnownedPart part,
                        const Cost *costs)
{
    const size_t events = charging->profile->event_count;
    charging->ok &=
        costs_add(table_add_values(&charging->unowned, &function) + part * events, costs, events);
}

static void charge(Charging *charging, const Site *site, StringId callee, UnownedPart otherwise,
                   const Cost *costs)
{
    OwnFrame frame;
    if (!find_frame(charging, site, &frame)) {
        add_unowned(charging, site->function, otherwise, costs);
        return;
    }
    const uint32_t row = charging_find_spending(charging, &frame, callee);
    Table *spending = &charging->own->spending;
    charging->ok &= costs_add(table_values(spending, row), costs, spending->width);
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
        if (!counts(charging, site))
            continue;
        add_unowned(charging, site->function, ALL_SELF, table_values(&profile->costs, row));
        charge(charging, site, UNKNOWN_NAME, UNOWNED_SELF, table_values(&profile->costs, row));
    }
    for (uint32_t row = 0; row < profile->calls.count; row++) {
        const Call *call = table_key(&profile->calls, row);
        if (counts(charging, &call->site) && !charging->reaches_own[call->callee.index])
            charge(charging, &call->site, profile_function(profile, call->callee)->name,
                   UNOWNED_CALLS, table_values(&profile->calls, row) + CALL_COSTS);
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

static bool charge_all(OwnLines *own, const Summary *summary, const bool *scopes)
{
    const Profile *profile = summary->profile;
    Charging charging = {
        .own = own,
        .profile = profile,
        .scopes = scopes,
        .ownership = ownership_make(profile, &summary->filter),
        .reaches_own = memory_zeroed(profile->functions.count, sizeof(bool)),
        .names = memory_zeroed(profile->strings.strings.count, sizeof(uint32_t)),
        .unowned = table_make(sizeof(FunctionId), UNOWNED_PARTS * profile->event_count),
        .ok = true,
    };
    mark_owners(&charging, &profile->costs);
    mark_owners(&charging, &profile->calls);
    own->known = mark_callers(&charging);
    if (own->known) {
        charge_rows(&charging);
        charging_follow_contexts(&charging);
        charging.ok &= add_up(own, summary);
    }
    ownership_free(&charging.ownership);
    free(charging.reaches_own);
    free(charging.names);
    table_free(&charging.unowned);
    return charging.ok;
}

bool own_lines_build(OwnLines *own, const Summary *summary, Error *error)
{
    const Profile *profile = summary->profile;
    *own = (OwnLines){.lines = table_make(sizeof(OwnLine), profile->event_count),
                      .spending = table_make(sizeof(Spending), profile->event_count)};
    interner_add_text(&own->names, "");
    if (profile->lacks_places || !(profile->detail & DETAIL_INLINES) || summary->from_contexts ||
        summary->filter.inlines || filter_narrows(&summary->filter))
        return true;
    Selection selection;
    const bool ok = filter_select(&summary->filter, profile, &selection, error) &&
                    (charge_all(own, summary, selection.scopes) || FAIL(error, COST_OVERFLOW_TEXT));
    selection_free(&selection);
    return ok;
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
    const Profile *profile = summary->profile;
    if (profile->lacks_places)
        return NULL;
    Ownership ownership = ownership_make(profile, &summary->filter);
    bool *files = memory_zeroed(profile->strings.strings.count, sizeof *files), any = false;
    for (uint32_t row = 0; row < profile->costs.count; row++) {
        const Site *site = table_key(&profile->costs, row);
        OwnFrame frame;
        if (ownership_find_frame(&ownership, site->function, place_of(profile, site), &frame))
            any = files[frame.file.index] = true;
    }
    ownership_free(&ownership);
    if (any)
        return files;
    free(files);
    return NULL;
}
