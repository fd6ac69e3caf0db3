/* The gate's summary for a pull request: one table of verdicts, then what explains them. */
#include "render/markdown.h"
#include "render/gate/gate.h"

#include <stdlib.h>

static void write_counts(FILE *out, Unit unit, Cost before, Cost after)
{
    fprintf(out, " | %s | %s | ", unit_text(unit, before).text, unit_text(unit, after).text);
    gate_write_difference(out, unit, before, after);
}

static void write_figure(FILE *out, const Finding *finding)
{
    const Limit *limit = finding->limit;
    fprintf(out, "%s%s", limit->quantity, unit_suffix(finding->unit, limit->quantity));
    if (limit->function != NULL) {
        fputs(" in ", out);
        markdown_write_code(out, limit->function);
    }
}

static void write_finding(FILE *out, const Finding *finding)
{
    fputs(" | ", out);
    write_figure(out, finding);
    if (finding->unjudged) {
        fprintf(out, " | | | | %s | **broken** |\n", finding->limit->bound);
        return;
    }
    if (finding->is_new)
        fprintf(out, " | | %s |", unit_text(finding->unit, finding->after).text);
    else
        write_counts(out, finding->unit, finding->before, finding->after);
    fprintf(out, " | %s | %s |\n", finding->limit->bound,
            finding_is_exceeded(finding) ? "**regressed**"
            : finding->is_new            ? "new"
                                         : "passed");
}

static void write_rows(FILE *out, const Outcome *outcome)
{
    for (size_t i = 0; i == 0 || i < outcome->findings.count; i++) {
        fputs("| ", out);
        markdown_write_code(out, outcome->benchmark->name);
        if (outcome->findings.count > 0)
            write_finding(out, &outcome->findings.items[i]);
        else if (outcome->verdict == VERDICT_BROKEN)
            fputs(" | | | | | | **broken** |\n", out);
        else
            fprintf(out, " | Ir%s | | %s | | | measured |\n",
                    unit_suffix(outcome->runs[0].unit, "Ir"),
                    unit_text(outcome->runs[0].unit, outcome->runs[0].totals[0]).text);
    }
}

static void write_changes(FILE *out, const Changes *changes, const char *kind, const char *titles)
{
    if (changes->count > 0)
        fprintf(out, "\n| %s | %s |\n|---|--:|--:|--:|\n", kind, titles);
    for (size_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->items[i];
        fputs(change->estimated ? "| ~ " : "| ", out);
        char *name = gate_change_name(change);
        markdown_write_code(out, name);
        free(name);
        gate_write_remark(out, change);
        if (*change->why.text != '\0')
            fprintf(out, "<br>%s", change->why.text);
        write_counts(out, changes->unit, change->before, change->after);
        fputs(" |\n", out);
    }
    if (changes->left_out > 0)
        fprintf(out, "| and %zu smaller ones | | | |\n", changes->left_out);
    if (gate_has_estimate(changes))
        fputs("\n" ESTIMATE_TEXT "\n", out);
}

static void write_item(FILE *out, const char *text)
{
    fputs("- ", out);
    markdown_write_code(out, text);
    fputc('\n', out);
}

static void write_details(FILE *out, const Outcome *outcome)
{
    if (outcome->verdict < VERDICT_REGRESSED && outcome->notes.count == 0)
        return;
    fputs("\n#### ", out);
    markdown_write_code(out, outcome->benchmark->name);
    fputs("\n\n", out);
    if (outcome->verdict == VERDICT_BROKEN)
        write_item(out, outcome->problem.text);
    for (size_t i = 0; i < outcome->notes.count; i++)
        write_item(out, outcome->notes.items[i]);
    for (size_t i = 0; i < outcome->findings.count; i++) {
        const Finding *finding = &outcome->findings.items[i];
        if (finding->lines.count + finding->functions.count == 0)
            continue;
        fputs("\nWhat moved ", out);
        write_figure(out, finding);
        fputc('\n', out);
        write_changes(out, &finding->lines, LINES_TITLE, "Baseline | Now | Change");
        write_changes(out, &finding->functions, FUNCTIONS_TITLE, "Baseline | Now | Change");
    }
    if (outcome->varying.count > 0) {
        fprintf(out, "\n%s varies over %zu runs\n", outcome->spread.name, outcome->run_count);
        write_changes(out, &outcome->varying, FUNCTIONS_TITLE, "Least | Most | Spread");
    }
}

void render_gate_markdown(FILE *out, const Outcome *outcomes, size_t count)
{
    fputs("### cgprof check: ", out);
    gate_write_tally(out, outcomes, count);
    fputs("\n| Benchmark | Figure | Baseline | Now | Change | Limit | Result |\n"
          "|---|---|--:|--:|--:|--:|---|\n",
          out);
    for (size_t i = 0; i < count; i++)
        write_rows(out, &outcomes[i]);
    for (size_t i = 0; i < count; i++)
        write_details(out, &outcomes[i]);
}
