/* Applies a formula to every row of a measurement. */
#include "model/derived.h"

#include "model/formula.h"

static bool compile(const Measurement *measurement, const char *name, Formula *formula)
{
    Profile events;
    profile_init(&events, 0);
    Error unused;
    bool ok = formula_name(&events, name) != NULL;
    for (size_t i = 0; ok && i < measurement->quantities.strings.count; i++) {
        const char *quantity = measurement->quantities.strings.items[i];
        if (formula_name(&events, quantity) != NULL)
            break; /* derived columns come last */
        ok = profile_add_event(&events, profile_add_text(&events, quantity), &(size_t){0}, &unused);
    }
    ok = ok && formula_compile(&events, name, formula, &unused) && formula->additive;
    profile_free(&events);
    return ok;
}

static void fill(const Formula *formula, int column, Cost *costs)
{
    const long double value = formula_value(formula, costs, 1);
    costs[column] = value < (long double)INT64_MAX ? (Cost)value : INT64_MAX;
}

void measurement_derive(Measurement *measurement, const char *name)
{
    Formula formula;
    const int column =
        compile(measurement, name, &formula) ? measurement_add_quantity(measurement, name) : -1;
    if (column < 0)
        return;
    fill(&formula, column, measurement->totals);
    for (uint32_t row = 0; row < measurement->functions.count; row++) {
        fill(&formula, column, table_values(&measurement->functions, row));
        fill(&formula, column, table_values(&measurement->functions, row) + INCLUSIVE_COSTS);
    }
    MeasuredLines *lines = &measurement->lines;
    for (uint32_t row = 0; row < lines->rows.count; row++)
        fill(&formula, column, table_values(&lines->rows, row));
    fill(&formula, column, lines->others);
    fill(&formula, column,
         lines->largest_other); /* no line has more, though none may have as much */
}
