/* Finds and reads the source files that a profile names. */
#ifndef ANNOTATE_READ_SOURCE_H
#define ANNOTATE_READ_SOURCE_H

#include <stdbool.h>
#include <stddef.h>

#include "read/input.h"

typedef struct {
    const char *const *folders;
    size_t count;
} SourcePath;

typedef struct {
    char *path; /* where it was found */
    Input input;
} Source;

/* Tries the name as it is, then in each folder with ever fewer of its leading folders. Only a
 * regular file will do. */
bool source_open(Source *source, const char *name, const SourcePath *search);
void source_close(Source *source);

/* The next line, valid until the next call, or NULL at the end of what is readable as text. */
const char *source_next_line(Source *source);

#endif
