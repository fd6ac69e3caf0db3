/* Inclusive costs: a step of summary_build, and the bounds that every sum of them keeps to. */
#ifndef ANNOTATE_ANALYSIS_SUMMARY_INCLUSIVE_H
#define ANNOTATE_ANALYSIS_SUMMARY_INCLUSIVE_H

#include "analysis/summary/summary.h"

/* False if the profile's writer records no calls, as cachegrind. A summary's inclusive costs are
 * then its self costs, marked as estimates, and reports leave them out. */
bool inclusive_is_known(const Profile *profile);

/* Fills in each function's inclusive cost from the self costs and the edges. For a foreign profile
 * it also takes what recursion counted twice out of the calls. False on overflow. */
bool inclusive_compute(Summary *summary);

/* Instead takes the edges and the inclusive costs from the summary's tree. As in a file, a call to
 * a function that is already on the path is an edge without cost. False on overflow. */
bool inclusive_from_tree(Summary *summary);

/* Does that for threads that only their trees tell apart, and marks what those cannot give. */
bool inclusive_from_contexts(Summary *summary);

/* Lowers inclusive costs to the ceiling and the totals, but not below `self`. True if any fell. */
bool inclusive_cap(const Summary *summary, const Cost *self, Cost *inclusive, const Cost *ceiling);

/* For a summary whose rows were merged, which counts work twice where a recursion ran through them
 * that the calls do not show. What is lowered becomes an estimate. */
void inclusive_cap_at_totals(Summary *summary);

#endif
