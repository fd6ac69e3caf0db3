/* Which lines of two builds are the same one, though code above them was edited. */
#ifndef ANNOTATE_ANALYSIS_COMPARE_LINE_PAIRS_H
#define ANNOTATE_ANALYSIS_COMPARE_LINE_PAIRS_H

#include "analysis/compare/pairing.h"
#include "analysis/summary/summary.h"

typedef struct {
    uint32_t rows[SIDES]; /* TABLE_NO_ROW on a side that lacks the line */
} LinePair;

typedef ARRAY(LinePair) LinePairs;

/* The tables' keys are Lines. Those of one function and file are aligned by their first value
 * (line_alignment.h). Every row is in one pair. The caller frees the items. */
LinePairs line_pairs_find(const Table *const tables[SIDES]);

#endif
