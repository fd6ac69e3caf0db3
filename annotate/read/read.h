/* Reads profile files. */
#ifndef ANNOTATE_READ_READ_H
#define ANNOTATE_READ_READ_H

#include "model/profile.h"

/* Adds a file to the profile, matching events by name. The path "-" is standard input.
 * After an error the profile is good only for profile_free. */
bool read_profile(Profile *profile, const char *path, Error *error);

#endif
