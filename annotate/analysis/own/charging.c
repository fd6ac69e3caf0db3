/* Adds a cost to the own line of its place, or keeps it for the contexts to place. */
#include "analysis/own/charging.h"

#include "analysis/names/spellings.h"

#include <string.h>

static uint32_t spending_name(Charging *charging, StringId name)
{
    uint32_t *known = &charging->names[name.index];
    if (*known == 0)
        *known = interner_take(&charging->own->names,
                               short_function_name(profile_text(charging->profile, name)))
                     .index;
    return *known;
}

static bool is_shorter(const Profile *profile, StringId a, StringId b)
{
    if (same_string(a, b))
        return false;
    const char *left = profile_text(profile, a), *right = profile_text(profile, b);
    const int by_length = COMPARE(strlen(left), strlen(right));
    return (by_length != 0 ? by_length : strcmp(left, right)) < 0;
}

uint32_t charging_find_spending(Charging *charging, const OwnFrame *frame, StringId callee)
{
    OwnLines *own = charging->own;
    Spending key = {.line = table_add(&own->lines, &(OwnLine){frame->file, frame->line})};
    if (key.line == own->facts.count)
        ARRAY_PUSH(own->facts, (OwnLineFacts){.function = frame->function});
    if (is_shorter(charging->profile, frame->function, own->facts.items[key.line].function))
        own->facts.items[key.line].function = frame->function;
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

void charging_mark_context(Charging *charging, uint32_t number)
{
    const OwnContext *context = &charging->contexts[number];
    if (context->has_own &&
        costs_any(charging_inclusive(charging, number), charging->profile->event_count))
        charging_mark_estimate(charging,
                               charging_find_spending(charging, &context->frame, UNKNOWN_NAME));
}

static void add_unowned(Charging *charging, FunctionId function, UnownedPart part,
                        const Cost *costs)
{
    const size_t events = charging->profile->event_count;
    charging->ok &=
        costs_add(table_add_values(&charging->unowned, &function) + part * events, costs, events);
}

static uint32_t charge(Charging *charging, FunctionId function, Place place, StringId callee,
                       UnownedPart otherwise, const Cost *costs)
{
    OwnFrame frame;
    if (!ownership_find_frame(&charging->ownership, function, place, &frame)) {
        add_unowned(charging, function, otherwise, costs);
        return TABLE_NO_ROW;
    }
    const uint32_t row = charging_find_spending(charging, &frame, callee);
    Table *spending = &charging->own->spending;
    charging->ok &= costs_add(table_values(spending, row), costs, spending->width);
    return row;
}

uint32_t charging_charge_self(Charging *charging, const Site *site, const Cost *costs)
{
    add_unowned(charging, site->function, ALL_SELF, costs);
    return charge(charging, site->function, site_place(charging->profile, site), UNKNOWN_NAME,
                  UNOWNED_SELF, costs);
}

void charging_charge_call(Charging *charging, FunctionId caller, Place from, FunctionId callee,
                          const Cost *costs)
{
    charge(charging, caller, from, profile_function(charging->profile, callee)->name, UNOWNED_CALLS,
           costs);
}
