/* Costs by FILE:FUNCTION, as callgrind_annotate has them: the lines that a function has from
 * another file are a row of their own, and objects do not tell rows apart. */
#ifndef ANNOTATE_ANALYSIS_TABLES_FILE_FUNCTIONS_H
#define ANNOTATE_ANALYSIS_TABLES_FILE_FUNCTIONS_H

#include "analysis/summary/metric.h"
#include "analysis/summary/summary.h"

typedef struct {
    Table rows;        /* Function without its object -> self or inclusive costs */
    StringId *objects; /* by row; unknown for inlined lines */
    Table calls;       /* an Edge of row numbers -> CALL_COUNT, CALL_COSTS */
    uint32_t *order;   /* hottest first */
    uint32_t significant;
} FileFunctions;

/* Needs DETAIL_LINES. False on overflow. Call file_functions_free in either case. */
bool file_functions_build(FileFunctions *table, const Summary *summary, const MetricList *keys,
                          bool inclusive);
void file_functions_free(FileFunctions *table);

/* With its object. */
Function file_functions_at(const FileFunctions *table, uint32_t row);

#endif
