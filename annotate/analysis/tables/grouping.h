/* Self and inclusive costs by something larger than a function. */
#ifndef ANNOTATE_ANALYSIS_TABLES_GROUPING_H
#define ANNOTATE_ANALYSIS_TABLES_GROUPING_H

#include "analysis/summary/metric.h"
#include "analysis/summary/summary.h"

typedef enum {
    GROUP_FILE, /* a function's file, which holds the lines inlined into it too */
    GROUP_OBJECT,
    GROUP_THREAD,
    GROUP_REGION,
    GROUP_PART
} GroupKind;

typedef struct {
    const char *name; /* lives as long as the profile; can be empty for a thread or a part */
    uint32_t number;  /* of a thread or a part */
    const Cost *self, *inclusive;
    bool estimated; /* the inclusive cost is */
} Group;

typedef struct {
    Group *groups;
    uint32_t count;
    Table rows; /* private */
} Grouping;

/* The Detail that a profile needs for this kind. */
unsigned grouping_detail(GroupKind kind);

/* A file's or an object's inclusive cost is what arose while any of its functions was on the stack,
 * counted once. A region's adds the regions nested in it. Call grouping_free even after an error.
 */
bool grouping_build(Grouping *grouping, const Summary *summary, GroupKind kind, Error *error);
void grouping_free(Grouping *grouping);

/* Hottest first, then by number and name. */
void grouping_sort(Grouping *grouping, const MetricList *keys, bool inclusive);

#endif
