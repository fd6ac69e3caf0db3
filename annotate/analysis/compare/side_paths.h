/* One side of a comparison, with all that the HTML report shows of it. */
#ifndef ANNOTATE_ANALYSIS_COMPARE_SIDE_PATHS_H
#define ANNOTATE_ANALYSIS_COMPARE_SIDE_PATHS_H

#include "analysis/compare/side.h"

/* As folded_build, with call counts, the calls of each line, and the tree. */
bool html_fold(Summary *folded, const Summary *source, const FunctionMatch *match, Side side);

#endif
