/* Cachegrind's fl= is the file of the lines, so it lists a function again under each header that
 * was inlined into it. */
#include "read/cachegrind.h"

#include <stdlib.h>

static Function without_file(const Profile *profile, FunctionId id)
{
    Function function = *profile_function(profile, id);
    function.file = UNKNOWN_NAME;
    return function;
}

/* Fills `homes`: a Function without its file -> the FunctionId of its dearest piece, plus one. */
static bool choose_homes(const Profile *profile, Table *homes)
{
    const Table *costs = &profile->costs;
    Cost *weights = memory_zeroed(profile->functions.count, sizeof *weights);
    bool ok = true;
    for (uint32_t row = 0; row < costs->count; row++) {
        const Site *site = table_key(costs, row);
        ok &= costs_add(&weights[site->function.index], table_values(costs, row), 1);
    }
    for (uint32_t row = 0; row < costs->count; row++) {
        const FunctionId id = ((const Site *)table_key(costs, row))->function;
        const Function key = without_file(profile, id);
        int64_t *home = table_add_values(homes, &key);
        if (*home == 0 || weights[id.index] > weights[*home - 1])
            *home = id.index + 1;
    }
    free(weights);
    return ok;
}

bool cachegrind_join_functions(Profile *profile)
{
    Table homes = table_make(sizeof(Function), 1);
    Table joined = table_make(sizeof(Site), profile->event_count);
    bool ok = choose_homes(profile, &homes);
    for (uint32_t row = 0; row < profile->costs.count; row++) {
        Site site = *(const Site *)table_key(&profile->costs, row);
        const Function key = without_file(profile, site.function);
        site.function.index = (uint32_t)(*table_add_values(&homes, &key) - 1);
        ok &= costs_add_row(&joined, &site, table_values(&profile->costs, row));
    }
    table_free(&profile->costs);
    profile->costs = joined;
    table_free(&homes);
    return ok;
}
