/* Functions get their nodes in topological order, callers first. For each call, the callee gets a
 * child under every node of the caller that is large enough. A function's self cost is then split
 * among its nodes in proportion to the cost of the calls that lead to each. */
#include "analysis/trees/estimated.h"

#include "analysis/summary/call_graph.h"

#include <stdlib.h>

enum {
    MAX_SPLIT_NODES = 200000
};

#define SMALLEST_SPLIT 1e-5 /* of the total */

/* A function's nodes are numbered consecutively. */
typedef struct {
    uint32_t first, end, largest;
} Span;

typedef struct {
    ContextTree *tree;
    const Summary *summary;
    size_t events;
    Table edges;          /* Edge -> its row in the summary; those with a cost, hottest first */
    Span *spans;          /* by function; empty until it is placed */
    ARRAY(double) shares; /* by node, then event */
} Estimator;

static double magnitude(Cost cost)
{
    return (double)cost_size(cost);
}

static Table costly_edges(const Summary *summary)
{
    Table edges = table_make(sizeof(Edge), 1);
    uint32_t *rows = table_rows_by_value(&summary->edges, CALL_COSTS);
    for (uint32_t i = 0; i < summary->edges.count; i++) {
        const Edge *edge = table_key(&summary->edges, rows[i]);
        if (edge->caller.index != edge->callee.index &&
            costs_any(table_values(&summary->edges, rows[i]) + CALL_COSTS,
                      summary->profile->event_count))
            *table_add_values(&edges, edge) = rows[i];
    }
    free(rows);
    return edges;
}

/* Reverse postorder, from the functions that nothing calls. Only edges that close a cycle point
 * backwards in it. */
static uint32_t *callers_first(const Estimator *estimator, const FunctionRows *callers)
{
    const uint32_t count = estimator->summary->function_count;
    FunctionRows callees = function_rows(count, &estimator->edges, offsetof(Edge, caller));
    uint32_t *order = memory_zeroed(count, sizeof *order);
    uint32_t *path = memory_zeroed(count, sizeof *path);
    uint32_t *steps = memory_zeroed(count, sizeof *steps); /* edges taken plus one; 0 if unseen */
    uint32_t unordered = count;
    for (size_t i = 0; i < 2 * (size_t)count; i++) {
        const uint32_t start = (uint32_t)(i < count ? i : i - count);
        if (steps[start] != 0 || (i < count && callers->first[start] != callers->first[start + 1]))
            continue;
        path[0] = start;
        steps[start] = 1;
        for (uint32_t depth = 1; depth > 0;) {
            const uint32_t at = path[depth - 1], next = callees.first[at] + steps[at]++ - 1;
            if (next == callees.first[at + 1]) {
                order[--unordered] = path[--depth];
                continue;
            }
            const Edge *edge = table_key(&estimator->edges, callees.rows[next]);
            if (steps[edge->callee.index] == 0) {
                steps[edge->callee.index] = 1;
                path[depth++] = edge->callee.index;
            }
        }
    }
    free(steps);
    free(path);
    function_rows_free(&callees);
    return order;
}

static double *shares_of(const Estimator *estimator, uint32_t node)
{
    return estimator->shares.items + node * estimator->events;
}

/* The new node starts with its parent's shares. */
static void add_node(Estimator *estimator, uint32_t parent, FunctionId function)
{
    context_tree_child(estimator->tree, parent, function);
    for (size_t event = 0; event < estimator->events; event++) {
        const double share = shares_of(estimator, parent)[event];
        ARRAY_PUSH(estimator->shares, share);
    }
}

/* Makes the shares of the nodes from `first` on add up to `sum`. */
static void scale_shares(const Estimator *estimator, uint32_t first, size_t event, double sum)
{
    const uint32_t end = estimator->tree->rows.count;
    double before = 0;
    for (uint32_t node = first; node < end; node++)
        before += shares_of(estimator, node)[event];
    for (uint32_t node = first; node < end; node++) {
        double *share = &shares_of(estimator, node)[event];
        *share = sum * (before > 0 ? *share / before : 1.0 / (end - first));
    }
}

static bool is_worth_a_split(const Estimator *estimator, uint32_t parent, const Cost *costs)
{
    for (size_t event = 0; event < estimator->events; event++)
        if (magnitude(costs[event]) * shares_of(estimator, parent)[event] >
            SMALLEST_SPLIT * magnitude(estimator->summary->totals[event]))
            return true;
    return false;
}

static void place_edge(Estimator *estimator, Span parents, FunctionId callee, const Cost *costs)
{
    const Table *nodes = &estimator->tree->rows;
    const uint32_t first = nodes->count;
    add_node(estimator, parents.largest, callee);
    for (uint32_t at = parents.first; at < parents.end && nodes->count < MAX_SPLIT_NODES; at++)
        if (at != parents.largest && is_worth_a_split(estimator, at, costs))
            add_node(estimator, at, callee);
    for (size_t event = 0; event < estimator->events; event++)
        scale_shares(estimator, first, event, magnitude(costs[event]));
}

/* Rounds the running sum rather than each part, so that nothing is lost. */
static bool charge_self(const Estimator *estimator, Span span, const Cost *self)
{
    double covered[MAX_EVENTS] = {0};
    Cost given[MAX_EVENTS] = {0}, part[MAX_EVENTS] = {0};
    bool ok = true;
    for (uint32_t node = span.first; node < span.end; node++) {
        for (size_t event = 0; event < estimator->events; event++) {
            covered[event] += shares_of(estimator, node)[event];
            const double size = magnitude(self[event]) * covered[event] + 0.5;
            Cost due = self[event];
            if (node + 1 < span.end && size < magnitude(due))
                due = due < 0 ? -(Cost)size : (Cost)size;
            part[event] = due - given[event];
            given[event] = due;
        }
        ok &= context_tree_charge(estimator->tree, node, part);
    }
    return ok;
}

static bool place_function(Estimator *estimator, const FunctionRows *callers, FunctionId id)
{
    const Summary *summary = estimator->summary;
    const FunctionSummary *function = &summary->functions[id.index];
    const bool has_self = costs_any(function->self, estimator->events);
    if (!has_self && (profile_is_stand_in(summary->profile, id) ||
                      !costs_any(function->inclusive, estimator->events)))
        return true;
    const Table *nodes = &estimator->tree->rows;
    Span span = {nodes->count, 0, nodes->count};
    Cost outermost[MAX_EVENTS] = {0}; /* the calls from callers that are not in the tree */
    bool ok = true;
    for (uint32_t i = callers->first[id.index]; i < callers->first[id.index + 1]; i++) {
        const uint32_t row = (uint32_t)*table_values(&estimator->edges, callers->rows[i]);
        const Edge *edge = table_key(&summary->edges, row);
        const Cost *costs = table_values(&summary->edges, row) + CALL_COSTS;
        if (estimator->spans[edge->caller.index].end != 0)
            place_edge(estimator, estimator->spans[edge->caller.index], id, costs);
        else if (profile_is_stand_in(summary->profile, edge->caller))
            ok &= costs_add(outermost, costs, estimator->events);
    }
    if (nodes->count == span.first || costs_any(outermost, estimator->events))
        place_edge(estimator, (Span){0}, id, outermost);
    span.end = nodes->count;
    for (size_t event = 0; event < estimator->events; event++)
        scale_shares(estimator, span.first, event, 1);
    for (uint32_t node = span.first; node < span.end; node++)
        if (*shares_of(estimator, node) > *shares_of(estimator, span.largest))
            span.largest = node;
    estimator->spans[id.index] = span;
    return charge_self(estimator, span, function->self) && ok;
}

bool estimated_tree_build(ContextTree *tree, const Summary *summary)
{
    Estimator estimator = {.tree = tree,
                           .summary = summary,
                           .events = summary->profile->event_count,
                           .edges = costly_edges(summary),
                           .spans = memory_zeroed(summary->function_count, sizeof(Span))};
    *tree = context_tree_make(estimator.events);
    for (size_t event = 0; event < estimator.events; event++)
        ARRAY_PUSH(estimator.shares, 1.0); /* the root's */
    FunctionRows callers =
        function_rows(summary->function_count, &estimator.edges, offsetof(Edge, callee));
    uint32_t *order = callers_first(&estimator, &callers);
    bool ok = true;
    for (uint32_t i = 0; i < summary->function_count; i++)
        ok &= place_function(&estimator, &callers, (FunctionId){order[i]});
    free(order);
    function_rows_free(&callers);
    free(estimator.shares.items);
    free(estimator.spans);
    table_free(&estimator.edges);
    return context_tree_finish(tree, summary->profile) && ok;
}
