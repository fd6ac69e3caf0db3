/* The views of the context tree: top-down, bottom-up, the hot path, callers and callees. */
#ifndef ANNOTATE_RENDER_TEXT_TREES_H
#define ANNOTATE_RENDER_TEXT_TREES_H

#include "render/text/report.h"

typedef enum {
    START_UP_AUTO, /* hidden from a person at a terminal, and shown to a script */
    START_UP_SHOWN,
    START_UP_HIDDEN
} StartUpChoice;

typedef struct {
    bool top_down, bottom_up, hot_path;
    const char *callers, *callees; /* globs, or NULL */
    uint32_t depth;                /* the most levels under an outermost row */
    double min_percent;            /* of the view's whole cost */
    int start_up;                  /* a StartUpChoice */
} TreeViews;

bool tree_views_any(const TreeViews *views);

/* Needs DETAIL_CONTEXTS. Without a recorded tree, the views are labelled as estimates. */
bool render_trees(FILE *out, const TextReport *report, const TreeViews *views, Error *error);

#endif
