/* A history for a terminal: each figure, and under it the steps with what explains them. */
#include "render/history/history.h"

enum {
    SHOWN_DIGITS = 10
};

void history_write_figure(FILE *out, const Series *series, Syntax syntax)
{
    text_write(out, series->benchmark, syntax);
    fputs(": ", out);
    text_write(out, series->quantity, syntax);
    fputs(unit_suffix(series->unit, series->quantity), out);
    if (series->function != NULL) {
        fputs(" in ", out);
        text_write(out, series->function, syntax);
    }
}

void history_write_commit(FILE *out, const Commit *commit, Syntax syntax)
{
    fprintf(out, "%.*s %s ", SHOWN_DIGITS, commit->id, commit->date);
    text_write(out, commit->subject, syntax);
}

static void write_counts(FILE *out, const Series *series, Cost before, Cost after, Syntax syntax)
{
    fprintf(out, "%s %s %s, ", unit_text(series->unit, before).text,
            syntax == SYNTAX_XML ? "&rarr;" : "->", unit_text(series->unit, after).text);
    gate_write_difference(out, series->unit, before, after);
}

void history_write_span(FILE *out, const History *history, const Series *series, Syntax syntax)
{
    size_t first, last, measured = 0;
    series_span(history, series, &first, &last);
    for (size_t i = first; i <= last; i++)
        measured += series->counts[i] != NO_COUNT;
    if (measured == 1) {
        fprintf(out, "%s, in one commit only", unit_text(series->unit, series->counts[first]).text);
        return;
    }
    write_counts(out, series, series->counts[first], series->counts[last], syntax);
    fprintf(out, " over %zu commits, with %zu step%s", measured, series->steps.count,
            series->steps.count == 1 ? "" : "s");
}

void history_write_step(FILE *out, const Series *series, const Step *step, Syntax syntax)
{
    write_counts(out, series, series->counts[step->from], series->counts[step->to], syntax);
    if (step->to - step->from > 1)
        fprintf(out, ". The cause can also be in the %zu before it that could not be measured",
                step->to - step->from - 1);
}

static void write_step(FILE *out, const History *history, const Series *series, const Step *step)
{
    fputs("\n  ", out);
    history_write_commit(out, &history->commits.items[step->to], SYNTAX_PLAIN);
    fputs("\n  ", out);
    history_write_step(out, series, step, SYNTAX_PLAIN);
    fputc('\n', out);
    gate_write_changes(out, &step->lines,
                       (const char *[]){"Change", "Before", "After", LINES_TITLE});
    gate_write_changes(out, &step->functions,
                       (const char *[]){"Change", "Before", "After", FUNCTIONS_TITLE});
    for (size_t i = 0; i < step->notes.count; i++)
        text_write_line(out, "  ", step->notes.items[i]);
}

void render_history_text(FILE *out, const History *history)
{
    for (size_t i = 0; i < history->series.count; i++) {
        const Series *series = &history->series.items[i];
        fputs(i > 0 ? "\n" : "", out);
        history_write_figure(out, series, SYNTAX_PLAIN);
        fputs(": ", out);
        history_write_span(out, history, series, SYNTAX_PLAIN);
        fputc('\n', out);
        for (size_t step = 0; step < series->steps.count; step++)
            write_step(out, history, series, &series->steps.items[step]);
    }
    const char *heading = "\nNot measured:\n";
    for (size_t i = 0; i < history->commits.count; i++) {
        const Commit *commit = &history->commits.items[i];
        if (commit->problems.count == 0)
            continue;
        fprintf(out, "%s  ", heading);
        heading = "";
        history_write_commit(out, commit, SYNTAX_PLAIN);
        fputc('\n', out);
        for (size_t problem = 0; problem < commit->problems.count; problem++)
            text_write_line(out, "    ", commit->problems.items[problem]);
    }
}
