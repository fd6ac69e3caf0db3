/* Inclusive costs: what arose while a function was on the stack, counted once however often it was
 * there. A file holds only self costs and the costs of calls, and there are three ways from those:
 *
 * - cgprof's files give no cost to a call whose callee is already on the stack. So a function's
 *   inclusive cost is the sum of the calls into it, and is exact even in a recursion. A function
 *   that nothing calls has its self cost plus that of its calls.
 * - Other writers count work again at each level of a recursion. There it is the self cost plus the
 *   calls to other functions. That is exact outside a cycle. Within one it is cut down to the cost
 *   of the whole cycle (cycles.h), and marked as an estimate.
 * - A thread that shares its lines with others has no calls of its own, only a tree. There it is
 *   the sum of the function's outermost nodes, and an estimate within a cycle that the tree cuts.
 *
 * Each way runs once on a summary, starts from inclusive costs of zero, and takes time in
 * proportion to the functions and edges. None hides a contradiction in cgprof's files: self_check.h
 * reports it. */
#include "analysis/summary/inclusive.h"

#include "analysis/summary/call_graph.h"
#include "analysis/summary/cycles.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>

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

static bool add_own_and_calls(Summary *summary)
{
    const size_t events = summary->profile->event_count;
    bool ok = true;
    for (uint32_t i = 0; i < summary->function_count; i++)
        ok &= costs_add(summary->functions[i].inclusive, summary->functions[i].self, events);
    for (uint32_t row = 0; row < summary->edges.count; row++) {
        const Edge *edge = table_key(&summary->edges, row);
        if (edge->caller.index != edge->callee.index)
            ok &= costs_add(summary->functions[edge->caller.index].inclusive,
                            table_values(&summary->edges, row) + CALL_COSTS, events);
    }
    return ok;
}

bool inclusive_cap(const Summary *summary, const Cost *self, Cost *inclusive, const Cost *ceiling)
{
    bool lowered = false;
    for (size_t event = 0; event < summary->profile->event_count; event++) {
        Cost limit = MIN(ceiling[event], summary->totals[event]);
        if (limit < self[event]) /* only where other costs are negative */
            limit = self[event];
        lowered |= inclusive[event] > limit;
        inclusive[event] = MIN(inclusive[event], limit);
    }
    return lowered;
}

static void cap_function(const Summary *summary, FunctionSummary *function, const Cost *ceiling)
{
    function->estimated |= inclusive_cap(summary, function->self, function->inclusive, ceiling);
}

static void cap_call_at_totals(Summary *summary, Edge edge, Cost *costs)
{
    FunctionSummary *callee = &summary->functions[edge.callee.index];
    if (inclusive_cap(summary, callee->inclusive, costs, summary->totals))
        callee->estimated = summary->functions[edge.caller.index].estimated = true;
}

void inclusive_cap_at_totals(Summary *summary)
{
    for (uint32_t i = 0; i < summary->function_count; i++)
        cap_function(summary, &summary->functions[i], summary->totals);
    for (uint32_t row = 0; row < summary->edges.count; row++)
        cap_call_at_totals(summary, *(const Edge *)table_key(&summary->edges, row),
                           table_values(&summary->edges, row) + CALL_COSTS);
    for (uint32_t row = 0; row < summary->line_calls.count; row++) {
        const LineCall *call = table_key(&summary->line_calls, row);
        cap_call_at_totals(summary, (Edge){call->line.function, call->callee},
                           table_values(&summary->line_calls, row) + CALL_COSTS);
    }
}

/* A function's call to itself gets no cost, as in cgprof's files. In a cycle, a call is cut down to
 * the inclusive costs of its two ends. */
static void cap_call(const Summary *summary, Edge edge, Cost *costs)
{
    const FunctionSummary *caller = &summary->functions[edge.caller.index];
    const FunctionSummary *callee = &summary->functions[edge.callee.index];
    for (size_t event = 0; event < summary->profile->event_count; event++) {
        if (caller == callee)
            costs[event] = 0;
        else if (caller->estimated)
            costs[event] = MIN(costs[event], caller->inclusive[event]);
        if (summary_call_is_estimated(summary, edge.caller, edge.callee))
            costs[event] = MIN(costs[event], callee->inclusive[event]);
    }
}

static bool compute_foreign(Summary *summary)
{
    Cycles cycles;
    const bool ok =
        cycles_find(&cycles, summary->functions, summary->function_count, &summary->edges) &&
        add_own_and_calls(summary);
    for (uint32_t i = 0; i < summary->function_count; i++) {
        summary->functions[i].estimated = cycles.in_cycle[i] || summary->profile->lacks_calls ||
                                          !inclusive_is_known(summary->profile);
        cap_function(summary, &summary->functions[i], cycles_ceiling(&cycles, i));
    }
    cycles_free(&cycles);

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
    const Table *inlined = &summary->profile->inlined;
    Cycles cycles;
    const bool ok =
        cycles_find(&cycles, summary->functions, summary->function_count, &summary->edges);
    for (uint32_t row = 0; row < inlined->count; row++) {
        const uint32_t i = ((const FunctionId *)table_key(inlined, row))->index;
        if (!cycles.in_cycle[i])
            continue;
        summary->functions[i].estimated = true;
        cap_function(summary, &summary->functions[i], cycles_ceiling(&cycles, i));
    }
    cycles_free(&cycles);
    return ok;
}

bool inclusive_is_known(const Profile *profile)
{
    return !profile->foreign || profile->calls.count > 0;
}

static inline bool has_no_inclusive_costs(const Summary *summary)
{
    for (uint32_t i = 0; i < summary->function_count; i++)
        if (summary->functions[i].inclusive[0] != 0)
            return false;
    return true;
}

bool inclusive_compute(Summary *summary)
{
    assert(!summary->from_contexts && has_no_inclusive_costs(summary));
    if (summary->profile->foreign)
        return compute_foreign(summary);
    return compute_exact(summary) && (summary->profile->inlined.count == 0 || cap_inlined(summary));
}

/* A tree that cuts a cycle short takes cost away from its inner functions. */
static void mark_cycles(Summary *summary)
{
    uint32_t *component = call_graph_profile_components(summary->profile);
    for (uint32_t i = 0; i < summary->function_count; i++)
        if (component[i] != i)
            summary->functions[i].estimated = summary->functions[component[i]].estimated = true;
    free(component);
}

bool inclusive_from_tree(Summary *summary)
{
    assert(summary->edges.count == 0 && has_no_inclusive_costs(summary));
    const size_t events = summary->profile->event_count;
    const ContextTree *tree = &summary->tree;
    bool *outermost = context_tree_outermost(tree, NULL, summary->function_count);
    bool ok = true;
    for (uint32_t i = 1; i < tree->count; i++) {
        const ContextNode *node = &tree->nodes[i];
        const Edge edge = {tree->nodes[node->parent].function, node->function};
        if (outermost[i])
            ok &=
                costs_add(summary->functions[edge.callee.index].inclusive, node->inclusive, events);
        if (node->parent == CONTEXT_ROOT || edge.caller.index == edge.callee.index)
            continue;
        Cost *call = table_add_values(&summary->edges, &edge);
        if (outermost[i])
            ok &= costs_add(call + CALL_COSTS, node->inclusive, events);
    }
    free(outermost);
    return ok;
}

bool inclusive_from_contexts(Summary *summary)
{
    assert(summary->from_contexts);
    if (profile_cuts_cycles(summary->profile))
        mark_cycles(summary);
    return inclusive_from_tree(summary);
}
