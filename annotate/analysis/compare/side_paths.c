/* Carries what folded_build leaves out over to the matched rows. */
#include "analysis/compare/side_paths.h"

#include "analysis/summary/inclusive.h"

#include <stdlib.h>

typedef struct {
    Summary *folded;
    const Summary *source;
    const FunctionId *row_of;
    size_t events, source_event[MAX_EVENTS];
} Carrier;

static void pick_events(const Carrier *carrier, Cost *picked, const Cost *costs)
{
    for (size_t event = 0; event < carrier->events; event++)
        picked[event] = costs[carrier->source_event[event]];
}

static bool carry_calls(const Carrier *carrier, const StringId *file_of)
{
    Summary *folded = carrier->folded;
    const Table *calls = &carrier->source->line_calls;
    bool ok = true;
    for (uint32_t row = 0; row < folded->edges.count; row++) {
        const Edge *edge = table_key(&folded->edges, row);
        ok &= costs_add(&folded->functions[edge->callee.index].calls,
                        table_values(&folded->edges, row) + CALL_COUNT, 1);
    }
    for (uint32_t row = 0; row < calls->count; row++) {
        const LineCall *call = table_key(calls, row);
        const LineCall key = {{carrier->row_of[call->line.function.index],
                               file_of[call->line.file.index], call->line.line},
                              carrier->row_of[call->callee.index]};
        Cost values[CALL_COSTS + MAX_EVENTS] = {table_values(calls, row)[CALL_COUNT]};
        pick_events(carrier, values + CALL_COSTS, table_values(calls, row) + CALL_COSTS);
        ok &= costs_add_row(&folded->line_calls, &key, values);
    }
    return ok;
}

static bool carry_tree(const Carrier *carrier)
{
    const ContextTree *from = &carrier->source->tree;
    ContextTree *to = &carrier->folded->tree;
    uint32_t *nodes = memory_zeroed(from->count, sizeof *nodes);
    bool ok = true;
    for (uint32_t i = 1; i < from->count; i++) {
        const ContextNode *node = &from->nodes[i];
        const FunctionId row = carrier->row_of[node->function.index];
        const bool joins_parent =
            node->depth > 1 &&
            row.index == carrier->row_of[from->nodes[node->parent].function.index].index;
        nodes[i] =
            joins_parent ? nodes[node->parent] : context_tree_child(to, nodes[node->parent], row);
        Cost costs[MAX_EVENTS];
        pick_events(carrier, costs, node->self);
        ok &= context_tree_charge(to, nodes[i], costs);
    }
    free(nodes);
    return context_tree_finish(to, carrier->folded->profile) && ok;
}

bool html_fold(Summary *folded, const Summary *source, const FunctionMatch *match, Side side)
{
    const Profile *rows = &match->rows;
    Carrier carrier = {folded, source, match->row_of[side], rows->event_count, {0}};
    for (size_t event = 0; event < rows->event_count; event++)
        carrier.source_event[event] =
            profile_find_event(source->profile, profile_event_name(rows, event));
    if (!folded_build(folded, source, match, side) || !carry_calls(&carrier, match->file_of[side]))
        return false;
    inclusive_cap_at_totals(folded);
    return carry_tree(&carrier);
}
