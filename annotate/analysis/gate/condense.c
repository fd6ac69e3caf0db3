/* Makes a run small enough to commit, by summing its smallest functions and lines. */
#include "analysis/gate/gate.h"
#include "analysis/names/spellings.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    KEPT_FUNCTIONS = 400,
    KEPT_LINES = 100 /* for each quantity */
};

static bool is_limited(const Benchmark *benchmark, const char *name)
{
    for (size_t i = 0; i < benchmark->limits.count; i++) {
        const char *pattern = benchmark->limits.items[i].function;
        if (pattern != NULL && name_match(pattern, name) >= CGPROF_MATCH_PATTERN)
            return true;
    }
    return false;
}

static void condense_lines(MeasuredLines *kept, const Measurement *run)
{
    const Table *lines = &run->lines.rows;
    const size_t quantities = run->quantities.strings.count;
    Cost small[MAX_QUANTITIES] = {0};
    for (size_t column = 0; column < quantities && lines->count > KEPT_LINES; column++) {
        uint32_t *rows = table_rows_by_value(lines, column);
        small[column] = table_values(lines, rows[KEPT_LINES])[column];
        free(rows);
    }
    for (uint32_t row = 0; row < lines->count; row++) {
        const MeasuredLine *line = table_key(lines, row);
        const Cost *values = table_values(lines, row);
        bool is_kept = false;
        for (size_t column = 0; column < quantities; column++)
            is_kept |= values[column] > small[column];
        if (is_kept) {
            Cost *copy = measured_lines_add(kept, interner_text(&run->lines.files, line->file),
                                            line->line, measured_lines_function(&run->lines, row));
            costs_add(copy, values, quantities);
            copy[LINE_IS_ESTIMATE] = values[LINE_IS_ESTIMATE];
            continue;
        }
        costs_add(kept->others, values, quantities);
        for (size_t column = 0; column < quantities; column++)
            kept->largest_other[column] = MAX(kept->largest_other[column], values[column]);
    }
}

Measurement gate_condense(const Outcome *outcome)
{
    const Measurement *run = &outcome->runs[0];
    Measurement kept = measurement_make(run->name);
    for (size_t i = 0; i < run->facts.count; i++)
        if (run->facts.items[i].kind != FACT_REMARK)
            measurement_add_fact(&kept, run->facts.items[i].kind, run->facts.items[i].text);
    for (size_t i = 0; i < run->quantities.strings.count; i++)
        measurement_add_quantity(&kept, run->quantities.strings.items[i]);
    kept.unit = run->unit;
    memcpy(kept.totals, run->totals, sizeof kept.totals);

    uint32_t *rows = table_rows_by_value(&run->functions, INCLUSIVE_COSTS);
    if (run->functions.count > KEPT_FUNCTIONS)
        kept.summed_below =
            table_values(&run->functions, rows[KEPT_FUNCTIONS])[INCLUSIVE_COSTS] + 1;
    free(rows);
    for (uint32_t row = 0; row < run->functions.count; row++) {
        const char *name = run->names.strings.items[row];
        const Cost *costs = table_values(&run->functions, row);
        const bool is_summed =
            costs[INCLUSIVE_COSTS] < kept.summed_below && !is_limited(outcome->benchmark, name);
        Cost *sums = measurement_add_function(&kept, is_summed ? OTHER_FUNCTIONS : name);
        costs_add(sums, costs, MAX_QUANTITIES);
        costs_add(sums + INCLUSIVE_COSTS, costs + (is_summed ? 0 : INCLUSIVE_COSTS),
                  MAX_QUANTITIES);
    }
    condense_lines(&kept.lines, run);
    return kept;
}
