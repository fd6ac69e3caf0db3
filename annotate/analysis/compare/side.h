/* One side of a comparison, added up by matched row and in the events that both sides have. */
#ifndef ANNOTATE_ANALYSIS_COMPARE_SIDE_H
#define ANNOTATE_ANALYSIS_COMPARE_SIDE_H

#include "analysis/compare/pairing.h"
#include "analysis/summary/summary.h"

/* Makes a summary of match->rows, whose events must all be among the source's. It has totals,
 * functions without their calls, edges and lines. False on overflow; call summary_free anyway. */
bool folded_build(Summary *folded, const Summary *source, const FunctionMatch *match, Side side);

#endif
