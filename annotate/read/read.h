/* Reads profile files. */
#ifndef ANNOTATE_READ_READ_H
#define ANNOTATE_READ_READ_H

#include "model/profile.h"
#include "read/input/input.h"

/* Adds a file to the profile, matching events by name. The path "-" is standard input.
 * After an error the profile is good only for profile_free. */
bool read_profile(Profile *profile, const char *path, Error *error);

/* Sets who is told of the progress of every later read_profile. */
void read_on_progress(InputProgress *handler);

/* Whether it is a baseline of cgprof check. False for a pipe, which cannot be read twice. */
bool read_is_baseline(const char *path);

#endif
