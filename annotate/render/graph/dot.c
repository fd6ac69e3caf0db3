/* Draws the hottest functions. A box is shaded by its inclusive share, and an arrow is as thick as
 * the share of its calls. */
#include "render/graph/dot.h"

#include "analysis/names/labels.h"
#include "analysis/summary/inclusive.h"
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
    const GraphStyle *style;
    Cost total;
    PrunedGraph kept;
} Graph;

static void write_shortened(FILE *out, const char *text, int limit)
{
    int length = (int)strnlen(text, (size_t)limit);
    while (length > 0 && (text[length] & 0xc0) == 0x80) /* not within a character */
        length--;
    char *start = memory_printf("%.*s%s", length, text, text[length] != '\0' ? "..." : "");
    text_write(out, start, SYNTAX_DOT);
    free(start);
}

/* A long name gives way to its label, on up to three lines. */
static void write_name(FILE *out, const char *name, NameLabel label)
{
    if (strlen(name) <= MAX_LABEL_BYTES) {
        text_write(out, name, SYNTAX_DOT);
        return;
    }
    const char *rest =
        strlen(label.brief) > MAX_LABEL_BYTES ? name_without_scope(label.brief) : label.brief;
    if (rest != label.brief) {
        char *scope = memory_printf("%.*s", (int)(rest - label.brief), label.brief);
        write_shortened(out, scope, MAX_LABEL_BYTES);
        fputs("\\n", out);
        free(scope);
    }
    write_shortened(out, rest, 2 * MAX_LABEL_BYTES);
    if (*label.instance != '\0') {
        fputs("\\n[", out);
        write_shortened(out, label.instance, 2 * MAX_LABEL_BYTES);
        fputc(']', out);
    }
}

static NumberText count_text(const Graph *graph, Cost count)
{
    NumberText number = text_count(count);
    if (graph->style->changes && count > 0) {
        memmove(number.text + 1, number.text, sizeof number.text - 1);
        number.text[0] = '+';
    }
    return number;
}

static NumberText cost_text(const Graph *graph, Cost cost)
{
    return graph->style->changes ? count_text(graph, cost) : text_percent(cost, graph->total);
}

static void write_calls(const Graph *graph, Cost calls)
{
    if (calls != 0)
        fprintf(graph->out, "\\n  %s call%s  ", count_text(graph, calls).text,
                calls == 1 || calls == -1 ? "" : "s");
}

static void write_colour(const Graph *graph, Cost self, Cost inclusive)
{
    const Cost change = inclusive != 0 ? inclusive : self;
    const double share = pruned_graph_share(&graph->kept, inclusive);
    const double hue = !graph->style->changes ? 0.13 - 0.09 * share : change > 0 ? 0 : 0.6;
    fprintf(graph->out, "fillcolor=\"%.3f %.3f 1\"", hue, 0.08 + 0.55 * share);
}

static Cost edge_cost(const Graph *graph, uint32_t row)
{
    return metric_value(graph->metric, table_values(&graph->summary->edges, row) + CALL_COSTS);
}

static bool has_dashed_edge(const Graph *graph)
{
    for (size_t i = 0; i < graph->kept.edges.count; i++)
        if (edge_cost(graph, graph->kept.edges.items[i]) == 0)
            return true;
    return false;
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
    fprintf(out, "%s ", count_text(graph, graph->total).text);
    write_shortened(out, graph->metric->name, MAX_LABEL_BYTES);
    fprintf(out, "; %u of %zu functions", shown, count);
    if (graph->kept.lacks_start_up)
        fputs(", without start-up code", out);
    if (has_dashed_edge(graph))
        fputs("\\nA dashed call adds no cost: that of a recursive one is in the outer call", out);
    if (graph->style->changes)
        fputs("\\nChanges since the base: red grew, blue shrank", out);
    for (cursor = 0; (text = profile_next_note(profile, NOTE_WARNING, &cursor)) != NULL;) {
        fputs("\\nWarning: ", out);
        write_shortened(out, text, MAX_TOOLTIP_BYTES);
    }
    fputs("\\n \";\n", out);
}

static void write_node(const Graph *graph, FunctionId id, NameLabel label)
{
    const Profile *profile = graph->summary->profile;
    const Function *names = profile_function(profile, id);
    const FunctionSummary *function = &graph->summary->functions[id.index];
    const Cost inclusive = metric_value(graph->metric, function->inclusive);
    const Cost self = metric_value(graph->metric, function->self);
    FILE *out = graph->out;
    fprintf(out, "  n%u [label=\"", graph->kept.nodes[id.index]);
    write_name(out, profile_text(profile, names->name), label);
    if (!graph->style->cluster && !same_string(names->object, UNKNOWN_NAME)) {
        fputs("\\n", out);
        write_shortened(out, text_base_name(profile_text(profile, names->object)), MAX_LABEL_BYTES);
    }
    if (inclusive_is_known(profile))
        fprintf(out, "\\n%s%s (self %s)", function->estimated ? "~" : "",
                cost_text(graph, inclusive).text, cost_text(graph, self).text);
    else
        fprintf(out, "\\nself %s", cost_text(graph, self).text);
    write_calls(graph, function->calls);
    fputs("\", tooltip=\"", out);
    write_shortened(out, profile_text(profile, names->name), MAX_TOOLTIP_BYTES);
    fputs("\", ", out);
    write_colour(graph, self, inclusive);
    fputs("];\n", out);
}

/* Graphviz joins the subgraphs that have one name. */
static void write_membership(const Graph *graph, FunctionId id)
{
    const Profile *profile = graph->summary->profile;
    const StringId object = profile_function(profile, id)->object;
    if (same_string(object, UNKNOWN_NAME))
        return;
    fprintf(graph->out, "  subgraph cluster_%u { label=\"", object.index);
    write_shortened(graph->out, text_base_name(profile_text(profile, object)), MAX_LABEL_BYTES);
    fprintf(graph->out, "\"; labeljust=l; color=gray60; style=rounded; n%u; }\n",
            graph->kept.nodes[id.index]);
}

/* A call with no cost is drawn dashed: that is how recursion shows. */
static void write_edge(const Graph *graph, uint32_t row)
{
    const Summary *summary = graph->summary;
    const Edge *edge = table_key(&summary->edges, row);
    const Cost *values = table_values(&summary->edges, row);
    const Cost cost = edge_cost(graph, row);
    const uint32_t from = graph->kept.nodes[edge->caller.index],
                   to = graph->kept.nodes[edge->callee.index];
    const double share = pruned_graph_share(&graph->kept, cost);

    fprintf(graph->out, "  n%u -> n%u [label=\" %s%s", from, to,
            summary_call_is_estimated(summary, edge->caller, edge->callee) ? "~" : "",
            cost != 0 ? cost_text(graph, cost).text : "");
    write_calls(graph, values[CALL_COUNT]);
    fprintf(graph->out, "\", penwidth=%.2f%s];\n", 0.8 + 4 * share,
            cost == 0 ? ", style=dashed" : "");
}

void render_dot(FILE *out, const Summary *summary, const Metric *metric, const GraphStyle *style)
{
    Graph graph = {out,
                   summary,
                   metric,
                   style,
                   metric_value(metric, summary->totals),
                   pruned_graph_make(summary, metric, style->limits, style->changes)};
    const Ranking ranking = graph.kept.ranking;
    const uint32_t shown = (uint32_t)ranking.significant;
    fputs("digraph calls {\n"
          "  graph [fontname=Helvetica, labelloc=t, ranksep=0.3, pad=0.2];\n"
          "  node [fontname=Helvetica, fontsize=11, shape=box, style=\"filled,rounded\"];\n"
          "  edge [fontname=Helvetica, fontsize=10, color=gray40];\n",
          out);
    write_title(&graph, shown, ranking.count);
    NameLabel *labels = name_labels_make(summary->profile, ranking.functions, shown);
    for (uint32_t rank = 0; rank < shown; rank++)
        write_node(&graph, ranking.functions[rank], labels[rank]);
    name_labels_free(labels, shown);
    for (uint32_t rank = 0; style->cluster && rank < shown; rank++)
        write_membership(&graph, ranking.functions[rank]);
    for (size_t i = 0; i < graph.kept.edges.count; i++)
        write_edge(&graph, graph.kept.edges.items[i]);
    fputs("}\n", out);
    pruned_graph_free(&graph.kept);
}
