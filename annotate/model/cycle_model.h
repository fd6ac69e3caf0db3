/* What a profile holds of the tool's cycle model: its events, and which model counted them. */
#ifndef ANNOTATE_MODEL_CYCLE_MODEL_H
#define ANNOTATE_MODEL_CYCLE_MODEL_H

#include "cgprof_cycles.h"
#include "model/profile.h"

typedef struct {
    size_t events[CYCLE_EVENT_COUNT]; /* the profile's number for each, or NO_EVENT */
    bool has_stalls;                  /* Cycles and its four kinds of stall */
    bool has_details;                 /* all the others too, which a baseline need not keep */
} CycleColumns;

CycleColumns cycle_columns_find(const Profile *profile);

/* The event that views sort by unless told otherwise: the model's Cycles, or else the first. */
size_t profile_lead_event(const Profile *profile);

/* Whether the model has this event, and it is neither Cycles nor one of the four stalls. */
bool cycle_is_detail(const char *event);

/* Such as "generic, version 1", or NULL after the last. Start with *cursor at 0. A sum of profiles
 * can have several. */
const char *cycle_model_next(const Profile *profile, uint32_t *cursor);

/* The first of those, or NULL. */
const char *cycle_model_name(const Profile *profile);

/* False, with an error that names both, if the profiles have different cores or versions of the
 * model. They can be one profile. */
bool cycle_models_agree(const Profile *a, const Profile *b, Error *error);

/* Likewise, with the warning for a comparison. */
bool cycle_models_comparable(const Profile *old, const Profile *new, Error *warning);

#endif
