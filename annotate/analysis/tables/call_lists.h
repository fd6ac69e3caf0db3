/* Each function's calls in or out, hottest first. */
#ifndef ANNOTATE_ANALYSIS_TABLES_CALL_LISTS_H
#define ANNOTATE_ANALYSIS_TABLES_CALL_LISTS_H

#include "analysis/summary/call_graph.h"
#include "analysis/summary/metric.h"

/* Groups a table of Edge -> CALL_COUNT, CALL_COSTS by callee if `incoming`, else by caller. */
FunctionRows call_lists(const Table *edges, uint32_t function_count, bool incoming,
                        const MetricList *keys);

#endif
