/* The heap profile of one summary, as the HTML report's tables. */
#include "analysis/heap/heap.h"
#include "render/html/data.h"

static void write_sites(HtmlData *data, const HeapSummary *heap, Side side)
{
    HtmlRows rows = {0};
    for (uint32_t row = 0; row < heap->contexts.count; row++) {
        const HeapContext *site = table_key(&heap->contexts, row);
        HTML_PUSH(&rows, html_function(data, site->line.function, side),
                  html_intern(data, profile_text(heap->profile, site->line.file)), site->line.line,
                  html_intern_short_name(data, heap->profile, site->line.name),
                  html_intern(data, heap_line_doubt(&site->line)), site->path,
                  html_intern_short_name(data, heap->profile, site->through));
        html_push(&rows, table_values(&heap->contexts, row), HEAP_FIELDS);
    }
    html_write_table(data, "heapSites", &rows, "fn file line name doubt path through", HEAP_FIELDS);

    HTML_PUSH(&rows, 0, 0, 0, 0);
    for (uint32_t path = 1; path <= heap->paths.count; path++) {
        const HeapCall *call = heap_call(heap, path);
        HTML_PUSH(&rows, call->parent, html_intern_short_name(data, heap->profile, call->name),
                  html_intern(data, profile_text(heap->profile, call->file)), call->line);
    }
    html_write_table(data, "heapPaths", &rows, "parent name file line", 0);
}

bool html_write_heap(HtmlData *data, const Summary *summary, Side side, Error *error)
{
    HeapSummary heap;
    const bool ok = heap_summary_build_own(&heap, summary, error);
    if (ok && heap.processes > 0) {
        HtmlRows rows = {0};
        HTML_PUSH(&rows, heap.processes, heap.timeline.step, heap.timeline.peak_time);
        html_push(&rows, heap.totals, HEAP_FIELDS);
        html_write_table(data, "heap", &rows, "processes step peakTime", HEAP_FIELDS);
        html_push(&rows, heap.timeline.bytes, heap.timeline.count);
        html_write_table(data, "timeline", &rows, "bytes", 0);
        write_sites(data, &heap, side);
    }
    heap_summary_free(&heap);
    return ok;
}
