/* The heap report for the terminal. */
#ifndef ANNOTATE_RENDER_TEXT_HEAP_H
#define ANNOTATE_RENDER_TEXT_HEAP_H

#include "analysis/heap/heap.h"
#include "render/text/report.h"

enum {
    HEAP_REPORT_WIDTH = 100
};

typedef struct {
    bool shown;
    const char *sort; /* a column's key, or NULL */
    uint32_t lines;   /* how many to list */
} HeapView;

/* heap.c */
bool render_heap(FILE *out, const TextReport *report, const HeapView *view, Error *error);

/* heap_charts.c: the totals, the timeline and the histogram of sizes. */
void render_heap_overview(FILE *out, const HeapSummary *heap, const Summary *summary);

#endif
