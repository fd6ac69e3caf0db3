/* Streams a heap summary as JSON, with one row on each line. */
#include "render/export/json_heap.h"

#include "render/json_text.h"

#include <inttypes.h>
#include <stdlib.h>

static const char *const field_names[HEAP_SIZES] = {
    "blocks",    "bytes",    "peak_blocks", "peak_bytes", "exit_blocks",   "exit_bytes", "freed",
    "temporary", "lifetime", "allocating",  "freeing",    "reallocations", "growth"};

static void write_list(FILE *out, const char *key, const Cost *numbers, size_t count)
{
    fprintf(out, "\"%s\":[", key);
    for (size_t i = 0; i < count; i++)
        fprintf(out, "%s%" PRId64, i > 0 ? "," : "", numbers[i]);
    fputc(']', out);
}

/* Closes the object. */
static void write_values(FILE *out, const Cost *values)
{
    for (size_t i = 0; i < HEAP_SIZES; i++)
        fprintf(out, "\"%s\":%" PRId64 ",", field_names[i], values[i]);
    write_list(out, "sizes", values + HEAP_SIZES, CGPROF_HEAP_SIZE_CLASSES);
    fputc('}', out);
}

static void open_named(FILE *out, const Profile *profile, FunctionId id, StringId file)
{
    Function function = *profile_function(profile, id);
    function.file = file;
    json_open_function(out, "\n", profile, &function);
    fputc(',', out);
}

static void write_path(FILE *out, const char *key, uint32_t path, char after)
{
    if (path == 0)
        fprintf(out, "\"%s\":null%c", key, after);
    else
        fprintf(out, "\"%s\":%" PRIu32 "%c", key, path - 1, after);
}

static void write_rows(FILE *out, const HeapSummary *heap, const char *key, const Table *table)
{
    uint32_t *rows = heap_ranked(heap, table, HEAP_BYTES);
    fprintf(out, ",\"%s\":[", key);
    for (uint32_t i = 0; i < table->count; i++) {
        const Line *line = table_key(table, rows[i]); /* a HeapContext starts with one */
        fputs(i > 0 ? "," : "", out);
        open_named(out, heap->profile, line->function, line->file);
        fprintf(out, "\"line\":%" PRIu32 ",", line->line);
        if (table == &heap->contexts)
            write_path(out, "path", ((const HeapContext *)table_key(table, rows[i]))->path, ',');
        write_values(out, table_values(table, rows[i]));
    }
    fputc(']', out);
    free(rows);
}

static void write_contexts(FILE *out, const HeapSummary *heap)
{
    write_rows(out, heap, "contexts", &heap->contexts);
    fputs(",\"paths\":[", out);
    for (uint32_t path = 1; path <= heap->paths.count; path++) {
        const HeapCall *call = heap_call(heap, path);
        fputs(path > 1 ? "," : "", out);
        open_named(out, heap->profile, call->function,
                   profile_function(heap->profile, call->function)->file);
        write_path(out, "parent", call->parent, '}');
    }
    fputc(']', out);
}

void render_json_heap(FILE *out, const HeapSummary *heap)
{
    if (heap->processes == 0) {
        fputs("null", out);
        return;
    }
    const HeapTimeline *timeline = &heap->timeline;
    fprintf(out, "{\"processes\":%" PRIu32 ",\"totals\":{", heap->processes);
    write_values(out, heap->totals);
    fprintf(out,
            ",\"timeline\":{\"peak_time\":%" PRId64 ",\"peak_bytes\":%" PRId64 ",\"step\":%" PRId64
            ",",
            timeline->peak_time, timeline->peak_bytes, timeline->step);
    write_list(out, "bytes", timeline->bytes, timeline->count);
    fputc('}', out);
    write_rows(out, heap, "lines", &heap->lines);
    if (heap->profile->detail & DETAIL_CONTEXTS)
        write_contexts(out, heap);
    fputc('}', out);
}
