/* What the options of cgprof annotate ask for, and the report that answers them. */
#ifndef ANNOTATE_CLI_COMMANDS_ANNOTATE_REPORT_H
#define ANNOTATE_CLI_COMMANDS_ANNOTATE_REPORT_H

#include "cli/report.h"
#include "render/text/data.h"
#include "render/text/heap.h"
#include "render/text/terminal.h"
#include "render/text/trees.h"

enum {
    BY_FUNCTION = -1
};

typedef struct {
    const char *show, *sort;
    const char *time; /* a sampled profile, or NULL */
    double threshold;
    bool has_threshold; /* the user gave it */
    bool inclusive, percentages, automatic, library_source, stock_style;
    int by;     /* a GroupKind, or BY_FUNCTION */
    int calls;  /* ShownCalls flags */
    int colour; /* a ColourChoice */
    TreeViews trees;
    HeapView heap;
    DataView data;
    const char *disassemble; /* a glob, empty for the top functions, or NULL */
    uint32_t context, own_lines;
    SourcePath search;
    const char *profile; /* the first */
    TextList sources;
} AnnotateSettings;

/* Whether a view takes the place of the function table and its source. */
bool annotate_has_view(const AnnotateSettings *settings);
unsigned annotate_detail(const AnnotateSettings *settings);
ReportWriter annotate_write;

#endif
