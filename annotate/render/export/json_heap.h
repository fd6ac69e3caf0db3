/* The "heap" of the JSON export. docs/heap.md describes its fields. */
#ifndef ANNOTATE_RENDER_EXPORT_JSON_HEAP_H
#define ANNOTATE_RENDER_EXPORT_JSON_HEAP_H

#include "analysis/heap/heap.h"
#include "base/json.h"

#include <stdio.h>

/* An object, or null if there is no heap profile. */
/* `by_own_line` is from heap_summary_build_own. */
void render_json_heap(Json *json, const char *key, const HeapSummary *heap,
                      const HeapSummary *by_own_line, bool with_contexts);

#endif
