/* How the heap profiles of several parts and processes combine. */
#ifndef ANNOTATE_ANALYSIS_HEAP_PARTS_H
#define ANNOTATE_ANALYSIS_HEAP_PARTS_H

#include "analysis/heap/heap.h"

/* Sets `processes`, `roles` and `timeline`, for one part or, with 0, all. False on overflow. */
bool heap_combine_parts(HeapSummary *heap, uint32_t only_part);

#endif
