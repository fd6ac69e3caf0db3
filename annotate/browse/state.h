/* All that the browser remembers between two keys. */
#ifndef ANNOTATE_BROWSE_STATE_H
#define ANNOTATE_BROWSE_STATE_H

#include "browse/trail.h"

enum {
    TAB_COUNT = 7,
    SEARCH_BYTES = 256
};

/* Its key is its place, from 1, whether or not the others are offered. */
typedef struct {
    const View *view;
    bool is_offered;
    unsigned order; /* the latest */
} Tab;

typedef struct {
    Session session;
    Figures *unfiltered; /* under the command line's filter */
    Interner strings;    /* of later filters */
    Tab tabs[TAB_COUNT];
    Trail trail;
    int page_height, label_width; /* as last drawn */
    Error message;                /* shown until the next key */
    bool is_typing;
    char typed[SEARCH_BYTES], search[SEARCH_BYTES];
    bool is_done;
} Browser;

static inline Sheet *browser_sheet(const Browser *browser)
{
    return trail_sheet(&browser->trail);
}

#endif
