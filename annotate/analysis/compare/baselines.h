/* Lets a diff compare one benchmark of two baselines, by giving each the form of a profile. */
#ifndef ANNOTATE_ANALYSIS_COMPARE_BASELINES_H
#define ANNOTATE_ANALYSIS_COMPARE_BASELINES_H

#include "analysis/compare/diff.h"
#include "model/measurement.h"

/* It starts zeroed, and must not move. */
typedef struct {
    Profile profiles[SIDES];
    Summary summaries[SIDES];
    Diff diff;
} BaselineDiff;

/* Call baseline_diff_free even after an error. */
bool baseline_diff_build(BaselineDiff *diff, const Measurement *const sides[SIDES],
                         const Renaming *renaming, Error *error);
void baseline_diff_free(BaselineDiff *diff);

#endif
