/* Finds the cycle model's events and description in a profile. */
#include "model/cycle_model.h"

#include "base/text.h"
#include "cgprof_format.h"

#define MODEL_PREFIX CGPROF_DESC_CYCLE_MODEL ": "

CycleColumns cycle_columns_find(const Profile *profile)
{
    CycleColumns columns = {.has_stalls = true, .has_details = true};
    for (CycleEvent event = 0; event < CYCLE_EVENT_COUNT; event++) {
        columns.events[event] = profile_find_event(profile, cycle_event_name(event));
        if (columns.events[event] == NO_EVENT) {
            columns.has_stalls &= cycle_event_whole(event) != CYCLE_CYCLES;
            columns.has_details = false;
        }
    }
    return columns;
}

size_t profile_lead_event(const Profile *profile)
{
    const CycleColumns columns = cycle_columns_find(profile);
    return columns.has_stalls ? columns.events[CYCLE_CYCLES] : 0;
}

bool cycle_is_detail(const char *event)
{
    for (CycleEvent known = 0; known < CYCLE_EVENT_COUNT; known++)
        if (strcmp(cycle_event_name(known), event) == 0)
            return cycle_event_whole(known) != CYCLE_CYCLES;
    return false;
}

const char *cycle_model_next(const Profile *profile, uint32_t *cursor)
{
    for (const char *text; (text = profile_next_note(profile, NOTE_DESCRIPTION, cursor)) != NULL;)
        if (text_starts_with(text, MODEL_PREFIX))
            return text + strlen(MODEL_PREFIX);
    return NULL;
}

const char *cycle_model_name(const Profile *profile)
{
    return cycle_model_next(profile, &(uint32_t){0});
}

bool cycle_models_agree(const Profile *a, const Profile *b, Error *error)
{
    const char *first = cycle_model_name(a);
    uint32_t cursor = 0;
    for (const char *other; first != NULL && (other = cycle_model_next(b, &cursor)) != NULL;)
        if (strcmp(first, other) != 0)
            return FAIL(error, "Cycles comes from different models (%s and %s)", first, other);
    return true;
}

bool cycle_models_comparable(const Profile *old, const Profile *new, Error *warning)
{
    if (cycle_models_agree(old, new, warning))
        return true;
    error_append(warning, ", so a change in it need not be the program's");
    return false;
}
