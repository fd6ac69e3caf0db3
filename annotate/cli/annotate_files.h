/* The file arguments of cgprof annotate: profiles, then source files. */
#ifndef ANNOTATE_CLI_ANNOTATE_FILES_H
#define ANNOTATE_CLI_ANNOTATE_FILES_H

#include "cli/options.h"
#include "model/profile.h"
#include "read/source.h"

OptionParser option_path_map; /* TextList of OLD=NEW */

/* The first profile in the current folder, or NULL. */
char *annotate_find_profile(void);

/* Moves the source files out of `paths`, and sets the time of the oldest profile in `search`. */
TextList annotate_take_sources(char **paths, SourcePath *search);

/* Sets a flag, by StringId, for each of the profile's files that the user named. */
bool annotate_mark_sources(bool *files, const Profile *profile, const TextList *sources,
                           const SourcePath *search, Error *error);

#endif
