/* Reads, then checks. */
#include "analysis/summary/load.h"

#include "analysis/summary/self_check.h"
#include "read/read.h"

bool load_profiles(Profile *profile, char *const *paths, Error *error)
{
    for (; *paths != NULL; paths++)
        if (!read_profile(profile, *paths, error))
            return false;
    self_check(profile);
    return true;
}

bool load_profile(Profile *profile, const char *path, Error *error)
{
    return load_profiles(profile, (char *[]){(char *)path, NULL}, error);
}
