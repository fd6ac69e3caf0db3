/* The walk through source files beside their listing, for any style of page. */
#ifndef ANNOTATE_RENDER_TEXT_SOURCE_PAGES_H
#define ANNOTATE_RENDER_TEXT_SOURCE_PAGES_H

#include "analysis/tables/listing.h"
#include "read/source.h"

typedef struct {
    const char *name; /* in the profile */
    StringId file;
    const char *path;    /* where it was found */
    bool newer;          /* than the profile */
    uint32_t first, end; /* its positions in the listing */
} SourcePage;

/* Each gets the `writer` of source_pages_walk. A line's text is NULL if the file has no such line.
 */
typedef struct {
    void (*begin)(void *writer, const SourcePage *page);
    void (*line)(void *writer, const Cost *costs, uint64_t number, const char *text);
    void (*call)(void *writer, uint32_t position, const char *text);
    void (*gap)(void *writer, uint64_t next_number);
    void (*missing)(void *writer, const char *const *names, size_t count); /* last, if any */
} PageStyle;

/* Visits each line that has a cost and `context` lines around it, for which costs are NULL. */
void source_pages_walk(const Profile *profile, const Listing *listing, const SourcePath *search,
                       uint32_t context, const PageStyle *style, void *writer);

#endif
