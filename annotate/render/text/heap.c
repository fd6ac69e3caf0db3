/* The table of own lines, or allocating ones, each with its main calling contexts. */
#include "render/text/heap.h"

#include "analysis/names/spellings.h"
#include "base/text.h"
#include "render/text/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    MAX_CALLERS = 12,
    EXACT_BELOW = 100000000 /* larger counts are rounded, so that nine columns fit */
};

const HeapColumn heap_columns[HEAP_COLUMN_COUNT] = {
    {"Blocks", "blocks", HEAP_BLOCKS},
    {"Bytes", "bytes", HEAP_BYTES},
    {"Mean size", NULL, HEAP_SIZES},
    {"At peak", "peak", HEAP_PEAK_BYTES},
    {"At exit", "exit", HEAP_LIVE_BYTES},
    {"Temporary", "temporary", HEAP_TEMPORARY},
    {"Lifetime", "lifetime", HEAP_LIFETIME},
    {"Growth", "growth", HEAP_GROWTH},
    {"Allocator", "allocator", HEAP_ALLOCATING},
};

typedef struct {
    FILE *out;
    const HeapSummary *heap;
    const HeapColumn *sort;
    SourceCache sources;
} Writer;

static const HeapColumn *find_column(const char *key, Error *error)
{
    for (size_t i = 0; i < HEAP_COLUMN_COUNT; i++)
        if (heap_columns[i].key != NULL && strcmp(heap_columns[i].key, key) == 0)
            return &heap_columns[i];
    error_set(error,
              "--heap sorts by blocks, bytes, peak, exit, temporary, lifetime, growth or "
              "allocator, not '%s'",
              key);
    return NULL;
}

static NumberText brief_count(Cost count)
{
    if (count < EXACT_BELOW)
        return text_count(count);
    const char *unit = "MGTPE";
    double value = (double)count / 1e6;
    for (; value >= 1000; unit++)
        value /= 1000;
    NumberText number;
    snprintf(number.text, sizeof number.text, "%.1f%c", value, *unit);
    return number;
}

NumberText heap_cell(const Cost *values, HeapField field)
{
    const NumberText none = {"."};
    const Cost blocks = values[HEAP_BLOCKS];
    switch (field) {
    case HEAP_SIZES:
        return blocks == 0 ? none : brief_count(values[HEAP_BYTES] / blocks);
    case HEAP_TEMPORARY:
        return blocks == 0 ? none : text_percent(values[field], blocks);
    case HEAP_LIFETIME:
        return values[HEAP_FREED] == 0 ? none : brief_count(heap_mean_lifetime(values));
    case HEAP_GROWTH:
        return values[HEAP_REALLOCATIONS] == 0 ? none : brief_count(values[field]);
    case HEAP_ALLOCATING:
        return brief_count(heap_allocator_cost(values));
    default:
        return brief_count(values[field]);
    }
}

/* Without values, the titles. */
static void write_cells(FILE *out, const Cost *values)
{
    for (size_t i = 0; i < HEAP_COLUMN_COUNT; i++)
        fprintf(out, " %10s",
                values != NULL ? heap_cell(values, heap_columns[i].field).text
                               : heap_columns[i].title);
    fputc('\n', out);
}

static void write_function(FILE *out, const HeapSummary *heap, const char *before, StringId id)
{
    char *name = short_function_name(profile_text(heap->profile, id));
    fputs(before, out);
    text_write(out, name, SYNTAX_PLAIN);
    free(name);
}

static void write_line_name(FILE *out, const char *path, uint32_t line)
{
    text_write(out, text_base_name(path), SYNTAX_PLAIN);
    if (line != 0)
        fprintf(out, ":%u", line);
}

void render_heap_place(FILE *out, const HeapSummary *heap, SourceCache *sources,
                       const HeapLine *line)
{
    const Profile *profile = heap->profile;
    const bool known = !same_string(line->file, UNKNOWN_NAME);
    const char *path = profile_text(
        profile, known ? line->file : profile_function(profile, line->function)->object);
    const char *doubt = heap_line_doubt(line);
    if (*doubt == '\0')
        terminal_allow_cut(out);
    write_line_name(out, path, line->line);
    if (*doubt != '\0') {
        fprintf(out, " (%s)", doubt);
        terminal_allow_cut(out);
    }
    write_function(out, heap, " in ", line->name);
    bool newer = false;
    const char *text =
        known && line->line != 0 ? source_cache_line(sources, path, line->line, &newer) : "";
    if (*text != '\0') {
        fputs(newer ? " (edited since):  " : ":  ", out);
        render_source_text(out, text);
    }
}

static void write_callers(FILE *out, const HeapSummary *heap, uint32_t path)
{
    for (int count = 0; path != 0 && count < MAX_CALLERS; count++) {
        const HeapCall *call = heap_call(heap, path);
        write_function(out, heap, count == 0 ? " from " : " < ", call->name);
        if (call->line != 0) {
            fputs(" (", out);
            write_line_name(out, profile_text(heap->profile, call->file), call->line);
            fputc(')', out);
        }
        path = call->parent;
    }
    fputs(path != 0 ? " < ..." : "", out);
}

void render_heap_context(FILE *out, const HeapSummary *heap, const HeapContext *context)
{
    uint32_t path = context->path;
    const bool is_own = heap_line_is_own(&context->line);
    if (!is_own && path != 0 &&
        heap_call(heap, path)->function.index == context->line.function.index)
        path = heap_call(heap, path)->parent;
    if (!same_string(context->through, UNKNOWN_NAME))
        write_function(out, heap, " through ", context->through);
    else if (path == 0 && is_own)
        fputs(" directly", out);
    else if (path == 0)
        fputs(context->path == 0 ? " from unknown callers" : " with no caller", out);
    write_callers(out, heap, path);
}

static void write_context(const Writer *writer, uint32_t row)
{
    const HeapSummary *heap = writer->heap;
    const HeapField field = writer->sort->field;
    /* A share of one context's blocks would not explain the order. */
    const Cost *values = table_values(&heap->contexts, row);
    const NumberText figure =
        field == HEAP_TEMPORARY ? brief_count(values[field]) : heap_cell(values, field);
    terminal_ink(writer->out, INK_CALL);
    fprintf(writer->out, " %10s %s", figure.text, writer->sort->key);
    terminal_allow_cut(writer->out);
    render_heap_context(writer->out, heap, table_key(&heap->contexts, row));
    terminal_ink(writer->out, INK_PLAIN);
    fputc('\n', writer->out);
}

static void write_lines(Writer *writer, uint32_t most)
{
    const HeapSummary *heap = writer->heap;
    FILE *out = writer->out;
    uint32_t *ranked = heap_ranked(heap, &heap->lines, writer->sort->field);
    HeapTopContexts *contexts = heap_top_contexts(heap, writer->sort->field);
    terminal_heading(out, "Allocating lines, by ", writer->sort->key);
    fputs("Lifetime (a freed block's mean) and Allocator are instructions. Growth is bytes added "
          "by realloc.\n\n",
          out);
    write_cells(out, NULL);
    for (uint32_t i = 0; i < MIN(most, heap->lines.count); i++) {
        const HeapTopContexts *own = &contexts[ranked[i]];
        fputc('\n', out);
        render_heap_place(out, heap, &writer->sources, table_key(&heap->lines, ranked[i]));
        fputc('\n', out);
        write_cells(out, table_values(&heap->lines, ranked[i]));
        for (uint32_t j = 0; heap->paths.count > 0 && j < MIN(own->count, HEAP_TOP_CONTEXTS); j++)
            write_context(writer, own->rows[j]);
        if (own->count > HEAP_TOP_CONTEXTS)
            fprintf(out, "%12sand %s more\n", "", text_count(own->count - HEAP_TOP_CONTEXTS).text);
    }
    if (heap->lines.count > most)
        fprintf(out, "\nNot listed: %s more. --heap-lines=N lists N lines.\n",
                text_count(heap->lines.count - most).text);
    free(contexts);
    free(ranked);
}

bool render_heap(FILE *out, const TextReport *report, const HeapView *view, Error *error)
{
    const HeapColumn *sort = find_column(view->sort != NULL ? view->sort : "bytes", error);
    if (sort == NULL)
        return false;
    HeapSummary heap;
    const bool ok = heap_summary_build_own(&heap, report->summary, error) &&
                    (heap.processes > 0 || FAIL(error, HEAP_MISSING_TEXT));
    if (ok) {
        render_overview(out, report);
        render_heap_overview(out, &heap, report->summary);
    }
    if (ok && heap.lines.count > 0) {
        Writer writer = {out, &heap, sort, {.search = &report->search}};
        write_lines(&writer, view->lines);
        source_cache_free(&writer.sources);
    }
    heap_summary_free(&heap);
    return ok;
}
