/* A summary of changes: new costs less old ones, by paired function and edge. */
#ifndef ANNOTATE_ANALYSIS_COMPARE_DIFFERENCE_H
#define ANNOTATE_ANALYSIS_COMPARE_DIFFERENCE_H

#include "analysis/compare/diff.h"

/* The diff must outlive it. Call summary_free even after an error. */
bool difference_build(Summary *difference, const Diff *diff, Error *error);

#endif
