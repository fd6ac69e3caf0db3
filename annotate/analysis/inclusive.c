/* Inclusive costs.
 *
 * cgprof gives recursive calls no cost, so a function's is the sum of the calls into it. Other
 * writers count work again at each level of a recursion. There a function's cost is its own plus
 * that of its calls to others, which is exact unless it is in a cycle with them. A cycle as a whole
 * still has an exact cost, and that is the ceiling for its members.
 */
#include "analysis/inclusive.h"

#include "analysis/call_graph.h"

#include <stdlib.h>

/* Adds each edge's cost to its callee, or to its caller if nothing calls that. */
static bool compute_exact(Summary *summary)
{
    const size_t events = summary->profile->event_count;
    const Table *edges = &summary->edges;
    bool *called = memory_zeroed(summary->function_count, sizeof *called);
    bool ok = true;
    for (uint32_t row = 0; row < edges->count; row++) {
        const Edge *edge = table_key(edges, row);
        called[edge->callee.index] |= edge->caller.index != edge->callee.index;
    }
    for (uint32_t i = 0; i < summary->function_count; i++)
        if (!called[i])
            ok &= costs_add(summary->functions[i].inclusive, summary->functions[i].self, events);
    for (uint32_t row = 0; row < edges->count; row++) {
        const Edge *edge = table_key(edges, row);
        const Cost *costs = table_values(edges, row) + CALL_COSTS;
        ok &= costs_add(summary->functions[edge->callee.index].inclusive, costs, events);
        if (!called[edge->caller.index])
            ok &= costs_add(summary->functions[edge->caller.index].inclusive, costs, events);
    }
    free(called);
    return ok;
}

/* Adds up the cost of each function, and of each component of the graph in `ceilings`. */
static bool add_own_and_calls(Summary *summary, const uint32_t *component, Cost *ceilings)
{
    const size_t events = summary->profile->event_count;
    bool ok = true;
    for (uint32_t i = 0; i < summary->function_count; i++) {
        ok &= costs_add(summary->functions[i].inclusive, summary->functions[i].self, events);
        ok &= costs_add(ceilings + component[i] * events, summary->functions[i].self, events);
    }
    for (uint32_t row = 0; row < summary->edges.count; row++) {
        const Edge *edge = table_key(&summary->edges, row);
        const uint32_t caller = edge->caller.index, callee = edge->callee.index;
        const Cost *costs = table_values(&summary->edges, row) + CALL_COSTS;
        if (caller == callee)
            continue;
        ok &= costs_add(summary->functions[caller].inclusive, costs, events);
        if (component[caller] == component[callee])
            summary->functions[caller].estimated = true;
        else
            ok &= costs_add(ceilings + component[caller] * events, costs, events);
    }
    return ok;
}

static Cost lesser(Cost a, Cost b)
{
    return a < b ? a : b;
}

static void cap_function(const Summary *summary, FunctionSummary *function, const Cost *ceiling)
{
    for (size_t event = 0; event < summary->profile->event_count; event++) {
        Cost limit = lesser(ceiling[event], summary->totals[event]);
        if (limit < function->self[event]) /* only where other costs are negative */
            limit = function->self[event];
        if (function->inclusive[event] > limit) {
            function->inclusive[event] = limit;
            function->estimated = true;
        }
    }
}

/* A call to oneself is free, as in cgprof's files. No other costs more than its caller. */
static void cap_call(const Summary *summary, Edge edge, Cost *costs)
{
    const FunctionSummary *caller = &summary->functions[edge.caller.index];
    const FunctionSummary *callee = &summary->functions[edge.callee.index];
    for (size_t event = 0; event < summary->profile->event_count; event++) {
        if (caller == callee)
            costs[event] = 0;
        else if (caller->estimated)
            costs[event] = lesser(costs[event], caller->inclusive[event]);
        if (summary_call_is_estimated(summary, edge.caller, edge.callee))
            costs[event] = lesser(costs[event], callee->inclusive[event]);
    }
}

static bool compute_foreign(Summary *summary)
{
    const size_t events = summary->profile->event_count;
    uint32_t *component = call_graph_components(summary);
    Cost *ceilings = memory_zeroed(summary->function_count, events * sizeof *ceilings);
    const bool ok = add_own_and_calls(summary, component, ceilings);
    for (uint32_t i = 0; i < summary->function_count; i++)
        cap_function(summary, &summary->functions[i], ceilings + component[i] * events);
    free(ceilings);
    free(component);

    for (uint32_t row = 0; row < summary->edges.count; row++) {
        const Edge *edge = table_key(&summary->edges, row);
        cap_call(summary, *edge, table_values(&summary->edges, row) + CALL_COSTS);
    }
    for (uint32_t row = 0; row < summary->line_calls.count; row++) {
        const LineCall *call = table_key(&summary->line_calls, row);
        cap_call(summary, (Edge){call->line.function, call->callee},
                 table_values(&summary->line_calls, row) + CALL_COSTS);
    }
    return ok;
}

/* The tool cannot see that an inlined function is on the stack, so its cost in a cycle with others
 * is an estimate, under the same ceiling as in a foreign file. */
static bool cap_inlined(Summary *summary)
{
    const Table *inlined = &summary->profile->inlined, *edges = &summary->edges;
    const size_t events = summary->profile->event_count;
    uint32_t *component = call_graph_components(summary);
    Cost *ceilings = memory_zeroed(summary->function_count, events * sizeof *ceilings);
    bool ok = true;
    for (uint32_t i = 0; i < summary->function_count; i++)
        ok &= costs_add(ceilings + component[i] * events, summary->functions[i].self, events);
    for (uint32_t row = 0; row < edges->count; row++) {
        const Edge *edge = table_key(edges, row);
        const uint32_t caller = edge->caller.index, callee = edge->callee.index;
        if (component[caller] != component[callee])
            ok &= costs_add(ceilings + component[caller] * events,
                            table_values(edges, row) + CALL_COSTS, events);
        else if (caller != callee && table_find(inlined, &edge->caller) != TABLE_NO_ROW)
            summary->functions[caller].estimated = true;
    }
    for (uint32_t i = 0; i < summary->function_count; i++)
        if (summary->functions[i].estimated)
            cap_function(summary, &summary->functions[i], ceilings + component[i] * events);
    free(ceilings);
    free(component);
    return ok;
}

bool inclusive_compute(Summary *summary)
{
    if (summary->profile->foreign)
        return compute_foreign(summary);
    return compute_exact(summary) && (summary->profile->inlined.count == 0 || cap_inlined(summary));
}

/* A tree folds recursion, which takes cost away from the inner functions of a cycle. */
static void mark_cycles(Summary *summary)
{
    const Table *calls = &summary->profile->calls;
    Summary whole = {.function_count = summary->function_count,
                     .edges = table_make(sizeof(Edge), 0)};
    for (uint32_t row = 0; row < calls->count; row++) {
        const Call *call = table_key(calls, row);
        table_add(&whole.edges, &(Edge){call->site.function, call->callee});
    }
    uint32_t *component = call_graph_components(&whole);
    for (uint32_t i = 0; i < summary->function_count; i++)
        if (component[i] != i)
            summary->functions[i].estimated = summary->functions[component[i]].estimated = true;
    free(component);
    table_free(&whole.edges);
}

bool inclusive_from_contexts(Summary *summary)
{
    const size_t events = summary->profile->event_count;
    const ContextTree *tree = &summary->tree;
    bool ok = true;
    for (uint32_t i = 1; i < tree->count; i++) {
        const ContextNode *node = &tree->nodes[i];
        ok &=
            costs_add(summary->functions[node->function.index].inclusive, node->inclusive, events);
        if (node->parent == CONTEXT_ROOT)
            continue;
        const Edge edge = {tree->nodes[node->parent].function, node->function};
        ok &= costs_add(table_add_values(&summary->edges, &edge) + CALL_COSTS, node->inclusive,
                        events);
    }
    mark_cycles(summary);
    return ok;
}
