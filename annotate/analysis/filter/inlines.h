/* Turns inlined copies into functions. */
#ifndef ANNOTATE_ANALYSIS_FILTER_INLINES_H
#define ANNOTATE_ANALYSIS_FILTER_INLINES_H

#include "model/profile.h"

/* Rewrites the costs and calls of a profile read with DETAIL_INLINES, as if each copy had been
 * called from its call line, with a count of 0. The trees and heap sites gain the same frames
 * (inline_contexts.h), unless the profile lacks places. False on overflow. */
bool inlines_expand(Profile *profile);

#endif
