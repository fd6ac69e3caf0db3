/* From a function to the line that stands for it, and back, for a view that moves between them. */
#ifndef ANNOTATE_ANALYSIS_TABLES_PLACES_H
#define ANNOTATE_ANALYSIS_TABLES_PLACES_H

#include "analysis/summary/metric.h"
#include "analysis/summary/summary.h"

/* Where the function spends most, its calls and inlined code included: in its own file if it has a
 * line there. Without any, the result is line 0 of that file. */
Line function_hottest_line(const Summary *summary, const Metric *metric, FunctionId id);

/* The function that spends most at a line, which can be one that the line was inlined in. False if
 * none has code there. */
bool line_hottest_function(const Summary *summary, const Metric *metric, StringId file,
                           uint32_t line, FunctionId *id);

#endif
