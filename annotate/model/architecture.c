/* Finds the architectures among a profile's descriptions. */
#include "model/architecture.h"

#include "base/text.h"
#include "cgprof_config.h"
#include "cgprof_format.h"

#define PREFIX CGPROF_DESC_ARCHITECTURE ": "

const char *architecture_of_host(void)
{
    return text_starts_with(CGPROF_PLATFORM, "arm64-") ? CGPROF_ARCHITECTURE_ARM64
                                                       : CGPROF_ARCHITECTURE_X86_64;
}

bool architecture_is_known(const char *name)
{
    return strcmp(name, CGPROF_ARCHITECTURE_X86_64) == 0 ||
           strcmp(name, CGPROF_ARCHITECTURE_ARM64) == 0;
}

const char *architecture_in_description(const char *text)
{
    return text_starts_with(text, PREFIX) ? text + strlen(PREFIX) : NULL;
}

/* One of the profile's architectures that is not `except`, which can be NULL. NULL if it has none.
 */
static const char *find_other(const Profile *profile, const char *except)
{
    const char *name = profile->implies_x86_64 ? CGPROF_ARCHITECTURE_X86_64 : NULL;
    for (uint32_t cursor = 0; name == NULL || (except != NULL && strcmp(name, except) == 0);) {
        const char *text = profile_next_note(profile, NOTE_DESCRIPTION, &cursor);
        if (text == NULL)
            return NULL;
        name = architecture_in_description(text);
    }
    return name;
}

const char *profile_architecture(const Profile *profile)
{
    const char *name = find_other(profile, NULL);
    return find_other(profile, name) == NULL ? name : NULL;
}

bool architectures_agree(const Profile *a, const Profile *b, Error *error)
{
    const char *first = find_other(a, NULL), *second = find_other(b, first);
    if (second == NULL && (second = find_other(b, NULL)) != NULL)
        first = find_other(a, second);
    return first == NULL || second == NULL ||
           FAIL(error, "the counts are from different architectures (%s and %s)", first, second);
}

bool architectures_comparable(const Profile *old, const Profile *new, Error *warning)
{
    if (architectures_agree(old, new, warning))
        return true;
    error_append(warning, ", so a change in them need not be the program's");
    return false;
}
