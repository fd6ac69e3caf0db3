/* The gate's report for a terminal or a CI log. */
#include "render/gate/gate.h"

#include <stdlib.h>
#include <string.h>

const char *gate_verdict_name(Verdict verdict)
{
    static const char *const names[] = {"measured", "new", "passed", "regressed", "broken"};
    return names[verdict];
}

void gate_write_difference(FILE *out, Unit unit, Cost before, Cost after)
{
    if (before == after) {
        fputs("unchanged", out);
        return;
    }
    fprintf(out, "%s%s", after > before ? "+" : "", unit_text(unit, after - before).text);
    if (before == 0)
        return;
    const double percentage = 100.0 * (double)(after - before) / (double)before;
    if (percentage > -0.01 && percentage < 0.01)
        fputs(" (under 0.01%)", out);
    else
        fprintf(out, " (%+.2f%%)", percentage);
}

char *gate_change_name(const Change *change)
{
    if (change->function == NULL)
        return memory_printf("%s", change->name);
    if (change->line == 0)
        return memory_printf("%s (code without a line number)", change->name);
    return memory_printf("%s:%u in %s", change->name, change->line, change->function);
}

void gate_write_remark(FILE *out, const Change *change)
{
    if (change->remark != NULL)
        fprintf(out, " (%s)", change->remark);
    if (change->old_line != 0)
        fprintf(out, " (was line %u)", change->old_line);
}

bool gate_has_estimate(const Changes *changes)
{
    bool any = false;
    for (size_t i = 0; i < changes->count; i++)
        any |= changes->items[i].estimated;
    return any;
}

void gate_write_changes(FILE *out, const Changes *changes, const char *const titles[4])
{
    if (changes->count > 0)
        fprintf(out, "    %14s %14s %14s  %s\n", titles[0], titles[1], titles[2], titles[3]);
    for (size_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->items[i];
        char *difference = memory_printf(
            "%s%s%s", change->estimated ? "~" : "", change->after > change->before ? "+" : "",
            unit_text(changes->unit, change->after - change->before).text);
        fprintf(out, "    %14s %14s %14s  ", difference,
                unit_text(changes->unit, change->before).text,
                unit_text(changes->unit, change->after).text);
        free(difference);
        char *name = gate_change_name(change);
        text_write(out, name, SYNTAX_PLAIN);
        free(name);
        gate_write_remark(out, change);
        fputc('\n', out);
        if (*change->why.text != '\0')
            fprintf(out, "    %14s %14s %14s    ^ %s\n", "", "", "", change->why.text);
    }
    if (changes->left_out > 0)
        fprintf(out, "    and %zu smaller ones\n", changes->left_out);
    if (gate_has_estimate(changes))
        fputs("    " ESTIMATE_TEXT "\n", out);
}

static void write_finding(FILE *out, const Finding *finding)
{
    const Limit *limit = finding->limit;
    fprintf(out, "  %s%s", limit->quantity, unit_suffix(finding->unit, limit->quantity));
    if (limit->function != NULL) {
        fputs(" in ", out);
        text_write(out, limit->function, SYNTAX_PLAIN);
    }
    if (finding->unjudged) {
        fprintf(out, ": not judged against the limit of %s\n", limit->bound);
        return;
    }
    if (finding->is_new) {
        fprintf(out, ": %s, new", unit_text(finding->unit, finding->after).text);
        if (limit->kind == BOUND_CEILING)
            fprintf(out, ", %s the limit of %s", finding_is_exceeded(finding) ? "OVER" : "within",
                    limit->bound);
        fputc('\n', out);
        return;
    }
    fprintf(out, ": %s -> %s, ", unit_text(finding->unit, finding->before).text,
            unit_text(finding->unit, finding->after).text);
    gate_write_difference(out, finding->unit, finding->before, finding->after);
    fprintf(out, ", %s the limit of %s\n", finding_is_exceeded(finding) ? "OVER" : "within",
            limit->bound);
    gate_write_changes(out, &finding->lines,
                       (const char *[]){"Change", "Baseline", "Now", LINES_TITLE});
    gate_write_changes(out, &finding->functions,
                       (const char *[]){"Change", "Baseline", "Now", FUNCTIONS_TITLE});
}

void gate_write_log(FILE *out, const char *log)
{
    fputs("  Its output ended with:\n", out);
    char *copy = memory_printf("%s", log), *rest = NULL;
    for (char *line = strtok_r(copy, "\r\n", &rest); line != NULL;
         line = strtok_r(NULL, "\r\n", &rest))
        text_write_line(out, "  | ", line);
    free(copy);
}

void gate_write_outcome(FILE *out, const Outcome *outcome)
{
    text_write(out, outcome->benchmark->name, SYNTAX_PLAIN);
    fprintf(out, ": %s\n", gate_verdict_name(outcome->verdict));
    if (outcome->verdict == VERDICT_BROKEN)
        text_write_line(out, "  ", outcome->problem.text);
    if (outcome->verdict == VERDICT_MEASURED)
        fprintf(out, "  Ir%s: %s\n", unit_suffix(outcome->runs[0].unit, "Ir"),
                unit_text(outcome->runs[0].unit, outcome->runs[0].totals[0]).text);
    if (outcome->log != NULL)
        gate_write_log(out, outcome->log);
    for (size_t i = 0; i < outcome->findings.count; i++)
        write_finding(out, &outcome->findings.items[i]);
    const Change *spread = &outcome->spread;
    if (spread->name != NULL) {
        fprintf(out, "  %s varies over %zu runs, in total from %s to %s\n", spread->name,
                outcome->run_count, unit_text(outcome->varying.unit, spread->before).text,
                unit_text(outcome->varying.unit, spread->after).text);
        gate_write_changes(out, &outcome->varying,
                           (const char *[]){"Spread", "Least", "Most", FUNCTIONS_TITLE});
    }
    for (size_t i = 0; i < outcome->notes.count; i++)
        text_write_line(out, "  ", outcome->notes.items[i]);
}

void gate_write_tally(FILE *out, const Outcome *outcomes, size_t count)
{
    const char *comma = "";
    for (Verdict verdict = VERDICT_MEASURED; verdict <= VERDICT_BROKEN; verdict++) {
        size_t tally = 0;
        for (size_t i = 0; i < count; i++)
            tally += outcomes[i].verdict == verdict;
        if (tally == 0)
            continue;
        fprintf(out, "%s%zu %s", comma, tally, gate_verdict_name(verdict));
        comma = ", ";
    }
    fputc('\n', out);
}

void render_gate_text(FILE *out, const Outcome *outcomes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        gate_write_outcome(out, &outcomes[i]);
        fputc('\n', out);
    }
    fputs("Benchmarks: ", out);
    gate_write_tally(out, outcomes, count);
}
