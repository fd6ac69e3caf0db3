/* A function's lines can add up to less than its cost after a filter. So all of its cost is first
 * put on line 0, and the cost of each known line is then moved from there. Calls are treated alike.
 */
#include "analysis/tables/summary_rows.h"

#include "analysis/heap/heap.h"
#include "cgprof_format.h"

#include <stdlib.h>
#include <string.h>

static Site site_without_line(const Profile *rows, FunctionId function)
{
    return (Site){.function = function, .file = profile_function(rows, function)->file};
}

/* Wraps around, since only the final sums are known to fit. */
static void move_values(Table *table, const void *from, const void *to, const Cost *values)
{
    Cost *row = table_add_values(table, from);
    for (size_t i = 0; i < table->width; i++)
        row[i] = (Cost)((uint64_t)row[i] - (uint64_t)values[i]);
    row = table_add_values(table, to);
    for (size_t i = 0; i < table->width; i++)
        row[i] = (Cost)((uint64_t)row[i] + (uint64_t)values[i]);
}

static void add_costs(Profile *rows, const Summary *summary)
{
    for (uint32_t i = 0; i < summary->function_count; i++) {
        const Site site = site_without_line(rows, (FunctionId){i});
        table_set(&rows->costs, &site, summary->functions[i].self);
    }
    for (uint32_t row = 0; row < summary->lines.count; row++) {
        const Line *line = table_key(&summary->lines, row);
        const Site from = site_without_line(rows, line->function);
        const Site to = {.function = line->function, .file = line->file, .line = line->line};
        move_values(&rows->costs, &from, &to, table_values(&summary->lines, row));
    }
}

static void add_calls(Profile *rows, const Summary *summary)
{
    for (uint32_t row = 0; row < summary->edges.count; row++) {
        const Edge *edge = table_key(&summary->edges, row);
        const Call call = {site_without_line(rows, edge->caller), .callee = edge->callee};
        table_set(&rows->calls, &call, table_values(&summary->edges, row));
    }
    for (uint32_t row = 0; row < summary->line_calls.count; row++) {
        const LineCall *call = table_key(&summary->line_calls, row);
        const Call from = {site_without_line(rows, call->line.function), .callee = call->callee};
        Call to = from;
        to.site.file = call->line.file;
        to.site.line = call->line.line;
        move_values(&rows->calls, &from, &to, table_values(&summary->line_calls, row));
    }
}

/* Whether other functions call it, and none of those calls has a cost. */
static bool is_only_reentered(const Summary *summary, FunctionId function)
{
    bool is_called = false;
    for (uint32_t row = 0; row < summary->edges.count; row++) {
        const Edge *edge = table_key(&summary->edges, row);
        if (edge->callee.index != function.index || edge->caller.index == function.index)
            continue;
        if (costs_any(table_values(&summary->edges, row) + CALL_COSTS,
                      summary->profile->event_count))
            return false;
        is_called = true;
    }
    return is_called;
}

/* Calls that come from the tree lack the stand-in's. An outermost function that is entered again,
 * as _start is in a static arm64 program, needs that call to have its inclusive cost. */
static void add_origins(Profile *rows, const Summary *summary)
{
    FunctionId origin = {0};
    while (origin.index < summary->function_count &&
           strcmp(profile_function_name(rows, origin), CGPROF_ORIGIN_THREAD) != 0)
        origin.index++;
    for (uint32_t i = 1; origin.index < summary->function_count && i < summary->tree.count; i++) {
        const ContextNode *node = &summary->tree.nodes[i];
        if (node->parent != CONTEXT_ROOT || !is_only_reentered(summary, node->function))
            continue;
        const Call call = {site_without_line(rows, origin), .callee = node->function};
        memcpy(table_add_values(&rows->calls, &call) + CALL_COSTS, node->inclusive,
               rows->event_count * sizeof(Cost));
    }
}

Profile summary_rows(const Summary *summary)
{
    Profile rows = *summary->profile;
    rows.scopes = table_make(sizeof(Scope), 0);
    rows.costs = table_make(sizeof(Site), rows.event_count);
    rows.calls = table_make(sizeof(Call), CALL_COSTS + rows.event_count);
    rows.contexts = table_make(sizeof(Context), rows.event_count);
    rows.regions = rows.copies = rows.threads = rows.tree_costs = (Table){0};
    rows.heap = heap_records_make();
    rows.data = (DataRecords){0};
    rows.mixes_threads = rows.lacks_places = true;
    table_add(&rows.scopes, &(Scope){0});
    add_costs(&rows, summary);
    add_calls(&rows, summary);
    add_origins(&rows, summary);
    for (uint32_t i = 1; i < summary->tree.count; i++) {
        const ContextNode *node = &summary->tree.nodes[i];
        table_set(&rows.contexts, &(Context){.parent = node->parent, .function = node->function},
                  node->self);
    }
    return rows;
}

/* By path: the number of the rows' context, or 0 if no block needs it. A block from an earlier part
 * has a path that did not run in this one, which gets nodes without cost. */
static uint32_t *find_contexts(Profile *rows, const HeapSummary *heap)
{
    uint32_t *numbers = memory_zeroed(heap->paths.count + 1, sizeof *numbers);
    bool *needed = memory_zeroed(heap->paths.count + 1, sizeof *needed);
    for (uint32_t row = 0; row < heap->contexts.count; row++)
        needed[((const HeapContext *)table_key(&heap->contexts, row))->path] = true;
    for (uint32_t path = heap->paths.count; path > 0; path--)
        needed[heap_call(heap, path)->parent] |= needed[path];
    const bool has_tree = rows->contexts.count > 0;
    for (uint32_t path = 1; has_tree && path <= heap->paths.count; path++) {
        const HeapCall *call = heap_call(heap, path);
        const Context context = {.parent = numbers[call->parent], .function = call->function};
        if (needed[path])
            numbers[path] = table_add(&rows->contexts, &context) + 1;
    }
    free(needed);
    return numbers;
}

bool summary_rows_add_heap(Profile *rows, const Summary *summary, Error *error)
{
    HeapSummary heap;
    const bool ok = heap_summary_build(&heap, summary, error);
    if (ok && heap.processes > 0) {
        /* One empty part for each further process keeps the remark that the peak is a sum. */
        for (uint32_t i = 0; i < heap.processes; i++) {
            heap_records_add_part(&rows->heap, (HeapPart){.timeline = heap.timeline}, 0);
            heap.timeline = (HeapTimeline){0};
        }
        uint32_t *numbers = find_contexts(rows, &heap);
        for (uint32_t row = 0; row < heap.contexts.count; row++) {
            const HeapContext *from = table_key(&heap.contexts, row);
            const HeapSite site = {from->line.function, from->line.file, from->line.line,
                                   .context = numbers[from->path]};
            heap_values_add(table_add_values(&rows->heap.sites, &site),
                            table_values(&heap.contexts, row));
        }
        free(numbers);
    }
    heap_summary_free(&heap);
    return ok;
}

void summary_rows_free(Profile *rows)
{
    heap_records_free(&rows->heap);
    data_records_free(&rows->data);
    table_free(&rows->scopes);
    table_free(&rows->costs);
    table_free(&rows->calls);
    table_free(&rows->contexts);
}
