/* Orders functions by cost, and cuts the list at a threshold. */
#ifndef ANNOTATE_ANALYSIS_RANKING_H
#define ANNOTATE_ANALYSIS_RANKING_H

#include "analysis/metric.h"
#include "analysis/summary.h"

typedef struct {
    FunctionId *functions; /* dearest first; the caller frees them */
    size_t count;
    size_t significant; /* how many of the first reach the thresholds */
} Ranking;

/* Sorts by the size of each key in turn, so a large saving ranks like a large cost.
 *
 * By self cost, a key's threshold is reached once the functions so far hold that share of it. By
 * inclusive cost, it is reached after the last function that has more than the remaining share. */
Ranking rank_functions(const Summary *summary, const MetricList *keys, bool inclusive);

#endif
