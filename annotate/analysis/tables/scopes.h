/* The threads and regions that an interactive view offers, and what each region spends most on. */
#ifndef ANNOTATE_ANALYSIS_TABLES_SCOPES_H
#define ANNOTATE_ANALYSIS_TABLES_SCOPES_H

#include "analysis/summary/metric.h"
#include "analysis/summary/summary.h"

typedef struct {
    uint32_t thread;    /* 0 for all */
    const char *region; /* NULL for all */
} ScopeChoice;

typedef ARRAY(ScopeChoice) ScopeChoices;

/* The whole, then threads and regions by cost, then pairs of them. The caller frees the items. */
ScopeChoices scope_choices(const Summary *summary);

/* A summary's filter, narrowed to a scope. Must not move. */
typedef struct {
    Filter filter;
    char thread[16];
} ScopeFilter;

void scope_filter_init(ScopeFilter *narrowed, const Filter *filter, ScopeChoice scope);

enum {
    REGION_TOP_FUNCTIONS = 5
};

/* A region's hottest rows of Summary.region_functions. */
typedef struct {
    uint32_t rows[REGION_TOP_FUNCTIONS];
    size_t count;
} RegionTop;

/* By row of Summary.regions. The caller frees them. */
RegionTop *region_top_functions(const Summary *summary, const Metric *metric);

#endif
