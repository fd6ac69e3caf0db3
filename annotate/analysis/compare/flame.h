/* The tree behind a flame graph: one metric, beside the same paths' cost in an older profile. */
#ifndef ANNOTATE_ANALYSIS_COMPARE_FLAME_H
#define ANNOTATE_ANALYSIS_COMPARE_FLAME_H

#include "analysis/compare/pairing.h"
#include "analysis/summary/metric.h"
#include "analysis/summary/summary.h"
#include "analysis/trees/library_calls.h"

/* The costs of a flame's node. None is negative. */
enum {
    FLAME_COST,
    FLAME_OLD_COST,
    FLAME_COSTS
};

/* Must not move. */
typedef struct {
    ContextTree tree;
    const Profile *profile; /* the new one */
    const Profile *names;   /* of the tree's functions */
    const char *metric;
    bool estimated, inverted, compared;
    LibraryCalls libraries; /* zeroed, unless flame_close_libraries was called */
    Pairing pairing;        /* private */
} Flame;

/* `base` and `event` can be NULL. Call flame_free even after an error. */
bool flame_build(Flame *flame, const Summary *summary, const Summary *base, const char *event,
                 bool inverted, Error *error);
void flame_free(Flame *flame);

/* Makes each library call one frame, in a flame that is neither inverted nor compared. */
bool flame_close_libraries(Flame *flame, const Summary *summary, double threshold, Error *error);

typedef struct {
    uint32_t node;
    Cost start; /* the cost of all that lies to its left */
} FlameFrame;

typedef ARRAY(FlameFrame) FlameFrames;

/* In preorder, those with at least `threshold` percent of the flame's total, in its tree or in the
 * inside of one of its frames. Sets the greatest depth among them. The caller frees the items. */
FlameFrames flame_frames(const Flame *flame, const ContextTree *tree, double threshold,
                         uint32_t *depth);
/* The old cost of the paths that have none now. */
Cost flame_cost_gone(const Flame *flame);

#endif
