/* The clones of a function share a row. Their inclusive costs overlap when one calls another, so a
 * row of several costs its own code plus its calls to other rows. In a cycle with others that is
 * only a ceiling. */
#include "analysis/compare/side.h"

#include "analysis/names/spellings.h"
#include "analysis/summary/cycles.h"
#include "analysis/summary/inclusive.h"
#include "model/formula.h"

#include <stdlib.h>

typedef struct {
    Summary *paired;
    const Summary *source;
    const FunctionId *row_of;
    SideEvents events;
    uint32_t *members; /* by row */
    bool ok;
} Builder;

SideEvents side_events_make(const Profile *rows, const Profile *source)
{
    SideEvents events = {.count = rows->event_count};
    for (size_t event = 0; event < events.count; event++)
        events.sources[event] = profile_find_event(source, profile_event_name(rows, event));
    return events;
}

bool side_events_add(const SideEvents *events, Cost *sums, const Cost *costs)
{
    bool ok = true;
    for (size_t event = 0; event < events->count; event++)
        ok &= costs_add(&sums[event], &costs[events->sources[event]], 1);
    return ok;
}

static void add(Builder *builder, Cost *sums, const Cost *costs)
{
    builder->ok &= side_events_add(&builder->events, sums, costs);
}

static void add_functions(Builder *builder)
{
    for (uint32_t i = 0; i < builder->source->function_count; i++) {
        const FunctionSummary *function = &builder->source->functions[i];
        FunctionSummary *row = &builder->paired->functions[builder->row_of[i].index];
        builder->members[builder->row_of[i].index] += function->present;
        row->present |= function->present;
        row->estimated |= function->estimated;
        add(builder, row->self, function->self);
        add(builder, row->inclusive, function->inclusive);
    }
}

static void add_edges(Builder *builder)
{
    const Table *edges = &builder->source->edges;
    for (uint32_t row = 0; row < edges->count; row++) {
        const Edge *edge = table_key(edges, row);
        const Edge key = {builder->row_of[edge->caller.index], builder->row_of[edge->callee.index]};
        if (key.caller.index == key.callee.index && edge->caller.index != edge->callee.index &&
            name_is_fragment(profile_function_name(builder->source->profile, edge->callee)))
            continue;
        Cost *values = table_add_values(&builder->paired->edges, &key);
        builder->ok &= costs_add(values + CALL_COUNT, table_values(edges, row) + CALL_COUNT, 1);
        add(builder, values + CALL_COSTS, table_values(edges, row) + CALL_COSTS);
    }
}

static void remove_overlap(Builder *builder)
{
    const Summary *paired = builder->paired;
    /* A cycle among the clones alone is gone now, but what a tree lacks is still lacking. */
    const bool from_tree = builder->source->from_contexts || filter_reshapes(&paired->filter);
    Cycles cycles;
    builder->ok &= cycles_find(&cycles, paired->functions, paired->function_count, &paired->edges);
    for (uint32_t i = 0; i < paired->function_count; i++) {
        FunctionSummary *row = &paired->functions[i];
        const Cost *ceiling = cycles_ceiling(&cycles, i);
        if (builder->members[i] < 2)
            continue;
        row->estimated = cycles.in_cycle[i] || (row->estimated && from_tree);
        for (size_t event = 0; event < builder->events.count; event++)
            if (!cycles.in_cycle[i] || row->inclusive[event] > ceiling[event])
                row->inclusive[event] = ceiling[event];
    }
    cycles_free(&cycles);
}

static void add_lines(Builder *builder, const StringId *file_of)
{
    const Table *lines = &builder->source->lines;
    for (uint32_t row = 0; row < lines->count; row++) {
        const Line *line = table_key(lines, row);
        const Line key = {builder->row_of[line->function.index], file_of[line->file.index],
                          line->line};
        if (line->line != 0)
            add(builder, table_add_values(&builder->paired->lines, &key), table_values(lines, row));
    }
}

static void add_calls(Builder *builder, const StringId *file_of)
{
    Summary *paired = builder->paired;
    const Table *calls = &builder->source->line_calls;
    for (uint32_t row = 0; row < paired->edges.count; row++) {
        const Edge *edge = table_key(&paired->edges, row);
        builder->ok &= costs_add(&paired->functions[edge->callee.index].calls,
                                 table_values(&paired->edges, row) + CALL_COUNT, 1);
    }
    for (uint32_t row = 0; row < calls->count; row++) {
        const LineCall *call = table_key(calls, row);
        const LineCall key = {{builder->row_of[call->line.function.index],
                               file_of[call->line.file.index], call->line.line},
                              builder->row_of[call->callee.index]};
        Cost values[CALL_COSTS + MAX_EVENTS] = {table_values(calls, row)[CALL_COUNT]};
        add(builder, values + CALL_COSTS, table_values(calls, row) + CALL_COSTS);
        builder->ok &= costs_add_row(&paired->line_calls, &key, values);
    }
}

static void add_tree(Builder *builder)
{
    const ContextTree *from = &builder->source->tree;
    ContextTree *to = &builder->paired->tree;
    uint32_t *nodes = memory_zeroed(from->count, sizeof *nodes);
    for (uint32_t i = 1; i < from->count; i++) {
        const ContextNode *node = &from->nodes[i];
        const FunctionId row = builder->row_of[node->function.index];
        const bool joins_parent =
            node->depth > 1 &&
            row.index == builder->row_of[from->nodes[node->parent].function.index].index;
        nodes[i] =
            joins_parent ? nodes[node->parent] : context_tree_child(to, nodes[node->parent], row);
        Cost costs[MAX_EVENTS] = {0};
        add(builder, costs, node->self);
        builder->ok &= context_tree_charge(to, nodes[i], costs);
    }
    free(nodes);
    builder->ok &= context_tree_finish(to, builder->paired->profile);
}

bool side_build(Summary *paired, const Summary *source, const Pairing *pairing, Side side,
                bool with_paths)
{
    const Profile *rows = &pairing->rows;
    summary_init(paired, rows, &source->filter);
    Builder builder = {.paired = paired,
                       .source = source,
                       .row_of = pairing->row_of[side],
                       .events = side_events_make(rows, source->profile),
                       .members = memory_zeroed(rows->functions.count, sizeof(uint32_t)),
                       .ok = true};
    add(&builder, paired->totals, source->totals);
    add_functions(&builder);
    add_edges(&builder);
    remove_overlap(&builder);
    add_lines(&builder, pairing->file_of[side]);
    if (with_paths) {
        add_calls(&builder, pairing->file_of[side]);
        add_tree(&builder);
    }
    inclusive_cap_at_totals(paired);
    free(builder.members);
    return builder.ok;
}

bool side_share_events(Profile *rows, const Profile *old, const Profile *new, Error *error)
{
    formulas_copy(rows, new);
    rows->lacks_contexts = old->lacks_contexts || new->lacks_contexts;
    rows->lacks_places = old->lacks_places || new->lacks_places;
    for (size_t i = 0, event = 0; i < new->event_count; i++) {
        const char *name = profile_event_name(new, i);
        if (profile_find_event(old, name) != NO_EVENT &&
            !profile_add_event(rows, profile_add_text(rows, name), &event, error))
            return false;
    }
    return rows->event_count > 0 || FAIL(error, "--base: the profiles have no event in common");
}
