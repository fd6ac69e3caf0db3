/* A summary as the rows of a profile again, so that a filtered profile can be written out. */
#ifndef ANNOTATE_ANALYSIS_TABLES_SUMMARY_ROWS_H
#define ANNOTATE_ANALYSIS_TABLES_SUMMARY_ROWS_H

#include "analysis/summary/summary.h"

/* The result has lines, calls and contexts in a single scope, and borrows its names from the
 * summary's profile. Cost without a line is on line 0. Release it with summary_rows_free alone. */
Profile summary_rows(const Summary *summary);

/* Adds the heap as the summary's filters leave it, as one part of one process. */
bool summary_rows_add_heap(Profile *rows, const Summary *summary, Error *error);
void summary_rows_free(Profile *rows);

#endif
