/* The folder of --keep. A result's profiles are NAME.out, NAME@2.out and so on, one for each file
 * that its processes wrote. In NAME, a byte that is unsafe in a path or a URL is spelled +XX. */
#ifndef ANNOTATE_RUN_KEEP_H
#define ANNOTATE_RUN_KEEP_H

#include "base/error.h"
#include "base/memory.h"

/* The folder within it that has the profiles of the other revision. */
#define KEEP_BASE_FOLDER "base"

typedef ARRAY(char *) KeptProfiles;

/* FOLDER/NAME and the ending. The caller frees it. */
char *keep_path(const char *folder, const char *name, const char *ending);

/* Removes a profile or a page of cgprof's. False if another file is there, which stays. */
bool keep_clear(const char *path, Error *error);

/* Saves the files `profile.*` of a run's folder, in place of the result's earlier ones. */
bool keep_profiles(const char *folder, const char *name, const char *run_folder, Error *error);

/* Likewise from another such folder. */
bool keep_copy(const char *folder, const char *name, const char *other, Error *error);

/* The paths of a result's profiles, followed by a NULL that does not count. */
KeptProfiles keep_list(const char *folder, const char *name);
void keep_list_free(KeptProfiles *profiles);

#endif
