/* The call graph in Graphviz's DOT language. */
#ifndef ANNOTATE_RENDER_GRAPH_DOT_H
#define ANNOTATE_RENDER_GRAPH_DOT_H

#include <stdio.h>

#include "analysis/tables/pruned_graph.h"

typedef struct {
    GraphLimits limits;
    bool cluster; /* draw a box around each object's functions */
    bool changes; /* the summary holds differences */
} GraphStyle;

void render_dot(FILE *out, const Summary *summary, const Metric *metric, const GraphStyle *style);

#endif
