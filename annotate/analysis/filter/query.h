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

/* A quicker way to the same, from a summary that has been through the filter's first steps. */
bool query_can_refine(const Summary *from, const Filter *filter);
bool query_refine(Summary *summary, const Summary *from, const Filter *filter, Error *error);

/* Adds a sentence for each thing that the filters by name could not do exactly. */
void query_add_warnings(Interner *warnings, const Summary *summary);

/* The functions that a view such as --callers is to show: those that match, with the lambdas and
 * local classes inside them. A flag by FunctionId, which the caller frees; NULL if none matches. */
bool *query_find_functions(const Summary *summary, const char *pattern, Error *error);

#endif
