/* Selects scopes, adds up their rows, and applies the filters by name. */
#include "analysis/filter/query.h"

#include "analysis/filter/inlines.h"
#include "analysis/filter/reshape.h"
#include "analysis/names/spellings.h"
#include "analysis/own/ownership.h"
#include "base/text.h"

#include <assert.h>
#include <stdlib.h>

bool query_prepare(Profile *profile, const Filter *filter, Error *error)
{
    ownership_check_globs(profile, filter);
    if (filter->inlines && !inlines_expand(profile))
        return FAIL(error, COST_OVERFLOW_TEXT);
    frames_prepare(profile, filter);
    return true;
}

static bool select_rows(Summary *summary, const Profile *profile, const Filter *filter,
                        Error *error)
{
    summary_init(summary, profile, filter);
    Selection selection;
    const bool ok = filter_select(filter, profile, &selection, error) &&
                    (summary_build(summary, &selection) || FAIL(error, COST_OVERFLOW_TEXT));
    selection_free(&selection);
    return ok;
}

bool query_run(Summary *summary, const Profile *profile, const Filter *filter, Error *error)
{
    if (!filter_reshapes(filter))
        return select_rows(summary, profile, filter, error);
    const Filter scopes = filter_without_names(filter);
    Summary selected;
    *summary = (Summary){0};
    const bool ok = select_rows(&selected, profile, &scopes, error) &&
                    query_refine(summary, &selected, filter, error);
    summary_free(&selected);
    return ok;
}

bool query_can_refine(const Summary *from, const Filter *filter)
{
    const Filter *done = &from->filter;
    if (!filter_same_scopes(done, filter) || filter_regroups(done))
        return false;
    return filter_narrows(done) ? filter_same_paths(done, filter) && filter_regroups(filter)
                                : filter_reshapes(filter);
}

bool query_refine(Summary *summary, const Summary *from, const Filter *filter, Error *error)
{
    assert(query_can_refine(from, filter));
    *summary = (Summary){0};
    Selection selection;
    const bool ok = filter_select(filter, from->profile, &selection, error) &&
                    (reshape(summary, from, filter, &selection) || FAIL(error, COST_OVERFLOW_TEXT));
    selection_free(&selection);
    return ok;
}

void query_add_warnings(Interner *warnings, const Summary *summary)
{
    const Profile *profile = summary->profile;
    const bool needs_paths = frames_need_paths(&summary->filter);
    if (needs_paths && profile->lacks_contexts)
        interner_add_text(
            warnings,
            "these filters need calling contexts, which only cgprof's and sampled profiles "
            "have, and for inlined frames only since format 2. The filtered figures are estimates "
            "from calls.");
    uint32_t cursor = 0;
    for (const char *text;
         needs_paths && (text = profile_next_note(profile, NOTE_TREE, &cursor)) != NULL;)
        interner_add_text(warnings, text);
    if (summary->unplaced == 0)
        return;
    interner_take(warnings,
                  memory_printf("the filters could not place up to %s %s of the functions that "
                                "they name: the profile prunes small callees%s.",
                                text_count(summary->unplaced).text, profile_event_name(profile, 0),
                                profile_cuts_cycles(profile) ? " and collapses recursion" : ""));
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
