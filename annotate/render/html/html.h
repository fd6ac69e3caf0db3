/* The interactive report: one HTML file with its data, style and scripts inside. */
#ifndef ANNOTATE_RENDER_HTML_HTML_H
#define ANNOTATE_RENDER_HTML_HTML_H

#include "analysis/summary/summary.h"
#include "read/source.h"

#include <stdio.h>

/* What both profiles have to be read with. */
#define HTML_DETAIL                                                                                \
    (DETAIL_LINES | DETAIL_CONTEXTS | DETAIL_HEAP | DETAIL_THREADS | DETAIL_INLINES |              \
     DETAIL_OWN_LINES | DETAIL_DATA)

typedef struct {
    const Summary *base;      /* NULL unless it is a comparison */
    const SourcePath *search; /* NULL leaves source text out */
    const char *title;        /* NULL for the profiled command */
} HtmlOptions;

bool render_html(FILE *out, const Summary *summary, const HtmlOptions *options, Error *error);

#endif
