/* Finds and reads the source files that a profile names. */
#ifndef ANNOTATE_READ_SOURCE_H
#define ANNOTATE_READ_SOURCE_H

#include "base/memory.h"
#include "read/input/input.h"

#include <time.h>

typedef struct {
    const char *const *folders;
    size_t count;
    const char *const *maps; /* each is OLD=NEW, where OLD is whole leading folders */
    size_t map_count;
    time_t profile_time; /* when the profile was written; 0 if unknown */
} SourcePath;

typedef struct {
    char *path; /* where it was found */
    Input input;
} Source;

/* Tries each map, the name as it is, then each folder with ever fewer of the name's leading
 * folders. Only a regular file will do. NULL if there is none; the caller frees the path. */
char *source_find(const char *name, const SourcePath *search);
bool source_is_newer(const char *path, const SourcePath *search);

bool source_open(Source *source, const char *name, const SourcePath *search);
void source_close(Source *source);

/* The next line, valid until the next call, or NULL at the end of what is readable as text. */
const char *source_next_line(Source *source);

typedef struct {
    const char *name;
    bool newer;
    ARRAY(char *) lines;
} CachedSource;

/* For lines in any order. It starts with only `search` set, and names must outlive it. */
typedef struct {
    const SourcePath *search;
    ARRAY(CachedSource) files;
} SourceCache;

/* Without its indentation; empty if there is no such file or line. Lines count from 1. */
const char *source_cache_line(SourceCache *cache, const char *name, uint32_t line, bool *newer);
void source_cache_free(SourceCache *cache);

#endif
