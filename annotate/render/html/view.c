/* One summary as the HTML report's tables. */
#include "analysis/compare/side.h"
#include "analysis/tables/grouping.h"
#include "analysis/trees/call_paths.h"
#include "analysis/trees/pruning.h"
#include "render/html/data.h"
#include "render/json_profile.h"

#include <stdlib.h>

static void write_functions(const HtmlData *data, const Summary *summary)
{
    const size_t events = data->names->event_count;
    HtmlRows rows = {0};
    for (uint32_t i = 0; i < summary->function_count; i++) {
        const FunctionSummary *function = &summary->functions[i];
        if (!function->present)
            continue;
        HTML_PUSH(&rows, i, function->calls, function->estimated);
        html_push(&rows, function->self, events);
        html_push(&rows, function->inclusive, events);
    }
    html_write_table(data, "function", &rows, "id calls estimated", 2 * events);
}

static bool write_groups(HtmlData *data, const Summary *summary, GroupKind kind, Error *error)
{
    const size_t events = data->names->event_count;
    HtmlRows rows = {0};
    Grouping grouping;
    const bool ok = grouping_build(&grouping, summary, kind, error);
    for (uint32_t i = 0; ok && i < grouping.count; i++) {
        const Group *group = &grouping.groups[i];
        HTML_PUSH(&rows, html_intern(data, group->name), 0, group->estimated);
        html_push(&rows, group->self, events);
        html_push(&rows, group->inclusive, events);
    }
    html_write_table(data, kind == GROUP_FILE ? "file" : "object", &rows, "id calls estimated",
                     2 * events);
    grouping_free(&grouping);
    return ok;
}

static void write_edges(const HtmlData *data, const Summary *summary)
{
    HtmlRows rows = {0};
    for (uint32_t row = 0; row < summary->edges.count; row++) {
        const Edge *edge = table_key(&summary->edges, row);
        HTML_PUSH(&rows, edge->caller.index, edge->callee.index,
                  summary_call_is_estimated(summary, edge->caller, edge->callee));
        html_push(&rows, table_values(&summary->edges, row), summary->edges.width);
    }
    html_write_table(data, "edges", &rows, "caller callee estimated calls",
                     data->names->event_count);
}

/* Rows without a line number say nothing that the functions and edges do not. */
static void write_lines(HtmlData *data, const Table *table, bool of_calls)
{
    HtmlRows rows = {0};
    for (uint32_t row = 0; row < table->count; row++) {
        const Line *line = table_key(table, row);
        if (line->line == 0)
            continue;
        HTML_PUSH(&rows, line->function.index,
                  html_intern(data, profile_text(data->names, line->file)), line->line);
        if (of_calls)
            HTML_PUSH(&rows, ((const LineCall *)line)->callee.index);
        html_push(&rows, table_values(table, row), table->width);
    }
    html_write_table(data, of_calls ? "lineCalls" : "lines", &rows,
                     of_calls ? "fn file line callee calls" : "fn file line",
                     data->names->event_count);
}

/* Parents come first, and row 0 is the root. The page adds up the rows of one path. */
static void write_tree(const HtmlData *data, const ContextTree *tree)
{
    const size_t events = data->names->event_count;
    Table pruned = table_make(sizeof(uint32_t), events);
    const TreeRows kept =
        prune_to_count(tree, profile_lead_event(data->names), HTML_MAX_TREE_NODES, &pruned);
    uint32_t *places = memory_zeroed(tree->count, sizeof *places);
    HtmlRows rows = {0};
    for (uint32_t place = 0; place < kept.count; place++) {
        const ContextNode *node = &tree->nodes[kept.items[place].node];
        places[kept.items[place].node] = place;
        HTML_PUSH(&rows, places[node->parent], node->function.index);
        html_push(&rows, node->self, events);
    }
    for (uint32_t row = 0; row < pruned.count; row++) {
        HTML_PUSH(&rows, *(const uint32_t *)table_key(&pruned, row), data->names->functions.count);
        html_push(&rows, table_values(&pruned, row), events);
    }
    html_write_table(data, "tree", &rows, "parent fn", events);
    json_integer(data->json, "prunedPaths", (int64_t)(tree->count - kept.count));
    table_free(&pruned);
    free(kept.items);
    free(places);
}

static bool write_tables(HtmlData *data, const Summary *summary, Error *error)
{
    HtmlRows totals = {0};
    HTML_PUSH(&totals, 0);
    html_push(&totals, summary->totals, data->names->event_count);
    html_write_table(data, "totals", &totals, "id", data->names->event_count);
    write_functions(data, summary);
    write_edges(data, summary);
    write_lines(data, &summary->lines, false);
    write_lines(data, &summary->line_calls, true);
    CallPaths paths;
    const bool ok = call_paths_build(&paths, summary, data->estimate_paths, false, error);
    if (ok)
        write_tree(data, paths.tree);
    call_paths_free(&paths);
    return ok && write_groups(data, summary, GROUP_FILE, error) &&
           write_groups(data, summary, GROUP_OBJECT, error);
}

bool html_write_view(HtmlData *data, const Summary *summary, Side side, Error *error)
{
    Summary paired = {0};
    json_integer(data->json, "fromContexts", summary->from_contexts);
    json_notes(data->json, "treeNotes", summary->profile, NOTE_TREE);
    const bool ok =
        (data->pairing == NULL || side_build(&paired, summary, data->pairing, side, true) ||
         FAIL(error, COST_OVERFLOW_TEXT)) &&
        write_tables(data, data->pairing == NULL ? summary : &paired, error);
    summary_free(&paired);
    return ok;
}
