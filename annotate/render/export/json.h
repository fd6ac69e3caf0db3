/* The JSON export. docs/exports.md describes its fields. */
#ifndef ANNOTATE_RENDER_EXPORT_JSON_H
#define ANNOTATE_RENDER_EXPORT_JSON_H

#include "analysis/data/data.h"
#include "analysis/heap/heap.h"
#include "analysis/own/own_lines.h"

#include <stdio.h>

void render_json(FILE *out, const Summary *summary, const OwnLines *own, const HeapSummary *heap,
                 const HeapSummary *own_heap, const DataSummary *data, bool with_contexts);

#endif
