/* Keeps the hottest functions, and then the calls among them. */
#include "analysis/tables/pruned_graph.h"

#include "analysis/trees/start_up.h"

#include <stdlib.h>

static double sum_of_changes(const Summary *summary, const Metric *metric)
{
    double sum = 0;
    for (uint32_t i = 0; i < summary->function_count; i++) {
        const double change = (double)metric_value(metric, summary->functions[i].self);
        sum += change < 0 ? -change : change;
    }
    return sum;
}

double pruned_graph_share(const PrunedGraph *graph, Cost cost)
{
    const double share = graph->whole == 0 ? 0 : (double)cost / graph->whole;
    const double size = share < 0 ? -share : share;
    return size > 1 ? 1 : size;
}

/* Work that moves between a function and its callees changes only its self cost. */
static bool keeps_function(const PrunedGraph *graph, const FunctionSummary *function,
                           const Metric *metric, double least, bool changes)
{
    const double inclusive = pruned_graph_share(graph, metric_value(metric, function->inclusive));
    const double self = pruned_graph_share(graph, metric_value(metric, function->self));
    if (!changes)
        return inclusive >= least;
    return (inclusive > 0 && inclusive >= least) || (self > 0 && self >= least);
}

PrunedGraph pruned_graph_make(const Summary *summary, const Metric *metric, GraphLimits limits,
                              bool changes)
{
    PrunedGraph graph = {
        .whole = changes ? sum_of_changes(summary, metric)
                         : (double)metric_value(metric, summary->totals),
        .ranking = rank_functions(summary, &(MetricList){{*metric}, 1}, true),
        .nodes = memory_zeroed(summary->function_count, sizeof(uint32_t)),
    };
    FunctionId *functions = graph.ranking.functions;
    bool *starts_up = limits.keeps_start_up ? NULL : start_up_functions(summary);
    const double least = limits.node_threshold / 100;
    uint32_t kept = 0;
    for (size_t rank = 0; rank < graph.ranking.count && kept < limits.max_nodes; rank++) {
        const FunctionId id = functions[rank];
        const FunctionSummary *function = &summary->functions[id.index];
        if (!keeps_function(&graph, function, metric, least, changes))
            continue;
        /* One that does much itself is more than start-up code, as a library's event loop is. */
        if (starts_up != NULL && starts_up[id.index] &&
            pruned_graph_share(&graph, metric_value(metric, function->self)) <= least) {
            graph.lacks_start_up = true;
            continue;
        }
        functions[rank] = functions[kept];
        functions[kept] = id;
        graph.nodes[id.index] = ++kept;
    }
    free(starts_up);
    graph.ranking.significant = kept;

    for (uint32_t row = 0; row < summary->edges.count; row++) {
        const Edge *edge = table_key(&summary->edges, row);
        const Cost *values = table_values(&summary->edges, row);
        const Cost cost = metric_value(metric, values + CALL_COSTS);
        /* A recursive call has no cost, and stays to show the recursion. */
        const bool matters = cost != 0
                                 ? 100 * pruned_graph_share(&graph, cost) >= limits.edge_threshold
                                 : !changes || values[CALL_COUNT] != 0;
        if (matters && graph.nodes[edge->caller.index] != 0 && graph.nodes[edge->callee.index] != 0)
            ARRAY_PUSH(graph.edges, row);
    }
    return graph;
}

void pruned_graph_free(PrunedGraph *graph)
{
    free(graph->ranking.functions);
    free(graph->nodes);
    free(graph->edges.items);
}
