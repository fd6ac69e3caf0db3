/* The folder in which one repository's revisions are built and cached, by one run at a time. */
#ifndef ANNOTATE_RUN_REVISIONS_HOME_H
#define ANNOTATE_RUN_REVISIONS_HOME_H

#include "base/error.h"

/* Makes it if need be, and gives its path without links, or NULL. The caller frees that. */
char *home_make(const char *root, Error *error);

/* Waits for other runs. *lock is then a descriptor to close, or -1, even after an error. */
bool home_lock(const char *home, bool quiet, int *lock, Error *error);

#endif
