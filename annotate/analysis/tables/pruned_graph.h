/* The functions and calls that a picture of the call graph has room for. */
#ifndef ANNOTATE_ANALYSIS_TABLES_PRUNED_GRAPH_H
#define ANNOTATE_ANALYSIS_TABLES_PRUNED_GRAPH_H

#include "analysis/summary/ranking.h"

/* Thresholds are percentages of the whole, and apply to inclusive cost. */
typedef struct {
    double node_threshold, edge_threshold;
    uint32_t max_nodes;
    bool keeps_start_up; /* the library functions that lead to own code, and that none calls */
} GraphLimits;

typedef struct {
    double whole;          /* what shares are shares of */
    Ranking ranking;       /* of all functions, but its first `significant` are the kept ones */
    uint32_t *nodes;       /* by FunctionId: its place among those, from 1, or 0 if it was pruned */
    ARRAY(uint32_t) edges; /* rows of the summary's */
    bool lacks_start_up;   /* some function was left out for being start-up code */
} PrunedGraph;

/* With `changes` the summary holds differences, and the whole is the sum of the sizes of the self
 * ones. */
PrunedGraph pruned_graph_make(const Summary *summary, const Metric *metric, GraphLimits limits,
                              bool changes);
void pruned_graph_free(PrunedGraph *graph);
/* From 0 to 1. */
double pruned_graph_share(const PrunedGraph *graph, Cost cost);

#endif
