/* Makes a run small enough to commit, by summing its smallest functions. */
#include "analysis/gate/gate.h"
#include "analysis/names/spellings.h"

#include <stdlib.h>
#include <string.h>

enum {
    KEPT_FUNCTIONS = 400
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

Measurement gate_condense(const Outcome *outcome)
{
    const Measurement *run = &outcome->runs[0];
    Measurement kept = measurement_make(run->name);
    for (size_t i = 0; i < run->facts.count; i++)
        if (run->facts.items[i].kind != FACT_REMARK)
            measurement_add_fact(&kept, run->facts.items[i].kind, run->facts.items[i].text);
    for (size_t i = 0; i < run->quantities.strings.count; i++)
        measurement_add_quantity(&kept, run->quantities.strings.items[i]);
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
    return kept;
}
