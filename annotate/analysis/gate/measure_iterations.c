/* Turns the counts of a harness's run into counts per iteration. */
#include "analysis/gate/measure.h"

#include "cgprof_format.h"

#include <inttypes.h>
#include <stdlib.h>

bool measure_iterations_validate(const Measuring *measuring, Error *error)
{
    const char *problem = measurement_find_warning(measuring->measurement, CGPROF_WARNING_HARNESS);
    if (problem != NULL)
        return FAIL(error, "%s", problem + strlen(CGPROF_WARNING_HARNESS));
    return measuring->iterations > 0 ||
           FAIL(error, "no timed loop was seen. The benchmark has to loop over its State, and the "
                       "functions of benchmark::State need their symbols: do not strip a program "
                       "that has the library linked in, and build the library without link-time "
                       "optimisation.");
}

/* Rounds up, so that what happens at all never reads as 0. */
static void divide(Cost *costs, int peak_column, uint64_t iterations)
{
    for (int column = 0; column < MAX_QUANTITIES; column++) {
        const WideCost divisor = column == peak_column ? 1 : iterations;
        costs[column] = (Cost)(((WideCost)costs[column] * ITERATION_PARTS + divisor - 1) / divisor);
    }
}

void measure_iterations_end(const Measuring *measuring)
{
    Measurement *measurement = measuring->measurement;
    const uint64_t iterations = measuring->iterations;
    if (iterations == 0)
        return;
    char *fact = memory_printf("Iterations: %" PRIu64, iterations);
    measurement_add_fact(measurement, FACT_CONTEXT, fact);
    free(fact);
    measurement->unit = UNIT_PER_ITERATION;
    const int peak = measurement_find_quantity(measurement, PEAK_QUANTITY);
    divide(measurement->totals, peak, iterations);
    for (uint32_t row = 0; row < measurement->functions.count; row++) {
        divide(table_values(&measurement->functions, row), peak, iterations);
        divide(table_values(&measurement->functions, row) + INCLUSIVE_COSTS, peak, iterations);
    }
    for (uint32_t row = 0; row < measurement->lines.rows.count; row++)
        divide(table_values(&measurement->lines.rows, row), peak, iterations);
}
