/* Turns inlined copies into functions. */
#ifndef ANNOTATE_ANALYSIS_FILTER_INLINES_H
#define ANNOTATE_ANALYSIS_FILTER_INLINES_H

#include "model/profile.h"

/* Rewrites the costs and calls of a profile read with DETAIL_INLINES, as if each copy had been
 * called from its call line, with a count of 0. The trees stay as they are. False on overflow. */
bool inlines_expand(Profile *profile);

#endif
