/* The baseline: one figure, function or own line a row, sorted, so that a review shows what moved.
 * An own line has its distance from the one before, so an edit above it changes one row at most. */
#include "render/gate/baseline.h"

#include <stdlib.h>
#include <string.h>

static int by_benchmark(const void *a, const void *b)
{
    return strcmp(((const Measurement *)a)->name, ((const Measurement *)b)->name);
}

static int by_function(const void *a, const void *b, void *context)
{
    char *const *names = context;
    return strcmp(names[*(const uint32_t *)a], names[*(const uint32_t *)b]);
}

static void write_costs(FILE *out, Unit unit, const char *before, const Cost *costs)
{
    size_t count = MAX_QUANTITIES;
    while (count > 1 && costs[count - 1] == 0)
        count--;
    for (size_t i = 0; i < count; i++)
        fprintf(out, "%s%s", i == 0 ? before : ",", unit_digits(unit, costs[i]).text);
}

static int by_line(const void *a, const void *b, void *context)
{
    const MeasuredLines *lines = context;
    const MeasuredLine *left = table_key(&lines->rows, *(const uint32_t *)a);
    const MeasuredLine *right = table_key(&lines->rows, *(const uint32_t *)b);
    return same_string(left->file, right->file) ? COMPARE(left->line, right->line)
                                                : strcmp(interner_text(&lines->files, left->file),
                                                         interner_text(&lines->files, right->file));
}

static void write_lines(FILE *out, Unit unit, const MeasuredLines *lines)
{
    if (costs_any(lines->others, MAX_QUANTITIES)) {
        write_costs(out, unit, "other-lines ", lines->others);
        write_costs(out, unit, "/", lines->largest_other);
        fputc('\n', out);
    }
    uint32_t *rows = table_sorted_rows(&lines->rows, by_line, lines);
    MeasuredLine last = {0};
    for (uint32_t i = 0; i < lines->rows.count; i++) {
        const MeasuredLine *line = table_key(&lines->rows, rows[i]);
        const Cost *values = table_values(&lines->rows, rows[i]);
        if (i == 0 || !same_string(line->file, last.file)) {
            fprintf(out, "file %s\n", interner_text(&lines->files, line->file));
            last.line = 0;
        }
        fprintf(out, "line +%u", line->line - last.line);
        write_costs(out, unit, values[LINE_IS_ESTIMATE] != 0 ? " ~" : " ", values);
        fprintf(out, " %s\n", measured_lines_function(lines, rows[i]));
        last = *line;
    }
    free(rows);
}

static void write_measurement(FILE *out, const Measurement *measurement)
{
    const Unit unit = measurement->unit;
    fprintf(out, "\nbenchmark %s\n", measurement->name);
    for (size_t i = 0; i < measurement->facts.count; i++) {
        const Fact *fact = &measurement->facts.items[i];
        if (fact->kind != FACT_REMARK)
            fprintf(out, "%s %s\n", fact->kind == FACT_SETTING ? "setting" : "context", fact->text);
    }
    if (unit == UNIT_PER_ITERATION)
        fputs("per-iteration\n", out);
    for (size_t i = 0; i < measurement->quantities.strings.count; i++)
        fprintf(out, "total %s %s\n", measurement->quantities.strings.items[i],
                unit_digits(unit, measurement->totals[i]).text);
    if (measurement->summed_below > 0)
        fprintf(out, "folded-below %s\n", unit_digits(unit, measurement->summed_below).text);
    if (measurement->has_rough_misses)
        fputs("rough-misses\n", out);
    char *const *names = measurement->names.strings.items;
    uint32_t *rows = table_sorted_rows(&measurement->functions, by_function, names);
    for (uint32_t i = 0; i < measurement->functions.count; i++) {
        const Cost *costs = table_values(&measurement->functions, rows[i]);
        write_costs(out, unit, "fn ", costs);
        if (memcmp(costs, costs + INCLUSIVE_COSTS, MAX_QUANTITIES * sizeof *costs) != 0)
            write_costs(out, unit, "/", costs + INCLUSIVE_COSTS);
        fprintf(out, " %s\n", names[rows[i]]);
    }
    free(rows);
    write_lines(out, unit, &measurement->lines);
    fputs("end\n", out);
}

void render_baseline(FILE *out, Baseline *baseline)
{
    if (baseline->count > 0)
        qsort(baseline->items, baseline->count, sizeof *baseline->items, by_benchmark);
    fprintf(out,
            BASELINE_MAGIC " %d\n# Written by cgprof check --update.\n"
                           "# fn SELF/INCLUSIVE NAME, with counts in the order of the totals.\n"
                           "# line +DISTANCE COUNTS FUNCTION, from the line before in its file.\n",
            BASELINE_VERSION);
    for (size_t i = 0; i < baseline->count; i++)
        write_measurement(out, &baseline->items[i]);
}
