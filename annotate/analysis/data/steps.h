/* The steps of data_summary_build. */
#ifndef ANNOTATE_ANALYSIS_DATA_STEPS_H
#define ANNOTATE_ANALYSIS_DATA_STEPS_H

#include "analysis/data/data.h"

enum {
    /* Fewer writes than this are what threads leave when they start, end or meet. */
    LEAST_CONTENDED_WRITES = 1000
};

typedef struct {
    DataSummary *data;
    const Profile *profile;
    DataPlaces places;
    DataTyping *typing; /* can be NULL */
    uint32_t *owners;   /* by the profile's object: its index in the summary's */
    Cost *site_misses;  /* likewise: its kept misses */
} DataBuild;

/* layouts.c, sharing.c and findings.c, in this order. */
void data_add_layouts(DataBuild *build, ObjectSummary *object);
void data_add_sharing(DataBuild *build);
void data_add_findings(DataBuild *build, ObjectSummary *object);

/* No sum overflows, since data_summary_build has checked the totals. */
static inline void use_values_add(Cost *sums, const Cost *values)
{
    costs_add(sums, values, USE_VALUES);
}

static inline bool is_contended(const ObjectSummary *object)
{
    return object->sharing[SHARING_FALSE].contended + object->sharing[SHARING_TRUE].contended >=
           LEAST_CONTENDED_WRITES;
}

/* Of an event, under the filters; 0 if the profile lacks it. */
Cost data_run_total(const DataBuild *build, const char *name);

/* By falling misses, then accesses. */
int use_values_compare(const Cost *a, const Cost *b);

/* Frees the text, and gives the summary's copy. */
static inline const char *data_keep_text(DataSummary *data, char *text)
{
    return interner_text(&data->texts, interner_take(&data->texts, text));
}

#endif
