/* Selects scopes, adds up their rows, and applies the filters by name. */
#include "analysis/filter/query.h"

#include "analysis/filter/inlines.h"
#include "analysis/filter/reshape.h"

bool query_prepare(Profile *profile, const Filter *filter, Error *error)
{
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
