/* The choices of thread and region that the HTML report offers. */
#ifndef ANNOTATE_ANALYSIS_TABLES_SCOPES_H
#define ANNOTATE_ANALYSIS_TABLES_SCOPES_H

#include "analysis/summary/summary.h"

typedef struct {
    uint32_t thread;    /* 0 for all */
    const char *region; /* NULL for all */
} HtmlScope;

typedef ARRAY(HtmlScope) HtmlScopes;

/* The whole, then threads and regions by cost, then pairs of them. The caller frees the items. */
HtmlScopes html_scopes(const Summary *summary);

/* A summary's filter, narrowed to a scope. Must not move. */
typedef struct {
    Filter filter;
    char thread[16];
} HtmlFilter;

void html_filter_init(HtmlFilter *narrowed, const Filter *filter, HtmlScope scope);

#endif
