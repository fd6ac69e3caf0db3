/* Inclusive costs, as a step of summary_build. */
#ifndef ANNOTATE_ANALYSIS_INCLUSIVE_H
#define ANNOTATE_ANALYSIS_INCLUSIVE_H

#include "analysis/summary.h"

/* Fills in each function's inclusive cost from the self costs and the edges. For a foreign profile
 * it also takes what recursion counted twice out of the calls. False on overflow. */
bool inclusive_compute(Summary *summary);

/* Instead takes the edges and the inclusive costs from the summary's tree. False on overflow. */
bool inclusive_from_contexts(Summary *summary);

#endif
