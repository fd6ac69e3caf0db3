/* The heap profile of one summary, as the HTML report's tables. */
#include "analysis/heap/stacks.h"
#include "render/html/data.h"

/* An inlined function has no id in this profile, so the page knows it by its name. */
static void write_frames(HtmlData *data, const Summary *summary, const Table *frames, Side side)
{
    const Profile *profile = summary->profile;
    HtmlRows rows = {0};
    HTML_PUSH(&rows, 0, 0, 0);
    for (uint32_t row = 0; row < frames->count; row++) {
        const HeapFrame *frame = table_key(frames, row);
        if (same_string(frame->inlined, UNKNOWN_NAME))
            HTML_PUSH(&rows, frame->parent, html_function(data, frame->function, side), 0);
        else
            HTML_PUSH(&rows, frame->parent,
                      summary->filter.short_names
                          ? html_intern_short_name(data, profile, frame->inlined)
                          : html_intern(data, profile_text(profile, frame->inlined)),
                      1);
    }
    html_write_table(data, "heapFrames", &rows, "parent id inlined", 0);
}

static void write_sites(HtmlData *data, const HeapSummary *heap, const Table *stacks, Side side)
{
    HtmlRows rows = {0};
    for (uint32_t row = 0; row < stacks->count; row++) {
        const HeapStack *stack = table_key(stacks, row);
        const HeapContext *site = table_key(&heap->contexts, stack->context);
        HTML_PUSH(&rows, html_function(data, site->line.function, side),
                  html_intern(data, profile_text(heap->profile, site->line.file)), site->line.line,
                  html_intern_short_name(data, heap->profile, site->line.name),
                  html_intern(data, heap_line_doubt(&site->line)), site->path,
                  html_intern_short_name(data, heap->profile, site->through), stack->stack);
        html_push(&rows, table_values(stacks, row), HEAP_FIELDS);
    }
    html_write_table(data, "heapSites", &rows, "fn file line name doubt path through stack",
                     HEAP_FIELDS);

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
    bool ok = heap_summary_build_own(&heap, summary, error);
    if (ok && heap.processes > 0) {
        HtmlRows rows = {0};
        HTML_PUSH(&rows, heap.processes, heap.timeline.step, heap.timeline.peak_time);
        html_push(&rows, heap.totals, HEAP_FIELDS);
        html_write_table(data, "heap", &rows, "processes step peakTime", HEAP_FIELDS);
        html_push(&rows, heap.timeline.bytes, heap.timeline.count);
        html_write_table(data, "timeline", &rows, "bytes", 0);
        HeapStacks stacks;
        ok = heap_stacks_build(&stacks, &heap, &summary->filter) || FAIL(error, COST_OVERFLOW_TEXT);
        write_sites(data, &heap, &stacks.stacks, side);
        write_frames(data, summary, &stacks.frames, side);
        heap_stacks_free(&stacks);
    }
    heap_summary_free(&heap);
    return ok;
}
