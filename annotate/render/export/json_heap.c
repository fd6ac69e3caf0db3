/* Streams a heap summary as JSON, with one row on each line. */
#include "render/export/json_heap.h"

#include "render/json_profile.h"

#include <stdlib.h>

static const char *const field_names[HEAP_SIZES] = {
    "blocks",    "bytes",    "peak_blocks", "peak_bytes", "exit_blocks",   "exit_bytes", "freed",
    "temporary", "lifetime", "allocating",  "freeing",    "reallocations", "growth"};

/* Also closes the object. */
static void write_values(Json *json, const Cost *values)
{
    for (size_t i = 0; i < HEAP_SIZES; i++)
        json_integer(json, field_names[i], values[i]);
    json_integers(json, "sizes", values + HEAP_SIZES, CGPROF_HEAP_SIZE_CLASSES);
    json_end(json);
}

static void open_named(Json *json, const Profile *profile, FunctionId id, StringId file)
{
    Function function = *profile_function(profile, id);
    function.file = file;
    json_break(json);
    json_function(json, NULL, profile, &function);
}

static void write_path(Json *json, const char *key, uint32_t path)
{
    if (path == 0)
        json_null(json, key);
    else
        json_integer(json, key, path - 1);
}

static void write_rows(Json *json, const HeapSummary *heap, const char *key, const Table *table)
{
    uint32_t *rows = heap_ranked(heap, table, HEAP_BYTES);
    json_array(json, key);
    for (uint32_t i = 0; i < table->count; i++) {
        const HeapLine *line = table_key(table, rows[i]); /* a HeapContext starts with one */
        open_named(json, heap->profile, line->function, line->file);
        json_integer(json, "line", line->line);
        if (table == &heap->contexts)
            write_path(json, "path", ((const HeapContext *)table_key(table, rows[i]))->path);
        write_values(json, table_values(table, rows[i]));
    }
    json_end(json);
    free(rows);
}

static void write_own_lines(Json *json, const HeapSummary *heap)
{
    static const char *const kinds[] = {[HEAP_LINE_ALLOCATING] = "none",
                                        [HEAP_LINE_OWN_UNKNOWN] = "unknown",
                                        [HEAP_LINE_OWN] = "exact",
                                        [HEAP_LINE_SHARED] = "recursion"};
    uint32_t *rows = heap_ranked(heap, &heap->lines, HEAP_BYTES);
    json_array(json, "own_lines");
    for (uint32_t i = 0; i < heap->lines.count; i++) {
        const HeapLine *line = table_key(&heap->lines, rows[i]);
        const Function function = {profile_function(heap->profile, line->function)->object,
                                   line->file, line->name};
        json_break(json);
        json_function(json, NULL, heap->profile, &function);
        json_integer(json, "line", line->line);
        json_string(json, "own", kinds[line->kind]);
        write_values(json, table_values(&heap->lines, rows[i]));
    }
    json_end(json);
    free(rows);
}

static void write_contexts(Json *json, const HeapSummary *heap)
{
    write_rows(json, heap, "contexts", &heap->contexts);
    json_array(json, "paths");
    for (uint32_t path = 1; path <= heap->paths.count; path++) {
        const HeapCall *call = heap_call(heap, path);
        open_named(json, heap->profile, call->function,
                   profile_function(heap->profile, call->function)->file);
        write_path(json, "parent", call->parent);
        json_end(json);
    }
    json_end(json);
}

static void write_timeline(Json *json, const HeapTimeline *timeline)
{
    json_object(json, "timeline");
    json_integer(json, "peak_time", timeline->peak_time);
    json_integer(json, "peak_bytes", timeline->peak_bytes);
    json_integer(json, "step", timeline->step);
    json_integers(json, "bytes", timeline->bytes, timeline->count);
    json_end(json);
}

void render_json_heap(Json *json, const char *key, const HeapSummary *heap,
                      const HeapSummary *by_own_line, bool with_contexts)
{
    if (heap->processes == 0) {
        json_null(json, key);
        return;
    }
    json_object(json, key);
    json_integer(json, "processes", heap->processes);
    json_object(json, "totals");
    write_values(json, heap->totals);
    write_timeline(json, &heap->timeline);
    write_rows(json, heap, "lines", &heap->lines);
    write_own_lines(json, by_own_line);
    if (with_contexts)
        write_contexts(json, heap);
    json_end(json);
}
