/* The terminal browser. It shows what analysis/ works out, in the formats of render/text. */
#ifndef ANNOTATE_BROWSE_BROWSER_H
#define ANNOTATE_BROWSE_BROWSER_H

#include "analysis/summary/summary.h"
#include "read/source.h"

/* What the profiles have to be read with. They also need frames_allow_exact_names. */
#define BROWSE_DETAIL                                                                              \
    (DETAIL_LINES | DETAIL_ADDRESSES | DETAIL_CONTEXTS | DETAIL_HEAP | DETAIL_THREADS |            \
     DETAIL_INLINES | DETAIL_OWN_LINES | DETAIL_DATA)

typedef struct {
    const Summary *base; /* or NULL */
    const SourcePath *search;
    const char *event; /* to start with; NULL for the lead */
} BrowseOptions;

/* Returns when the user quits or the terminal is gone, with the terminal as it was. */
bool browse(const Summary *summary, const BrowseOptions *options, Error *error);

#endif
