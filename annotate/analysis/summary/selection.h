/* The filters that every report shares, and which of a profile's scopes they take. */
#ifndef ANNOTATE_ANALYSIS_SUMMARY_SELECTION_H
#define ANNOTATE_ANALYSIS_SUMMARY_SELECTION_H

#include "model/profile.h"

enum {
    MAX_GLOBS = 64
};

typedef struct {
    const char *items[MAX_GLOBS];
    size_t count;
    /* Of functions only. Bit i: item i is no pattern, but the whole name of a report's row. */
    uint64_t exact;
} Globs;

/* A zeroed Filter takes all. */
typedef struct {
    const char *region;     /* a glob; regions nested in a match count too */
    const char *thread;     /* a number, or a glob for names */
    uint32_t part;          /* from 1 */
    bool region_is_literal; /* `region` is a name, and no glob */
    bool inlines;           /* inlined calls are shown as functions */
    bool short_names;
    Globs focus, ignore, hide; /* of functions */
    Globs fold;                /* of objects */
    Globs own, library;        /* of source files and objects; see analysis/own/ownership.h */
} Filter;

typedef struct {
    bool *scopes;       /* by ScopeId: whether its rows and contexts count */
    bool from_contexts; /* only the trees can tell the chosen threads from the others */
    /* By region: itself, unless a region around it has the same name, and then this entry of its
     * parent. Walking outwards through these meets each name once, however regions nest. */
    uint32_t *first_of_name;
} Selection;

/* Whether it drops paths of calls, moves costs between rows, or does either. */
bool filter_narrows(const Filter *filter);
bool filter_regroups(const Filter *filter);

bool filter_reshapes(const Filter *filter);
bool filter_takes_all(const Filter *filter);

/* What is left of it neither narrows nor regroups. */
Filter filter_without_names(const Filter *filter);

/* Whether two are written alike in their part, region and thread; in --focus and --ignore. */
bool filter_same_scopes(const Filter *a, const Filter *b);
bool filter_same_paths(const Filter *a, const Filter *b);

/* The Detail that a profile needs for this filter. */
unsigned filter_detail(const Filter *filter);

/* If nothing matches, the error lists what there is. Call selection_free in either case. */
bool filter_select(const Filter *filter, const Profile *profile, Selection *selection,
                   Error *error);
void selection_free(Selection *selection);

#endif
