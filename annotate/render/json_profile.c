/* Functions, events and notes in JSON. */
#include "render/json_profile.h"

#include "analysis/summary/bottleneck.h"
#include "model/architecture.h"

void json_function(Json *json, const char *key, const Profile *profile, const Function *function)
{
    json_object(json, key);
    json_string(json, "name", profile_text(profile, function->name));
    json_string(json, "file", profile_text(profile, function->file));
    json_string(json, "object", profile_text(profile, function->object));
}

void json_verdict(Json *json, const char *key, const CycleColumns *columns, const Cost *costs)
{
    if (!columns->has_details)
        return;
    const Bottleneck verdict = costs != NULL ? bottleneck_judge(columns, costs) : (Bottleneck){0};
    if (verdict.cause == NULL) {
        json_null(json, key);
        return;
    }
    json_object(json, key);
    json_string(json, "cause", verdict.cause->id);
    json_string(json, "text", verdict.text);
    json_bool(json, "dominates", verdict.dominates);
    json_end(json);
}

void json_events(Json *json, const Profile *profile)
{
    json_array(json, "events");
    for (size_t event = 0; event < profile->event_count; event++)
        json_string(json, NULL, profile_event_name(profile, event));
    json_end(json);
}

void json_notes(Json *json, const char *key, const Profile *profile, NoteKind kind)
{
    json_array(json, key);
    uint32_t cursor = 0;
    for (const char *text; (text = profile_next_note(profile, kind, &cursor)) != NULL;)
        json_string(json, NULL, text);
    json_end(json);
}

void json_run_notes(Json *json, const Profile *profile)
{
    const char *architecture = profile_architecture(profile);
    if (architecture != NULL)
        json_string(json, "architecture", architecture);
    else
        json_null(json, "architecture");
    json_notes(json, "commands", profile, NOTE_COMMAND);
    json_notes(json, "descriptions", profile, NOTE_DESCRIPTION);
    json_notes(json, "warnings", profile, NOTE_WARNING);
}
