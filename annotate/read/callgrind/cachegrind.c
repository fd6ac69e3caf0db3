/* Cachegrind's fl= is the file of the lines, so it lists a function again under each header that
 * was inlined into it. */
#include "read/callgrind/cachegrind.h"

#include <stdlib.h>

/* By FunctionId: whether it cannot be cachegrind's, having an object or a call. */
static bool *find_others(const Profile *profile)
{
    bool *others = memory_zeroed(profile->functions.count, sizeof *others);
    for (uint32_t i = 0; i < profile->functions.count; i++)
        others[i] = !same_string(profile_function(profile, (FunctionId){i})->object, UNKNOWN_NAME);
    for (uint32_t row = 0; row < profile->calls.count; row++) {
        const Call *call = table_key(&profile->calls, row);
        others[call->site.function.index] = others[call->callee.index] = true;
    }
    return others;
}

/* Fills `homes`: the StringId of a name -> the FunctionId of its hottest piece, plus one. */
static bool choose_homes(const Profile *profile, const bool *others, Table *homes)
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
        if (others[id.index])
            continue;
        int64_t *home = table_add_values(homes, &profile_function(profile, id)->name);
        if (*home == 0 || weights[id.index] > weights[*home - 1])
            *home = id.index + 1;
    }
    free(weights);
    return ok;
}

bool cachegrind_join_functions(Profile *profile)
{
    Table homes = table_make(sizeof(StringId), 1);
    Table joined = table_make(sizeof(Site), profile->event_count);
    bool *others = find_others(profile);
    bool ok = choose_homes(profile, others, &homes);
    for (uint32_t row = 0; row < profile->costs.count; row++) {
        Site site = *(const Site *)table_key(&profile->costs, row);
        const StringId name = profile_function(profile, site.function)->name;
        if (!others[site.function.index])
            site.function.index = (uint32_t)(*table_add_values(&homes, &name) - 1);
        ok &= costs_add_row(&joined, &site, table_values(&profile->costs, row));
    }
    table_free(&profile->costs);
    profile->costs = joined;
    table_free(&homes);
    free(others);
    return ok;
}
