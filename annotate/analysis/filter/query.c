/* Selects scopes, adds up their rows, and applies the filters by name. */
#include "analysis/filter/query.h"

#include "analysis/filter/inlines.h"
#include "analysis/filter/reshape.h"
#include "analysis/names/spellings.h"
#include "analysis/own/ownership.h"

#include <stdlib.h>

bool query_prepare(Profile *profile, const Filter *filter, Error *error)
{
    ownership_check_globs(profile, filter);
    if (filter->inlines && !inlines_expand(profile))
        return FAIL(error, COST_OVERFLOW_TEXT);
    frames_prepare(profile, filter);
    return true;
}

bool query_run(Summary *summary, const Profile *profile, const Filter *filter, Error *error)
{
    summary_init(summary, profile, filter);
    Selection selection;
    const bool ok = filter_select(filter, profile, &selection, error) &&
                    ((summary_build(summary, &selection) && reshape(summary, &selection)) ||
                     FAIL(error, COST_OVERFLOW_TEXT));
    selection_free(&selection);
    return ok;
}

bool *query_find_functions(const Summary *summary, const char *pattern, Error *error)
{
    const Profile *profile = summary->profile;
    bool *chosen = memory_zeroed(summary->function_count, sizeof *chosen), any = false;
    for (uint32_t i = 0; i < summary->function_count; i++) {
        const FunctionId id = {i};
        chosen[i] = summary->functions[i].present && !profile_is_stand_in(profile, id) &&
                    name_match(pattern, profile_function_name(profile, id)) != CGPROF_MATCH_NONE;
        any |= chosen[i];
    }
    if (any)
        return chosen;
    free(chosen);
    error_set(error, "no function matches '%s'. A * stands for any text.", pattern);
    return NULL;
}
