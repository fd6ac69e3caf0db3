/* A tree of the user's own frames, in which each call into a library is one frame.
 *
 * Own code that a library calls back, such as a comparison in a sort, stands directly under the
 * library's frame. Own code that only start-up code leads to, such as main, is outermost. What a
 * library's frame leaves out is kept in a tree of its own, for a viewer to open. */
#ifndef ANNOTATE_ANALYSIS_TREES_LIBRARY_CALLS_H
#define ANNOTATE_ANALYSIS_TREES_LIBRARY_CALLS_H

#include "analysis/summary/summary.h"

typedef struct {
    bool *own;                  /* by FunctionId */
    size_t cost_count;          /* private */
    ARRAY(ContextTree) insides; /* private */
    uint32_t *inside_of;        /* private: by node, an index into `insides` plus one */
} LibraryCalls;

/* Whether a profile read with DETAIL_CONTEXTS and DETAIL_INLINES has own functions, and the
 * places that inlined frames need. */
bool library_calls_apply(const Profile *profile, const Filter *filter);

/* Replaces a finished tree of the summary's functions, whose nodes have `cost_count` costs. Frames
 * with less than `least` of the first get no inside. False on overflow. Call library_calls_free in
 * either case. */
bool library_calls_close(LibraryCalls *calls, ContextTree *tree, size_t cost_count,
                         const Summary *summary, double least);
void library_calls_free(LibraryCalls *calls);

/* The library's frames within a node, or NULL. The root stands for the node, and has its inclusive
 * cost. A call back into own code is a leaf, with its inclusive cost. */
const ContextTree *library_calls_inside(const LibraryCalls *calls, uint32_t node);

#endif
