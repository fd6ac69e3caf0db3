/* The call graph in Graphviz's DOT language. */
#ifndef ANNOTATE_RENDER_DOT_H
#define ANNOTATE_RENDER_DOT_H

#include "analysis/metric.h"
#include "analysis/summary.h"

#include <stdio.h>

/* What is left out. Thresholds are percentages of the total, and apply to inclusive cost. */
typedef struct {
    double node_threshold, edge_threshold;
    uint32_t max_nodes;
} Pruning;

void render_dot(FILE *out, const Summary *summary, const Metric *metric, const Pruning *pruning);

#endif
