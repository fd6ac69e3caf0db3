/* The one way to write a result. A regular file appears whole or not at all. */
#ifndef ANNOTATE_BASE_OUTPUT_H
#define ANNOTATE_BASE_OUTPUT_H

#include "base/error.h"
#include "base/temporary.h"

#include <stdio.h>

typedef struct {
    FILE *stream; /* write freely: output_commit reports any failure */
    const char *name;
    char *target; /* these two are NULL when writing directly */
    Temporary *temporary;
} Output;

/* A path of NULL or "-" is standard output. Pipes and devices are written directly. */
bool output_open(Output *output, const char *path, Error *error);

/* Either of these ends an open Output. */
bool output_commit(Output *output, Error *error);
void output_discard(Output *output);

bool output_is_stdout(const char *path);

/* Whether writing to `path` would replace that regular file. */
bool output_would_replace(const char *path, const char *file);

#endif
