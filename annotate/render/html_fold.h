/* One side of a comparison, with all that the HTML report shows of it. */
#ifndef ANNOTATE_RENDER_HTML_FOLD_H
#define ANNOTATE_RENDER_HTML_FOLD_H

#include "analysis/folded.h"

/* As folded_build, with call counts, the calls of each line, and the tree. */
bool html_fold(Summary *folded, const Summary *source, const FunctionMatch *match, Side side);

#endif
