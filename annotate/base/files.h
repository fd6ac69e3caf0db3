/* Whole files and folders. */
#ifndef ANNOTATE_BASE_FILES_H
#define ANNOTATE_BASE_FILES_H

#include "base/error.h"

/* As mkdir -p. */
bool files_make_folder(const char *path, Error *error);

/* Copies a regular file with its permissions, in place of any file at `to`. */
bool files_copy(const char *from, const char *to, Error *error);

bool files_exist(const char *folder, const char *name);

/* Whether the path is that folder or lies below it, going by their text. */
bool files_is_within(const char *path, const char *folder);

/* The end of a file as text, or NULL if it is empty or unreadable. The caller frees it. */
char *files_tail(const char *path);

#endif
