/* The steps of a merge that deal with counts. */
#ifndef ANNOTATE_ANALYSIS_MERGE_ROWS_H
#define ANNOTATE_ANALYSIS_MERGE_ROWS_H

#include "analysis/merge/merge.h"

/* rows.c. The profile has the result's events, in any order. False on overflow. */
bool merge_add_rows(Merge *merge, const Profile *profile, Exact weight);

/* rounding.c: moves the sums into the result. */
void merge_round(Merge *merge);

#endif
