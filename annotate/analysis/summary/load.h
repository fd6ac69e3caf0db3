/* How every command reads profiles, so that none shows figures that were not checked. */
#ifndef ANNOTATE_ANALYSIS_SUMMARY_LOAD_H
#define ANNOTATE_ANALYSIS_SUMMARY_LOAD_H

#include "base/error.h"
#include "model/profile.h"

/* Adds up the files, a NULL-terminated list, in a new profile. What is wrong with the sum becomes a
 * NOTE_WARNING. */
bool load_profiles(Profile *profile, char *const *paths, Error *error);
bool load_profile(Profile *profile, const char *path, Error *error);

#endif
