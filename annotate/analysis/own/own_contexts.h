/* The own line above each calling context, and how far the tree can be trusted for it. The own
 * lines of events and those of the heap both start from this. Time is linear in the contexts and
 * their inlined calls.
 *
 * The tree collapses recursion (docs/format.md): a call within a library can go back to an
 * ancestor, past functions that are on the path already. If that passes another own line, as when a
 * container copies objects that have containers, the ancestor holds the cost of both lines. */
#ifndef ANNOTATE_ANALYSIS_OWN_OWN_CONTEXTS_H
#define ANNOTATE_ANALYSIS_OWN_OWN_CONTEXTS_H

#include "analysis/own/ownership.h"

typedef struct {
    OwnFrame frame; /* the innermost own frame of the callers, if has_own */
    bool has_own;
    bool called_by_own;  /* that frame makes the call into this very context */
    bool has_gap;        /* it is SMALL_CALLEES_NAME, or context 0: own frames may be missing */
    bool may_be_another; /* recursion may have led here from other own lines too */
    bool may_lack;       /* some of its callees may be in such a context instead */
} OwnContext;

/* By context number. The caller frees them. */
OwnContext *own_contexts_find(Ownership *ownership);

#endif
