/* Streams a summary as JSON, with one function on each line. */
#include "render/export/json.h"

#include "analysis/summary/call_graph.h"
#include "analysis/summary/ranking.h"
#include "render/export/json_heap.h"
#include "render/json_text.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    JSON_VERSION = 1
};

typedef struct {
    FILE *out;
    const Summary *summary;
    const Profile *profile;
    FunctionRows lines, edges;
} Writer;

static void write_name(const Writer *writer, const char *before, StringId name)
{
    json_write_string(writer->out, before, profile_text(writer->profile, name));
}

static void write_costs(const Writer *writer, const char *key, const Cost *costs)
{
    fprintf(writer->out, ",\"%s\":{", key);
    for (size_t event = 0; event < writer->profile->event_count; event++) {
        write_name(writer, event > 0 ? "," : "", writer->profile->events[event]);
        fprintf(writer->out, ":%" PRId64, costs[event]);
    }
    fputc('}', writer->out);
}

static void write_notes(const Writer *writer, const char *key, NoteKind kind)
{
    fprintf(writer->out, ",\"%s\":[", key);
    uint32_t cursor = 0;
    const char *text = NULL;
    for (const char *comma = ""; (text = profile_next_note(writer->profile, kind, &cursor)) != NULL;
         comma = ",")
        json_write_string(writer->out, comma, text);
    fputc(']', writer->out);
}

/* Opens an object with the fields that functions and callees have in common. */
static void open_function(const Writer *writer, FunctionId id, Cost calls, const Cost *inclusive,
                          bool estimated)
{
    json_open_function(writer->out, "", writer->profile, profile_function(writer->profile, id));
    fprintf(writer->out, ",\"calls\":%" PRId64, calls);
    write_costs(writer, "inclusive", inclusive);
    fprintf(writer->out, ",\"estimated\":%s", estimated ? "true" : "false");
}

static void write_line(const Writer *writer, uint32_t row)
{
    const Line *line = table_key(&writer->summary->lines, row);
    write_name(writer, "{\"file\":", line->file);
    fprintf(writer->out, ",\"line\":%" PRIu32, line->line);
    write_costs(writer, "self", table_values(&writer->summary->lines, row));
}

static void write_callee(const Writer *writer, uint32_t row)
{
    const Edge *edge = table_key(&writer->summary->edges, row);
    const Cost *values = table_values(&writer->summary->edges, row);
    open_function(writer, edge->callee, values[CALL_COUNT], values + CALL_COSTS,
                  summary_call_is_estimated(writer->summary, edge->caller, edge->callee));
}

static int compare_lines(const void *a, const void *b, void *context)
{
    const Summary *summary = context;
    return summary_compare_lines(summary, table_key(&summary->lines, *(const uint32_t *)a),
                                 table_key(&summary->lines, *(const uint32_t *)b));
}

static int compare_callees(const void *a, const void *b, void *context)
{
    const Summary *summary = context;
    const Edge *left = table_key(&summary->edges, *(const uint32_t *)a);
    const Edge *right = table_key(&summary->edges, *(const uint32_t *)b);
    return profile_compare_functions(summary->profile, left->callee, right->callee);
}

static void write_array(const Writer *writer, const char *key, const uint32_t *rows, size_t count,
                        void (*open_row)(const Writer *, uint32_t))
{
    fprintf(writer->out, ",\"%s\":[", key);
    for (size_t i = 0; i < count; i++) {
        open_row(writer, rows[i]);
        fputs(i + 1 < count ? "}," : "}", writer->out);
    }
    fputc(']', writer->out);
}

static void write_rows(const Writer *writer, const char *key, const FunctionRows *groups,
                       FunctionId id, RowOrder *order, void (*open_row)(const Writer *, uint32_t))
{
    uint32_t *rows = groups->rows + groups->first[id.index];
    const size_t count = groups->first[id.index + 1] - groups->first[id.index];
    qsort_r(rows, count, sizeof *rows, order, (void *)writer->summary);
    write_array(writer, key, rows, count, open_row);
}

static void write_functions(const Writer *writer)
{
    const MetricList keys = {{metric_of_event(writer->profile, 0)}, 1};
    const Ranking ranking = rank_functions(writer->summary, &keys, false);
    fputs(",\"functions\":[\n", writer->out);
    for (size_t i = 0; i < ranking.count && !ferror(writer->out); i++) {
        const FunctionId id = ranking.functions[i];
        const FunctionSummary *function = &writer->summary->functions[id.index];
        open_function(writer, id, function->calls, function->inclusive, function->estimated);
        write_costs(writer, "self", function->self);
        write_rows(writer, "lines", &writer->lines, id, compare_lines, write_line);
        write_rows(writer, "callees", &writer->edges, id, compare_callees, write_callee);
        fputs(i + 1 < ranking.count ? "},\n" : "}\n", writer->out);
    }
    fputc(']', writer->out);
    free(ranking.functions);
}

static void open_region(const Writer *writer, uint32_t row)
{
    const Table *regions = &writer->summary->regions;
    write_name(writer, "{\"name\":", *(const StringId *)table_key(regions, row));
    write_costs(writer, "totals", table_values(regions, row));
    write_costs(writer, "self", table_values(regions, row) + writer->profile->event_count);
}

static void open_thread(const Writer *writer, uint32_t row)
{
    const uint32_t *number = table_key(&writer->summary->threads, row);
    fprintf(writer->out, "{\"id\":%" PRIu32, *number);
    json_write_string(writer->out, ",\"name\":", profile_thread_name(writer->profile, *number));
    write_costs(writer, "totals", table_values(&writer->summary->threads, row));
}

static void write_ranked(const Writer *writer, const char *key, const Table *table,
                         void (*open_row)(const Writer *, uint32_t))
{
    const Metric first = metric_of_event(writer->profile, 0);
    uint32_t *rows = rank_rows(table, &first);
    write_array(writer, key, rows, table->count, open_row);
    free(rows);
}

/* Flat, because JSON parsers limit nesting. */
static void write_contexts(const Writer *writer)
{
    const ContextTree *tree = &writer->summary->tree;
    uint32_t *places = memory_zeroed(tree->count, sizeof *places), count = 0;
    fputs(",\"contexts\":[", writer->out);
    for (uint32_t at = CONTEXT_ROOT; (at = context_tree_next(tree, at, true)) != CONTEXT_ROOT;) {
        const ContextNode *node = &tree->nodes[at];
        fputs(count > 0 ? ",\n" : "\n", writer->out);
        places[at] = count++;
        json_open_function(writer->out, "", writer->profile,
                           profile_function(writer->profile, node->function));
        fprintf(writer->out, ",\"depth\":%" PRIu32 ",\"parent\":", node->depth);
        if (node->parent == CONTEXT_ROOT)
            fputs("null", writer->out);
        else
            fprintf(writer->out, "%" PRIu32, places[node->parent]);
        write_costs(writer, "self", node->self);
        write_costs(writer, "inclusive", node->inclusive);
        fputc('}', writer->out);
    }
    fputc(']', writer->out);
    free(places);
}

void render_json(FILE *out, const Summary *summary, const HeapSummary *heap)
{
    Writer writer = {
        .out = out,
        .summary = summary,
        .profile = summary->profile,
        .lines = function_rows(summary->function_count, &summary->lines, offsetof(Line, function)),
        .edges = function_rows(summary->function_count, &summary->edges, offsetof(Edge, caller)),
    };
    fprintf(out, "{\"version\":%d,\"events\":[", JSON_VERSION);
    for (size_t event = 0; event < writer.profile->event_count; event++)
        write_name(&writer, event > 0 ? "," : "", writer.profile->events[event]);
    fprintf(out, "],\"parts\":%" PRIu32, writer.profile->part_count);
    write_notes(&writer, "commands", NOTE_COMMAND);
    write_notes(&writer, "descriptions", NOTE_DESCRIPTION);
    write_notes(&writer, "warnings", NOTE_WARNING);
    write_costs(&writer, "totals", summary->totals);
    fprintf(out, ",\"from_contexts\":%s", summary->from_contexts ? "true" : "false");
    write_ranked(&writer, "regions", &summary->regions, open_region);
    write_ranked(&writer, "threads", &summary->threads, open_thread);
    write_functions(&writer);
    if (writer.profile->detail & DETAIL_CONTEXTS)
        write_contexts(&writer);
    fputs(",\"heap\":", out);
    render_json_heap(out, heap);
    fputs("}\n", out);
    function_rows_free(&writer.lines);
    function_rows_free(&writer.edges);
}
