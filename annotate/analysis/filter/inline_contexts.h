/* Puts inlined frames into the calling-context trees: the part of inlines_expand that needs places.
 *
 * A callee goes under the inlined calls of the line that calls it, which is exact. Self cost is
 * recorded by context and by inlined copy, but not by both. So a context's is split among its
 * function's copies in proportion to the function's rows. That is exact for a function on one path,
 * and otherwise an estimate, which a NOTE_TREE tells of. Either way, for every event, a
 * context keeps its sum, and so does each copy unless some of its cost is in SMALL_CALLEES_NAME.
 *
 * Afterwards no Context.from has an inlined copy: an inlined frame is called from its call line.
 * A heap site is in its innermost function and that function's context, and has no copy either.
 * One whose context is pruned or unknown keeps its function and its copy. */
#ifndef ANNOTATE_ANALYSIS_FILTER_INLINE_CONTEXTS_H
#define ANNOTATE_ANALYSIS_FILTER_INLINE_CONTEXTS_H

#include "model/profile.h"

/* The profile's cost rows must still have their copies. Its table of contexts is replaced, and the
 * caller frees the old one. False on overflow. */
bool inline_contexts_expand(Profile *profile);

#endif
