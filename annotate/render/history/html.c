/* A history as one page. Each figure has a chart in SVG, in which a commit shows its count under
 * the pointer and a step links to its tables. */
#include "render/gate/page.h"
#include "render/history/history.h"

#include <sys/param.h>

/* In the chart's own units. */
enum {
    WIDTH = 960,
    HEIGHT = 250,
    PLOT_LEFT = 110,
    PLOT_TOP = 12,
    PLOT_BOTTOM = HEIGHT - 42,
    PLOT_WIDTH = WIDTH - PLOT_LEFT - 40,
    TICKS = 4,      /* about so many intervals on the axis of counts */
    MOST_LABELS = 8 /* of commits */
};

enum {
    LEAST_RANGE_SHARE = 20 /* the axis spans a twentieth of the count, so that noise looks flat */
};

typedef struct {
    FILE *out;
    const History *history;
    const Series *series;
    size_t number; /* of the series */
    WideCost low, high, tick;
} Chart;

/* Round ticks of 1, 2 or 5 times a power of ten. */
static void choose_axis(Chart *chart)
{
    WideCost least = INT64_MAX, most = 0;
    for (size_t i = 0; i < chart->history->commits.count; i++) {
        const Cost count = chart->series->counts[i];
        least = count != NO_COUNT ? MIN(least, count) : least;
        most = MAX(most, count);
    }
    const WideCost range = MAX(MAX(most - least, most / LEAST_RANGE_SHARE), 1);
    const WideCost margin = (range - (most - least)) / 2;
    static const int multiples[] = {1, 2, 5};
    chart->tick = 0;
    for (WideCost power = 1; chart->tick * TICKS < range; power *= 10)
        for (size_t i = 0; i < COUNT_OF(multiples) && chart->tick * TICKS < range; i++)
            chart->tick = power * multiples[i];
    chart->low = MAX(least - margin, 0) / chart->tick * chart->tick;
    chart->high = MAX(most + margin, chart->low + 1) + chart->tick - 1;
    chart->high = chart->high / chart->tick * chart->tick;
}

static double column_width(const Chart *chart)
{
    return (double)PLOT_WIDTH / (double)chart->history->commits.count;
}

static double x_of(const Chart *chart, size_t commit)
{
    return PLOT_LEFT + ((double)commit + 0.5) * column_width(chart);
}

static double y_of(const Chart *chart, WideCost count)
{
    return PLOT_BOTTOM - (double)(count - chart->low) / (double)(chart->high - chart->low) *
                             (PLOT_BOTTOM - PLOT_TOP);
}

static void write_axes(const Chart *chart)
{
    for (WideCost count = chart->low; count <= MIN(chart->high, INT64_MAX); count += chart->tick) {
        const double y = y_of(chart, count);
        fprintf(chart->out,
                "<line x1=\"%d\" x2=\"%d\" y1=\"%.1f\" y2=\"%.1f\"/>"
                "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%s</text>\n",
                PLOT_LEFT, PLOT_LEFT + PLOT_WIDTH, y, y, PLOT_LEFT - 8, y + 4,
                unit_text(chart->series->unit, (Cost)count).text);
    }
    const size_t count = chart->history->commits.count;
    for (size_t i = 0; i < count; i += (count + MOST_LABELS - 1) / MOST_LABELS) {
        const Commit *commit = &chart->history->commits.items[i];
        fprintf(chart->out,
                "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%.7s"
                "<tspan x=\"%.1f\" dy=\"15\">%s</tspan></text>\n",
                x_of(chart, i), PLOT_BOTTOM + 20, commit->id, x_of(chart, i), commit->date);
    }
}

/* The line breaks where a commit was not measured. */
static void write_line(const Chart *chart)
{
    const Cost *counts = chart->series->counts;
    fputs("<path d=\"", chart->out);
    for (size_t i = 0; i < chart->history->commits.count; i++)
        if (counts[i] != NO_COUNT)
            fprintf(chart->out, "%c%.1f %.1f", i > 0 && counts[i - 1] != NO_COUNT ? 'L' : 'M',
                    x_of(chart, i), y_of(chart, counts[i]));
    fputs("\"/>\n", chart->out);
}

/* `step` is NULL unless the commit is one. */
static void write_point(const Chart *chart, size_t commit, const Step *step)
{
    FILE *out = chart->out;
    const Cost *counts = chart->series->counts;
    if (step != NULL)
        fprintf(out, "<a href=\"#step-%zu-%zu\" class=\"%s\"><title>", chart->number, commit,
                counts[commit] > counts[step->from] ? "worse" : "better");
    else
        fputs("<g><title>", out);
    history_write_commit(out, &chart->history->commits.items[commit], SYNTAX_XML);
    fputc('\n', out);
    if (step != NULL)
        history_write_step(out, chart->series, step, SYNTAX_XML);
    else
        fputs(counts[commit] != NO_COUNT ? unit_text(chart->series->unit, counts[commit]).text
                                         : "Not measured",
              out);
    fputs("</title>", out);
    if (counts[commit] != NO_COUNT)
        fprintf(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%s\"/>", x_of(chart, commit),
                y_of(chart, counts[commit]), step != NULL ? "6" : "2.5");
    fprintf(out, "<rect x=\"%.2f\" y=\"%d\" width=\"%.2f\" height=\"%d\"/>%s\n",
            x_of(chart, commit) - column_width(chart) / 2, PLOT_TOP, column_width(chart),
            PLOT_BOTTOM - PLOT_TOP, step != NULL ? "</a>" : "</g>");
}

static void write_chart(Chart *chart)
{
    choose_axis(chart);
    fprintf(chart->out, "<svg viewBox=\"0 0 %d %d\" aria-label=\"", WIDTH, HEIGHT);
    history_write_figure(chart->out, chart->series, SYNTAX_XML);
    fputs(" by commit\">\n", chart->out);
    write_axes(chart);
    write_line(chart);
    const Series *series = chart->series;
    for (size_t i = 0, next = 0; i < chart->history->commits.count; i++) {
        const bool is_step = next < series->steps.count && series->steps.items[next].to == i;
        write_point(chart, i, is_step ? &series->steps.items[next++] : NULL);
    }
    fputs("</svg>\n", chart->out);
}

static void write_steps(const Chart *chart)
{
    FILE *out = chart->out;
    for (size_t i = 0; i < chart->series->steps.count; i++) {
        const Step *step = &chart->series->steps.items[i];
        fprintf(out, "<h3 id=\"step-%zu-%zu\">", chart->number, step->to);
        history_write_commit(out, &chart->history->commits.items[step->to], SYNTAX_XML);
        fputs("</h3>\n<p>", out);
        history_write_step(out, chart->series, step, SYNTAX_XML);
        fputs("</p>\n", out);
        for (size_t note = 0; note < step->notes.count; note++)
            gate_page_element(out, "p", step->notes.items[note]);
        gate_page_changes(out, &step->lines, LINES_TITLE);
        gate_page_changes(out, &step->functions, FUNCTIONS_TITLE);
    }
}

static void write_problems(FILE *out, const History *history)
{
    const char *heading = "<h2>Not measured</h2>\n";
    for (size_t i = 0; i < history->commits.count; i++) {
        const Commit *commit = &history->commits.items[i];
        if (commit->problems.count == 0)
            continue;
        fprintf(out, "%s<h3>", heading);
        heading = "";
        history_write_commit(out, commit, SYNTAX_XML);
        fputs("</h3>\n", out);
        for (size_t problem = 0; problem < commit->problems.count; problem++)
            gate_page_element(out, "p", commit->problems.items[problem]);
    }
}

static void write_heading(FILE *out, const Series *series, const char *after)
{
    fputs("<h2>", out);
    history_write_figure(out, series, SYNTAX_XML);
    fprintf(out, "%s</h2>\n", after);
}

/* All charts come first, so that one commit's effect on each can be seen at a glance. */
void render_history_html(FILE *out, const History *history)
{
    gate_page_begin(out, "cgprof history");
    for (size_t i = 0; i < history->series.count; i++) {
        Chart chart = {out, history, &history->series.items[i], .number = i};
        write_heading(out, chart.series, "");
        fputs("<p>", out);
        history_write_span(out, history, chart.series, SYNTAX_XML);
        fputs("</p>\n", out);
        write_chart(&chart);
    }
    for (size_t i = 0; i < history->series.count; i++) {
        const Chart chart = {out, history, &history->series.items[i], .number = i};
        if (chart.series->steps.count > 0)
            write_heading(out, chart.series, ", step by step");
        write_steps(&chart);
    }
    write_problems(out, history);
    gate_page_end(out);
}
