/* The call graph in Graphviz's DOT language. */
#ifndef ANNOTATE_RENDER_GRAPH_DOT_H
#define ANNOTATE_RENDER_GRAPH_DOT_H

#include "analysis/summary/metric.h"
#include "analysis/summary/summary.h"

#include <stdio.h>

/* What is left out. Thresholds are percentages of the total, and apply to inclusive cost. */
typedef struct {
    double node_threshold, edge_threshold;
    uint32_t max_nodes;
} Pruning;

typedef struct {
    Pruning pruning;
    bool cluster; /* draw a box around each object's functions */
    /* The summary holds differences, and their total is that of the sizes of the self ones. */
    bool changes;
} GraphStyle;

void render_dot(FILE *out, const Summary *summary, const Metric *metric, const GraphStyle *style);

#endif
