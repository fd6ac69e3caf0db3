/* Pairs the lines of two versions of a function, from their numbers and costs alone. */
#ifndef ANNOTATE_ANALYSIS_COMPARE_LINE_ALIGNMENT_H
#define ANNOTATE_ANALYSIS_COMPARE_LINE_ALIGNMENT_H

#include "model/cost.h"

typedef struct AlignedLine {
    uint32_t number;
    const Cost *costs;                 /* only the first is compared */
    const struct AlignedLine *partner; /* starts as NULL */
} AlignedLine;

/* Sets the partners. Both lists are sorted by number. Takes time in proportion to their length. */
void lines_align(AlignedLine *old, size_t old_count, AlignedLine *new, size_t new_count);

#endif
