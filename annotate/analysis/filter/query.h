/* The one way from a profile and a filter to the figures that a report shows.
 *
 * Read the profile with filter_detail(filter), call query_prepare once, and then query_run for each
 * summary. Later filters may choose other parts, regions and threads. Other patterns need another
 * query_prepare, and `inlines` cannot be undone. */
#ifndef ANNOTATE_ANALYSIS_FILTER_QUERY_H
#define ANNOTATE_ANALYSIS_FILTER_QUERY_H

#include "analysis/summary/summary.h"

/* Expands inlined calls if the filter asks for it, and adds the functions that it will show. A
 * pattern that matches nothing becomes a NOTE_DOUBT. */
bool query_prepare(Profile *profile, const Filter *filter, Error *error);

/* Takes time in proportion to the profile's rows. Call summary_free even after an error. */
bool query_run(Summary *summary, const Profile *profile, const Filter *filter, Error *error);

/* The functions that a view such as --callers is to show: those that match, with the lambdas and
 * local classes inside them. A flag by FunctionId, which the caller frees; NULL if none matches. */
bool *query_find_functions(const Summary *summary, const char *pattern, Error *error);

#endif
