/* The parts of a profile that several JSON outputs have. */
#ifndef ANNOTATE_RENDER_JSON_PROFILE_H
#define ANNOTATE_RENDER_JSON_PROFILE_H

#include "base/json.h"
#include "model/cycle_model.h"
#include "model/profile.h"

/* Opens an object, with the members name, file and object. */
void json_function(Json *json, const char *key, const Profile *profile, const Function *function);
/* The member "events". */
void json_events(Json *json, const Profile *profile);
/* The members "architecture", "commands", "descriptions" and "warnings". */
void json_run_notes(Json *json, const Profile *profile);
void json_notes(Json *json, const char *key, const Profile *profile, NoteKind kind);

/* Nothing unless the profile has the cycle model's events. Null if `costs` is, or has no cycles. */
void json_verdict(Json *json, const char *key, const CycleColumns *columns, const Cost *costs);

#endif
