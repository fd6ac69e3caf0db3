/* Orders functions by cost, and cuts the list at a threshold. */
#ifndef ANNOTATE_ANALYSIS_SUMMARY_RANKING_H
#define ANNOTATE_ANALYSIS_SUMMARY_RANKING_H

#include "analysis/summary/metric.h"
#include "analysis/summary/summary.h"

typedef struct {
    FunctionId *functions; /* hottest first; the caller frees them */
    size_t count;
    size_t significant; /* how many of the first reach the thresholds */
} Ranking;

/* Sorts by the size of each key in turn, so a large saving ranks like a large cost.
 *
 * By self cost, a key's threshold is reached once the functions so far hold that share of it. By
 * inclusive cost, it is reached after the last function that has more than the remaining share. */
Ranking rank_functions(const Summary *summary, const MetricList *keys, bool inclusive);

/* Negative if the left costs come first: by the size of each key in turn. */
int rank_compare(const MetricList *keys, const Cost *left, const Cost *right);

/* For a loop over the ranks that reads costs and names, which lie all over a large profile. */
void ranking_prefetch(const Ranking *ranking, const Summary *summary, size_t rank);

/* For tables, where a stand-in caller would only repeat the row of what it calls. */
void ranking_drop_stand_ins(Ranking *ranking, const Profile *profile);

/* The rows of one of a summary's tables of costs, hottest first, and otherwise in the order read.
 * The caller frees them. */
uint32_t *rank_rows(const Table *table, const Metric *metric);

#endif
