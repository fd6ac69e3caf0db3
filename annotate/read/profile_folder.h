/* Finds cgprof's own profiles in a folder, by their content, and what it left unfinished. */
#ifndef ANNOTATE_READ_PROFILE_FOLDER_H
#define ANNOTATE_READ_PROFILE_FOLDER_H

#include "base/error.h"
#include "base/memory.h"

#include <time.h>

typedef struct {
    char *path;
    struct timespec modified;
} FoundProfile;

typedef ARRAY(FoundProfile) FoundProfiles;

/* The oldest first. Links, subfolders and hidden files are passed over; `unreadable` is told of
 * each file that cannot be opened. Free the list even after an error. */
bool profile_folder_list(const char *folder, void (*unreadable)(const char *text),
                         FoundProfiles *found, Error *error);

/* Likewise, the temporary files that the tool or a command left when it was killed. */
bool profile_folder_list_abandoned(const char *folder, FoundProfiles *found, Error *error);

/* Whether that file is one of cgprof's profiles. */
bool profile_folder_is_own(const char *path, void (*unreadable)(const char *text));

void profile_folder_free(FoundProfiles *found);

#endif
