/* The writers behind cgprof export. docs/exports.md describes their formats. */
#ifndef ANNOTATE_RENDER_EXPORT_EXPORT_H
#define ANNOTATE_RENDER_EXPORT_EXPORT_H

#include "analysis/summary/metric.h"
#include "analysis/summary/summary.h"

#include <stdio.h>

typedef struct {
    const Summary *summary;
    Metric metric;            /* --event, or the lead event */
    const ContextTree *paths; /* for the formats that hold stacks */
    bool estimated;           /* the paths are */
    bool with_contexts;       /* the JSON has the tree */
} Export;

/* For the formats that spell out each path, whose size is the number of paths times their depth. */
#define SMALLER_EXPORT_TEXT "--to=speedscope has no such limit, and --focus or --hide makes less."

typedef bool ExportWriter(FILE *out, const Export *export, Error *error);

ExportWriter export_cachegrind, export_csv, export_folded, export_pprof, export_speedscope;

#endif
