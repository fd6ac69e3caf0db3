/* The heap report for the terminal. */
#ifndef ANNOTATE_RENDER_TEXT_HEAP_H
#define ANNOTATE_RENDER_TEXT_HEAP_H

#include "analysis/heap/heap.h"
#include "render/text/report.h"

enum {
    HEAP_REPORT_WIDTH = 100,
    HEAP_COLUMN_COUNT = 9
};

typedef struct {
    bool shown;
    const char *sort; /* a column's key, or NULL */
    uint32_t lines;   /* how many to list */
} HeapView;

typedef struct {
    const char *title, *key;
    HeapField field; /* HEAP_SIZES stands for the mean size, which has no key */
} HeapColumn;

/* heap.c */
extern const HeapColumn heap_columns[HEAP_COLUMN_COUNT];
NumberText heap_cell(const Cost *values, HeapField field);

/* Neither ends the line. A context starts with a blank. */
void render_heap_place(FILE *out, const HeapSummary *heap, SourceCache *sources,
                       const HeapLine *line);
void render_heap_context(FILE *out, const HeapSummary *heap, const HeapContext *context);

bool render_heap(FILE *out, const TextReport *report, const HeapView *view, Error *error);

/* heap_charts.c: the totals, the timeline and the histogram of sizes. */
void render_heap_overview(FILE *out, const HeapSummary *heap, const Summary *summary);

#endif
