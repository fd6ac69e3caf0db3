/* Own lines in the order of a report, each with what it spends on; and own functions. */
#ifndef ANNOTATE_ANALYSIS_OWN_RANKED_H
#define ANNOTATE_ANALYSIS_OWN_RANKED_H

#include "analysis/own/own_lines.h"
#include "analysis/summary/call_graph.h"
#include "analysis/summary/ranking.h"

typedef struct {
    uint32_t *rows; /* of OwnLines.lines: those with any cost, hottest first */
    uint32_t count;
    FunctionRows spending; /* by row of OwnLines.lines: rows of OwnLines.spending, hottest first */
} RankedLines;

RankedLines ranked_lines_make(const OwnLines *own, const MetricList *keys);
void ranked_lines_free(RankedLines *ranked);

/* Takes the functions of C++ and Rust libraries out of the significant ones, but for the first
 * `kept` ranks: without inlining there are hundreds. One with a plain name, such as malloc or
 * operator new, stays, since scripts look for those. Gives how many it took. */
size_t ranking_drop_libraries(Ranking *ranking, const Summary *summary, size_t kept);

#endif
