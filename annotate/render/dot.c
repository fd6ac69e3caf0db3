/* Draws the dearest functions. A box is shaded by its inclusive share, and an arrow is as thick as
 * the share of its calls. */
#include "render/dot.h"

#include "analysis/ranking.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_LABEL_BYTES = 48,
    MAX_TOOLTIP_BYTES = 2000
};

typedef struct {
    FILE *out;
    const Summary *summary;
    const Metric *metric;
    const Pruning *pruning;
    Cost total;
    uint32_t *nodes; /* by FunctionId: its node's number from 1, or 0 if it was pruned */
} Graph;

/* From 0 to 1. */
static double share_of(const Graph *graph, Cost cost)
{
    const double share = graph->total == 0 ? 0 : (double)cost / (double)graph->total;
    const double size = share < 0 ? -share : share;
    return size > 1 ? 1 : size;
}

static void write_shortened(FILE *out, const char *text, int limit)
{
    int length = (int)strnlen(text, (size_t)limit);
    while (length > 0 && (text[length] & 0xc0) == 0x80) /* not within a character */
        length--;
    char *start = memory_printf("%.*s%s", length, text, text[length] != '\0' ? "..." : "");
    text_write(out, start, SYNTAX_DOT);
    free(start);
}

static void write_calls(FILE *out, Cost calls)
{
    if (calls != 0)
        fprintf(out, "\\n  %s call%s  ", text_count(calls).text, calls == 1 ? "" : "s");
}

static void write_title(const Graph *graph, uint32_t shown, size_t count)
{
    const Profile *profile = graph->summary->profile;
    FILE *out = graph->out;
    uint32_t cursor = 0;
    const char *text = profile_next_note(profile, NOTE_COMMAND, &cursor);
    fputs("  label=\"", out);
    if (text != NULL) {
        write_shortened(out, text, MAX_LABEL_BYTES);
        fputs("\\n", out);
    }
    fprintf(out, "%s ", text_count(graph->total).text);
    write_shortened(out, graph->metric->name, MAX_LABEL_BYTES);
    fprintf(out, "; %u of %zu functions", shown, count);
    for (cursor = 0; (text = profile_next_note(profile, NOTE_WARNING, &cursor)) != NULL;) {
        fputs("\\nWarning: ", out);
        write_shortened(out, text, MAX_TOOLTIP_BYTES);
    }
    fputs("\\n \";\n", out);
}

static void write_node(const Graph *graph, FunctionId id)
{
    const Profile *profile = graph->summary->profile;
    const Function *names = profile_function(profile, id);
    const FunctionSummary *function = &graph->summary->functions[id.index];
    const Cost inclusive = metric_value(graph->metric, function->inclusive);
    FILE *out = graph->out;
    fprintf(out, "  n%u [label=\"", graph->nodes[id.index]);
    write_shortened(out, profile_text(profile, names->name), MAX_LABEL_BYTES);
    if (!same_string(names->object, UNKNOWN_NAME)) {
        fputs("\\n", out);
        write_shortened(out, text_base_name(profile_text(profile, names->object)), MAX_LABEL_BYTES);
    }
    fprintf(out, "\\n%s%s (self %s)", function->estimated ? "~" : "",
            text_percent(inclusive, graph->total).text,
            text_percent(metric_value(graph->metric, function->self), graph->total).text);
    write_calls(out, function->calls);
    fputs("\", tooltip=\"", out);
    write_shortened(out, profile_text(profile, names->name), MAX_TOOLTIP_BYTES);
    const double share = share_of(graph, inclusive);
    fprintf(out, "\", fillcolor=\"%.3f %.3f 1\"];\n", 0.13 - 0.09 * share, 0.08 + 0.55 * share);
}

/* A call with no cost is drawn dashed: that is how recursion shows. */
static void write_edge(const Graph *graph, uint32_t row)
{
    const Summary *summary = graph->summary;
    const Edge *edge = table_key(&summary->edges, row);
    const Cost *values = table_values(&summary->edges, row);
    const Cost cost = metric_value(graph->metric, values + CALL_COSTS);
    const uint32_t from = graph->nodes[edge->caller.index], to = graph->nodes[edge->callee.index];
    const double share = share_of(graph, cost);
    if (from == 0 || to == 0 || (cost != 0 && 100 * share < graph->pruning->edge_threshold))
        return;
    fprintf(graph->out, "  n%u -> n%u [label=\" %s%s", from, to,
            summary_call_is_estimated(summary, edge->caller, edge->callee) ? "~" : "",
            cost != 0 ? text_percent(cost, graph->total).text : "");
    write_calls(graph->out, values[CALL_COUNT]);
    fprintf(graph->out, "\", penwidth=%.2f%s];\n", 0.8 + 4 * share,
            cost == 0 ? ", style=dashed" : "");
}

void render_dot(FILE *out, const Summary *summary, const Metric *metric, const Pruning *pruning)
{
    const Graph graph = {out,
                         summary,
                         metric,
                         pruning,
                         metric_value(metric, summary->totals),
                         memory_zeroed(summary->function_count, sizeof(uint32_t))};
    const Ranking ranking = rank_functions(summary, &(MetricList){{*metric}, 1}, true);
    uint32_t shown = 0;
    while (shown < ranking.count && shown < pruning->max_nodes) {
        const FunctionId id = ranking.functions[shown];
        const Cost cost = metric_value(metric, summary->functions[id.index].inclusive);
        if (100 * share_of(&graph, cost) < pruning->node_threshold)
            break;
        graph.nodes[id.index] = ++shown;
    }

    fputs("digraph calls {\n"
          "  graph [fontname=Helvetica, labelloc=t, ranksep=0.3, pad=0.2];\n"
          "  node [fontname=Helvetica, fontsize=11, shape=box, style=\"filled,rounded\"];\n"
          "  edge [fontname=Helvetica, fontsize=10, color=gray40];\n",
          out);
    write_title(&graph, shown, ranking.count);
    for (uint32_t rank = 0; rank < shown; rank++)
        write_node(&graph, ranking.functions[rank]);
    for (uint32_t row = 0; row < summary->edges.count; row++)
        write_edge(&graph, row);
    fputs("}\n", out);
    free(ranking.functions);
    free(graph.nodes);
}
