/* One side of a comparison, added up by paired row and in the events that both sides have. */
#ifndef ANNOTATE_ANALYSIS_COMPARE_SIDE_H
#define ANNOTATE_ANALYSIS_COMPARE_SIDE_H

#include "analysis/compare/pairing.h"
#include "analysis/summary/summary.h"

/* Gives the paired rows the events that both sides have, in the new one's order, and its formulas.
 */
bool side_share_events(Profile *rows, const Profile *old, const Profile *new, Error *error);

/* Where the events of the paired rows are among those of one side. */
typedef struct {
    size_t count, sources[MAX_EVENTS];
} SideEvents;

SideEvents side_events_make(const Profile *rows, const Profile *source);

/* Adds the side's costs to sums in the order of the paired rows. False on overflow. */
bool side_events_add(const SideEvents *events, Cost *sums, const Cost *costs);

/* Makes a summary of pairing->rows, whose events must all be among the source's. It has totals,
 * functions, edges and lines, and `with_paths` also each function's call count, the calls of each
 * line and the tree. False on overflow; call summary_free anyway. */
bool side_build(Summary *paired, const Summary *source, const Pairing *pairing, Side side,
                bool with_paths);

#endif
