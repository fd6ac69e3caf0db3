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

typedef struct {
    const char *title, *key;
    HeapField field; /* HEAP_SIZES stands for the mean size, which has no key */
} Column;

static const Column columns[] = {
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
    const Column *sort;
    SourceCache sources;
} Writer;

static const Column *find_column(const char *key, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        if (columns[i].key != NULL && strcmp(columns[i].key, key) == 0)
            return &columns[i];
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

static NumberText cell(const Cost *values, HeapField field)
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
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        fprintf(out, " %10s",
                values != NULL ? cell(values, columns[i].field).text : columns[i].title);
    fputc('\n', out);
}

static void write_function(const Writer *writer, const char *before, StringId id)
{
    const Profile *profile = writer->heap->profile;
    char *name = short_function_name(profile_text(profile, id));
    fputs(before, writer->out);
    text_write(writer->out, name, SYNTAX_PLAIN);
    free(name);
}

static void write_line_name(FILE *out, const char *path, uint32_t line)
{
    text_write(out, text_base_name(path), SYNTAX_PLAIN);
    if (line != 0)
        fprintf(out, ":%u", line);
}

static void write_place(Writer *writer, const HeapLine *line)
{
    const Profile *profile = writer->heap->profile;
    FILE *out = writer->out;
    const bool known = !same_string(line->file, UNKNOWN_NAME);
    const char *path = profile_text(
        profile, known ? line->file : profile_function(profile, line->function)->object);
    fputc('\n', out);
    const char *doubt = heap_line_doubt(line);
    if (*doubt == '\0')
        terminal_allow_cut(out);
    write_line_name(out, path, line->line);
    if (*doubt != '\0') {
        fprintf(out, " (%s)", doubt);
        terminal_allow_cut(out);
    }
    write_function(writer, " in ", line->name);
    bool newer = false;
    const char *text = known && line->line != 0
                           ? source_cache_line(&writer->sources, path, line->line, &newer)
                           : "";
    if (*text != '\0') {
        fputs(newer ? " (edited since):  " : ":  ", out);
        render_source_text(out, text);
    }
    fputc('\n', out);
}

static void write_callers(const Writer *writer, uint32_t path)
{
    for (int count = 0; path != 0 && count < MAX_CALLERS; count++) {
        const HeapCall *call = heap_call(writer->heap, path);
        write_function(writer, count == 0 ? " from " : " < ", call->name);
        if (call->line != 0) {
            fputs(" (", writer->out);
            write_line_name(writer->out, profile_text(writer->heap->profile, call->file),
                            call->line);
            fputc(')', writer->out);
        }
        path = call->parent;
    }
    fputs(path != 0 ? " < ..." : "", writer->out);
}

static void write_context(const Writer *writer, uint32_t row)
{
    const HeapSummary *heap = writer->heap;
    const HeapContext *context = table_key(&heap->contexts, row);
    const HeapField field = writer->sort->field;
    /* A share of one context's blocks would not explain the order. */
    const Cost *values = table_values(&heap->contexts, row);
    const NumberText figure =
        field == HEAP_TEMPORARY ? brief_count(values[field]) : cell(values, field);
    uint32_t path = context->path;
    const bool is_own = heap_line_is_own(&context->line);
    if (!is_own && path != 0 &&
        heap_call(heap, path)->function.index == context->line.function.index)
        path = heap_call(heap, path)->parent;
    terminal_ink(writer->out, INK_CALL);
    fprintf(writer->out, " %10s %s", figure.text, writer->sort->key);
    terminal_allow_cut(writer->out);
    if (!same_string(context->through, UNKNOWN_NAME))
        write_function(writer, " through ", context->through);
    else if (path == 0 && is_own)
        fputs(" directly", writer->out);
    else if (path == 0)
        fputs(context->path == 0 ? " from unknown callers" : " with no caller", writer->out);
    write_callers(writer, path);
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
        write_place(writer, table_key(&heap->lines, ranked[i]));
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
    const Column *sort = find_column(view->sort != NULL ? view->sort : "bytes", error);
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
