/* Globs for events, then globs for functions. */
#include "analysis/gate/expand.h"

#include "analysis/names/spellings.h"
#include "model/derived.h"
#include "model/formula.h"

#include <string.h>

/* A name such as operator* means itself if a function has it. */
static bool is_function_glob(const Measurement *run, const char *pattern)
{
    if (pattern == NULL || strpbrk(pattern, "*?[") == NULL)
        return false;
    for (size_t row = 0; row < run->names.strings.count; row++)
        if (name_match(pattern, run->names.strings.items[row]) > CGPROF_MATCH_PATTERN)
            return false;
    return true;
}

static void expand_functions(Outcome *outcome, Limit limit)
{
    const Measurement *run = &outcome->runs[0];
    const size_t count = outcome->limits.count;
    const bool is_glob = is_function_glob(run, limit.function);
    for (size_t row = 0; is_glob && row < run->names.strings.count; row++) {
        Limit one = limit;
        one.function = run->names.strings.items[row];
        one.glob = limit.function;
        if (strcmp(one.function, OTHER_FUNCTIONS) != 0 &&
            name_match(limit.function, one.function) == CGPROF_MATCH_PATTERN)
            ARRAY_PUSH(outcome->limits, one);
    }
    if (outcome->limits.count == count)
        ARRAY_PUSH(outcome->limits, limit);
}

static void expand_events(Outcome *outcome, Limit limit)
{
    for (const BuiltInFormula *formula = built_in_formulas; formula->name != NULL; formula++)
        for (size_t i = 0; i < outcome->run_count; i++)
            if (cgprof_glob_matches(limit.quantity, formula->name))
                measurement_derive(&outcome->runs[i], formula->name);
    const Interner *quantities = &outcome->runs[0].quantities;
    const size_t count = outcome->limits.count;
    for (size_t column = 0; column < quantities->strings.count; column++) {
        Limit one = limit;
        one.quantity = quantities->strings.items[column];
        if (cgprof_glob_matches(limit.quantity, one.quantity) &&
            (limit.function == NULL || strcmp(one.quantity, PEAK_QUANTITY) != 0))
            expand_functions(outcome, one);
    }
    if (outcome->limits.count == count && !limit.is_optional)
        ARRAY_PUSH(outcome->limits, limit);
}

void gate_expand_limits(Outcome *outcome)
{
    for (size_t i = 0; i < outcome->benchmark->limits.count; i++)
        expand_events(outcome, outcome->benchmark->limits.items[i]);
}
