/* Streams a summary as JSON, with one function on each line. */
#include "render/export/json.h"

#include "analysis/own/ranked.h"
#include "analysis/summary/call_graph.h"
#include "analysis/summary/ranking.h"
#include "render/export/json_data.h"
#include "render/export/json_heap.h"
#include "render/json_profile.h"

#include <stdlib.h>

enum {
    JSON_VERSION = 1
};

typedef struct {
    Json *json;
    const Summary *summary;
    const Profile *profile;
    CycleColumns cycles;
    FunctionRows lines, edges;
} Writer;

static void write_costs(const Writer *writer, const char *key, const Cost *costs)
{
    json_object(writer->json, key);
    for (size_t event = 0; event < writer->profile->event_count; event++)
        json_integer(writer->json, profile_event_name(writer->profile, event), costs[event]);
    json_end(writer->json);
}

/* Opens an object with the fields that functions and callees have in common. */
static void open_function(const Writer *writer, FunctionId id, Cost calls, const Cost *inclusive,
                          bool estimated)
{
    json_function(writer->json, NULL, writer->profile, profile_function(writer->profile, id));
    json_integer(writer->json, "calls", calls);
    write_costs(writer, "inclusive", inclusive);
    json_bool(writer->json, "estimated", estimated);
}

static void open_line(const Writer *writer, uint32_t row)
{
    const Line *line = table_key(&writer->summary->lines, row);
    json_object(writer->json, NULL);
    json_string(writer->json, "file", profile_text(writer->profile, line->file));
    json_integer(writer->json, "line", line->line);
    write_costs(writer, "self", table_values(&writer->summary->lines, row));
}

static void open_callee(const Writer *writer, uint32_t row)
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
    json_array(writer->json, key);
    for (size_t i = 0; i < count; i++) {
        open_row(writer, rows[i]);
        json_end(writer->json);
    }
    json_end(writer->json);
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
    const MetricList keys = {{metric_lead(writer->profile)}, 1};
    const Ranking ranking = rank_functions(writer->summary, &keys, false);
    json_array(writer->json, "functions");
    json_break(writer->json);
    for (size_t i = 0; i < ranking.count && !ferror(writer->json->out); i++) {
        const FunctionId id = ranking.functions[i];
        const FunctionSummary *function = &writer->summary->functions[id.index];
        open_function(writer, id, function->calls, function->inclusive, function->estimated);
        write_costs(writer, "self", function->self);
        json_verdict(writer->json, "verdict", &writer->cycles, function->self);
        write_rows(writer, "lines", &writer->lines, id, compare_lines, open_line);
        write_rows(writer, "callees", &writer->edges, id, compare_callees, open_callee);
        json_end(writer->json);
        json_break(writer->json);
    }
    json_end(writer->json);
    free(ranking.functions);
}

static void open_region(const Writer *writer, uint32_t row)
{
    const Table *regions = &writer->summary->regions;
    const StringId *name = table_key(regions, row);
    json_object(writer->json, NULL);
    json_string(writer->json, "name", profile_text(writer->profile, *name));
    write_costs(writer, "totals", table_values(regions, row));
    write_costs(writer, "self", table_values(regions, row) + writer->profile->event_count);
}

static void open_thread(const Writer *writer, uint32_t row)
{
    const uint32_t *number = table_key(&writer->summary->threads, row);
    json_object(writer->json, NULL);
    json_integer(writer->json, "id", *number);
    json_string(writer->json, "name", profile_thread_name(writer->profile, *number));
    write_costs(writer, "totals", table_values(&writer->summary->threads, row));
}

static void write_ranked(const Writer *writer, const char *key, const Table *table,
                         void (*open_row)(const Writer *, uint32_t))
{
    const Metric first = metric_lead(writer->profile);
    uint32_t *rows = rank_rows(table, &first);
    write_array(writer, key, rows, table->count, open_row);
    free(rows);
}

/* Flat, because JSON parsers limit nesting. */
static void write_contexts(const Writer *writer)
{
    const ContextTree *tree = &writer->summary->tree;
    uint32_t *places = memory_zeroed(tree->count, sizeof *places), count = 0;
    json_array(writer->json, "contexts");
    for (uint32_t at = CONTEXT_ROOT; (at = context_tree_next(tree, at, true)) != CONTEXT_ROOT;) {
        const ContextNode *node = &tree->nodes[at];
        json_break(writer->json);
        places[at] = count++;
        json_function(writer->json, NULL, writer->profile,
                      profile_function(writer->profile, node->function));
        json_integer(writer->json, "depth", node->depth);
        if (node->parent == CONTEXT_ROOT)
            json_null(writer->json, "parent");
        else
            json_integer(writer->json, "parent", places[node->parent]);
        write_costs(writer, "self", node->self);
        write_costs(writer, "inclusive", node->inclusive);
        json_end(writer->json);
    }
    json_end(writer->json);
    free(places);
}

static void write_own_line(const Writer *writer, const OwnLines *own, const RankedLines *ranked,
                           uint32_t row)
{
    const OwnLine *line = table_key(&own->lines, row);
    const OwnLineFacts *facts = &own->facts.items[row];
    json_break(writer->json);
    json_object(writer->json, NULL);
    json_string(writer->json, "file", profile_text(writer->profile, line->file));
    json_integer(writer->json, "line", line->line);
    json_string(writer->json, "function", profile_text(writer->profile, facts->function));
    write_costs(writer, "cost", table_values(&own->lines, row));
    json_bool(writer->json, "estimated", facts->estimated);
    json_verdict(writer->json, "verdict", &writer->cycles, table_values(&own->lines, row));
    json_array(writer->json, "spending");
    for (uint32_t at = ranked->spending.first[row]; at < ranked->spending.first[row + 1]; at++) {
        const Spending *key = table_key(&own->spending, ranked->spending.rows[at]);
        const Cost *costs = table_values(&own->spending, ranked->spending.rows[at]);
        if (key->name == 0 || !costs_any(costs, own->spending.width))
            continue;
        json_object(writer->json, NULL);
        json_string(writer->json, "name", interner_text(&own->names, (StringId){key->name}));
        write_costs(writer, "cost", costs);
        json_end(writer->json);
    }
    json_end(writer->json);
    json_end(writer->json);
}

static void write_own_lines(const Writer *writer, const OwnLines *own)
{
    if (!own->known) {
        json_null(writer->json, "own_lines");
        return;
    }
    const MetricList keys = {{metric_lead(writer->profile)}, 1};
    RankedLines ranked = ranked_lines_make(own, &keys);
    write_costs(writer, "own_remainder", own->remainder);
    write_costs(writer, "own_unplaced", own->unplaced);
    json_array(writer->json, "own_lines");
    for (uint32_t i = 0; i < ranked.count; i++)
        write_own_line(writer, own, &ranked, ranked.rows[i]);
    json_end(writer->json);
    ranked_lines_free(&ranked);
}

void render_json(FILE *out, const Summary *summary, const OwnLines *own, const HeapSummary *heap,
                 const HeapSummary *own_heap, const DataSummary *data, bool with_contexts)
{
    Json json = {.out = out};
    Writer writer = {
        .json = &json,
        .summary = summary,
        .profile = summary->profile,
        .cycles = cycle_columns_find(summary->profile),
        .lines = function_rows(summary->function_count, &summary->lines, offsetof(Line, function)),
        .edges = function_rows(summary->function_count, &summary->edges, offsetof(Edge, caller)),
    };
    json_object(&json, NULL);
    json_integer(&json, "version", JSON_VERSION);
    json_events(&json, writer.profile);
    json_integer(&json, "parts", writer.profile->part_count);
    json_run_notes(&json, writer.profile);
    write_costs(&writer, "totals", summary->totals);
    json_verdict(&json, "verdict", &writer.cycles, summary->totals);
    json_bool(&json, "from_contexts", summary->from_contexts);
    write_ranked(&writer, "regions", &summary->regions, open_region);
    write_ranked(&writer, "threads", &summary->threads, open_thread);
    write_functions(&writer);
    write_own_lines(&writer, own);
    if (with_contexts)
        write_contexts(&writer);
    render_json_heap(&json, "heap", heap, own_heap, with_contexts);
    render_json_data(&json, data, SIZE_MAX);
    json_end(&json);
    json_newline(&json);
    function_rows_free(&writer.lines);
    function_rows_free(&writer.edges);
}
