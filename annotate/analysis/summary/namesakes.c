/* Takes the lowest of three upper bounds: the members' sum less their calls to each other, that sum
 * less the overlap that the tree shows, and the cost of the cycle that the row is in. */
#include "analysis/summary/namesakes.h"

#include "analysis/summary/cycles.h"
#include "analysis/summary/inclusive.h"

#include <stdlib.h>
#include <sys/param.h>

typedef struct {
    const Summary *summary;
    const uint32_t *row_of;
    uint32_t row_count;
    size_t events;
    FunctionSummary *rows;
    uint32_t *members;      /* by row */
    Cost *direct, *in_tree; /* by row, then event: what the sum of the members has twice */
    Table edges;            /* between rows */
    bool ok;
} Merger;

static void add_members(Merger *merger)
{
    for (uint32_t i = 0; i < merger->summary->function_count; i++) {
        const FunctionSummary *function = &merger->summary->functions[i];
        if (!function->present)
            continue;
        FunctionSummary *row = &merger->rows[merger->row_of[i]];
        merger->members[merger->row_of[i]]++;
        merger->ok &= costs_add(row->self, function->self, merger->events) &&
                      costs_add(row->inclusive, function->inclusive, merger->events);
    }
}

static void add_edges(Merger *merger)
{
    const Table *edges = &merger->summary->edges;
    for (uint32_t at = 0; at < edges->count; at++) {
        const Edge *edge = table_key(edges, at);
        const uint32_t from = merger->row_of[edge->caller.index];
        const uint32_t to = merger->row_of[edge->callee.index];
        const Cost *values = table_values(edges, at);
        if (from >= merger->row_count || to >= merger->row_count)
            continue;
        if (from != to)
            merger->ok &= costs_add_row(&merger->edges, &(Edge){{from}, {to}}, values);
        else if (edge->caller.index != edge->callee.index)
            merger->ok &= costs_add(merger->direct + to * merger->events, values + CALL_COSTS,
                                    merger->events);
    }
}

static void add_tree(Merger *merger)
{
    const Summary *summary = merger->summary;
    const ContextTree *tree = &summary->tree;
    if (summary->profile->lacks_contexts)
        return;
    bool *first_of_function = context_tree_outermost(tree, NULL, summary->function_count);
    bool *first_of_row = context_tree_outermost(tree, merger->row_of, merger->row_count);
    for (uint32_t at = 1; at < tree->count; at++) {
        const uint32_t function = tree->nodes[at].function.index;
        if (first_of_function[at] && !first_of_row[at] && summary->functions[function].present)
            merger->ok &= costs_add(merger->in_tree + merger->row_of[function] * merger->events,
                                    tree->nodes[at].inclusive, merger->events);
    }
    free(first_of_function);
    free(first_of_row);
}

static void remove_overlap(Merger *merger)
{
    Cycles cycles;
    merger->ok &= cycles_find(&cycles, merger->rows, merger->row_count, &merger->edges);
    for (uint32_t i = 0; i < merger->row_count; i++) {
        const FunctionSummary *row = &merger->rows[i];
        if (merger->members[i] < 2)
            continue;
        for (size_t event = 0, at = i * merger->events; event < merger->events; event++, at++) {
            Cost *inclusive = &row->inclusive[event];
            merger->ok &= !__builtin_sub_overflow(
                *inclusive, MAX(merger->direct[at], merger->in_tree[at]), inclusive);
        }
        inclusive_cap(merger->summary, row->self, row->inclusive,
                      cycles.in_cycle[i] ? cycles_ceiling(&cycles, i) : merger->summary->totals);
    }
    cycles_free(&cycles);
}

Cost *namesakes_inclusive(const Summary *summary, const uint32_t *row_of, uint32_t row_count)
{
    const size_t events = summary->profile->event_count, size = events * sizeof(Cost);
    Cost *self = memory_zeroed(row_count, size), *inclusive = memory_zeroed(row_count, size);
    Merger merger = {.summary = summary,
                     .row_of = row_of,
                     .row_count = row_count,
                     .events = events,
                     .rows = memory_zeroed(row_count, sizeof(FunctionSummary)),
                     .members = memory_zeroed(row_count, sizeof(uint32_t)),
                     .direct = memory_zeroed(row_count, size),
                     .in_tree = memory_zeroed(row_count, size),
                     .edges = table_make(sizeof(Edge), summary->edges.width),
                     .ok = true};
    for (uint32_t i = 0; i < row_count; i++)
        merger.rows[i] =
            (FunctionSummary){.self = self + i * events, .inclusive = inclusive + i * events};
    add_members(&merger);
    add_edges(&merger);
    add_tree(&merger);
    remove_overlap(&merger);
    table_free(&merger.edges);
    free(merger.in_tree);
    free(merger.direct);
    free(merger.members);
    free(merger.rows);
    free(self);
    if (merger.ok)
        return inclusive;
    free(inclusive);
    return NULL;
}
