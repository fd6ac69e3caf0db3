/* Lines up the functions of a counted profile with those of a sampled one. */
#ifndef ANNOTATE_ANALYSIS_TABLES_TIME_SHARES_H
#define ANNOTATE_ANALYSIS_TABLES_TIME_SHARES_H

#include "analysis/summary/summary.h"

enum {
    SHARE_COUNTED,
    SHARE_SAMPLED,
    SHARE_KINDS
};

/* Functions are matched by their short names, which is all that perf's and Valgrind's spellings
 * have in common. The costs are self costs of each profile's lead event. */
typedef struct {
    Interner names;
    Table rows; /* StringId -> a cost for each of SHARE_KINDS */
    Cost totals[SHARE_KINDS];
    uint32_t *order; /* of the rows, by the larger of their shares */
} TimeShares;

TimeShares time_shares_make(const Summary *counted, const Summary *sampled);
void time_shares_free(TimeShares *shares);

/* From 0 to 1. */
double time_share(const TimeShares *shares, uint32_t row, size_t kind);

/* How many rows of `order` hold `threshold` percent of both profiles. */
uint32_t time_shares_significant(const TimeShares *shares, double threshold);
/* The sampled cost of the functions that both profiles have. */
Cost time_shares_sampled_in_both(const TimeShares *shares);

#endif
