/* Finds a binary among a profile's objects. */
#include "base/text.h"
#include "model/architecture.h"
#include "read/binary/binary.h"

#include <stdlib.h>
#include <string.h>

static bool is_build_of(const Binary *binary, const char *real_path, const Profile *profile,
                        const LoadedObject *object)
{
    if (same_string(object->build_id, UNKNOWN_NAME))
        return binary->build_id == NULL &&
               strcmp(profile_text(profile, object->path), real_path) == 0;
    return binary->build_id != NULL &&
           strcmp(profile_text(profile, object->build_id), binary->build_id) == 0;
}

static bool mark_objects(const Binary *binary, const char *real_path, const Profile *profile,
                         bool *marks, Error *error)
{
    bool found = false;
    for (uint32_t row = 0; row < profile->objects.count; row++) {
        const LoadedObject *object = table_key(&profile->objects, row);
        if (is_build_of(binary, real_path, profile, object))
            found = marks[object->path.index] = true;
    }
    for (uint32_t row = 0; row < profile->objects.count; row++) {
        const LoadedObject *object = table_key(&profile->objects, row);
        const char *path = profile_text(profile, object->path);
        const bool is_meant = found ? marks[object->path.index]
                                    : strcmp(text_base_name(path), text_base_name(real_path)) == 0;
        if (is_meant && !is_build_of(binary, real_path, profile, object))
            return FAIL(error, "%s: its build id is %s, but %s was profiled with build id %s",
                        binary->path, binary->build_id != NULL ? binary->build_id : "missing", path,
                        profile_text(profile, object->build_id));
    }
    return found || FAIL(error, "%s: no object in the profile has its %s", binary->path,
                         binary->build_id != NULL ? "build id" : "path, and it has no build id");
}

bool binary_check_machine(const Binary *binary, const Profile *profile, Error *error)
{
    const char *ran = profile_architecture(profile);
    return ran == NULL || strcmp(ran, binary->machine->architecture) == 0 ||
           FAIL(error, "%s: it is for %s, but the profile was made on %s", binary->path,
                binary->machine->architecture, ran);
}

bool *binary_find_objects(const Binary *binary, const Profile *profile, Error *error)
{
    if (!binary_check_machine(binary, profile, error))
        return NULL;
    bool *marks = memory_zeroed(profile->strings.strings.count, sizeof *marks);
    char *real_path = realpath(binary->path, NULL);
    const bool ok =
        mark_objects(binary, real_path != NULL ? real_path : binary->path, profile, marks, error);
    free(real_path);
    if (ok)
        return marks;
    free(marks);
    return NULL;
}
