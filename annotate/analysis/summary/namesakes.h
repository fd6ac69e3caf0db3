/* The inclusive cost of several functions that are shown as one row. Adding theirs up counts twice
 * whatever arose while two of them were on the stack. */
#ifndef ANNOTATE_ANALYSIS_SUMMARY_NAMESAKES_H
#define ANNOTATE_ANALYSIS_SUMMARY_NAMESAKES_H

#include "analysis/summary/summary.h"

/* `row_of` is by FunctionId, and below `row_count` for each present function. Gives the inclusive
 * costs by row, then event, which the caller frees; NULL on overflow. Takes linear time.
 *
 * A cost is never too low. It can be too high only if members call each other through a third
 * function that also runs outside them, and the summary's tree does not hold those paths. */
Cost *namesakes_inclusive(const Summary *summary, const uint32_t *row_of, uint32_t row_count);

#endif
