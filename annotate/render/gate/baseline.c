/* The baseline: one figure or function a line, sorted by name, so that a review shows what moved.
 */
#include "render/gate/baseline.h"

#include <inttypes.h>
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

static void write_costs(FILE *out, const char *before, const Cost *costs)
{
    size_t count = MAX_QUANTITIES;
    while (count > 1 && costs[count - 1] == 0)
        count--;
    for (size_t i = 0; i < count; i++)
        fprintf(out, "%s%" PRId64, i == 0 ? before : ",", costs[i]);
}

static void write_measurement(FILE *out, const Measurement *measurement)
{
    fprintf(out, "\nbenchmark %s\n", measurement->name);
    for (size_t i = 0; i < measurement->facts.count; i++) {
        const Fact *fact = &measurement->facts.items[i];
        fprintf(out, "%s %s\n", fact->kind == FACT_SETTING ? "setting" : "context", fact->text);
    }
    for (size_t i = 0; i < measurement->quantities.strings.count; i++)
        fprintf(out, "total %s %" PRId64 "\n", measurement->quantities.strings.items[i],
                measurement->totals[i]);
    if (measurement->summed_below > 0)
        fprintf(out, "folded-below %" PRId64 "\n", measurement->summed_below);
    char *const *names = measurement->names.strings.items;
    uint32_t *rows = table_sorted_rows(&measurement->functions, by_function, names);
    for (uint32_t i = 0; i < measurement->functions.count; i++) {
        const Cost *costs = table_values(&measurement->functions, rows[i]);
        write_costs(out, "fn ", costs);
        if (memcmp(costs, costs + INCLUSIVE_COSTS, MAX_QUANTITIES * sizeof *costs) != 0)
            write_costs(out, "/", costs + INCLUSIVE_COSTS);
        fprintf(out, " %s\n", names[rows[i]]);
    }
    free(rows);
    fputs("end\n", out);
}

void render_baseline(FILE *out, Baseline *baseline)
{
    qsort(baseline->items, baseline->count, sizeof *baseline->items, by_benchmark);
    fprintf(out,
            BASELINE_MAGIC " %d\n# Written by cgprof check --update.\n"
                           "# fn SELF/INCLUSIVE NAME, with counts in the order of the totals.\n",
            BASELINE_VERSION);
    for (size_t i = 0; i < baseline->count; i++)
        write_measurement(out, &baseline->items[i]);
}
