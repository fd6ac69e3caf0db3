/* Reads, then checks. */
#include "analysis/summary/load.h"

#include "analysis/summary/self_check.h"
#include "model/architecture.h"
#include "model/cycle_model.h"
#include "read/read.h"

static void check_cycles(Profile *profile)
{
    Error mixed;
    if (!cycle_models_agree(profile, profile, &mixed)) {
        error_append(&mixed, ", so its sum means little");
        profile_add_note(profile, NOTE_WARNING, mixed.text);
    }
    if (profile->lacks_cycles && cycle_columns_find(profile).has_stalls)
        profile_add_note(
            profile, NOTE_WARNING,
            "only some of the profiles have Cycles, so it is too low and IPC too high");
}

static void check_architectures(Profile *profile)
{
    Error mixed;
    if (architectures_agree(profile, profile, &mixed))
        return;
    error_append(&mixed, ", so their sum means little");
    profile_add_note(profile, NOTE_WARNING, mixed.text);
}

bool load_profiles(Profile *profile, char *const *paths, Error *error)
{
    for (; *paths != NULL; paths++)
        if (!read_profile(profile, *paths, error))
            return false;
    self_check(profile);
    check_architectures(profile);
    check_cycles(profile);
    return true;
}

bool load_profile(Profile *profile, const char *path, Error *error)
{
    return load_profiles(profile, (char *[]){(char *)path, NULL}, error);
}
