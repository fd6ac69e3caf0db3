/* Matches parts, regions and threads. */
#include "analysis/summary/selection.h"

#include "cgprof_glob.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_LISTED = 20
};

bool filter_narrows(const Filter *filter)
{
    return filter->focus.count + filter->ignore.count > 0;
}

bool filter_regroups(const Filter *filter)
{
    return filter->hide.count + filter->fold.count > 0 || filter->short_names;
}

bool filter_reshapes(const Filter *filter)
{
    return filter_narrows(filter) || filter_regroups(filter);
}

bool filter_takes_all(const Filter *filter)
{
    return filter->part == 0 && filter->region == NULL && filter->thread == NULL &&
           !filter->inlines && !filter_reshapes(filter);
}

Filter filter_without_names(const Filter *filter)
{
    Filter rest = *filter;
    rest.focus = rest.ignore = rest.hide = rest.fold = (Globs){0};
    rest.short_names = false;
    return rest;
}

static bool same_text(const char *a, const char *b)
{
    return a == NULL || b == NULL ? a == b : strcmp(a, b) == 0;
}

bool filter_same_scopes(const Filter *a, const Filter *b)
{
    return a->part == b->part && same_text(a->thread, b->thread) &&
           same_text(a->region, b->region) &&
           (a->region == NULL || a->region_is_literal == b->region_is_literal);
}

static bool same_globs(const Globs *a, const Globs *b)
{
    bool same = a->count == b->count && a->exact == b->exact;
    for (size_t i = 0; same && i < a->count; i++)
        same = same_text(a->items[i], b->items[i]);
    return same;
}

bool filter_same_paths(const Filter *a, const Filter *b)
{
    return same_globs(&a->focus, &b->focus) && same_globs(&a->ignore, &b->ignore);
}

unsigned filter_detail(const Filter *filter)
{
    const bool needs_tree = filter->thread != NULL || filter_reshapes(filter);
    return (filter->part != 0 ? DETAIL_PARTS : 0) | (needs_tree ? DETAIL_CONTEXTS : 0) |
           (filter->inlines ? DETAIL_INLINES : 0) | (filter->thread != NULL ? DETAIL_THREADS : 0);
}

static void list_item(Error *error, uint32_t index, const char *item)
{
    if (index <= MAX_LISTED)
        error_append(error, "%s %s", index > 0 ? "," : "", index < MAX_LISTED ? item : "...");
}

static bool refuse_region(const Profile *profile, const char *glob, Error *error)
{
    if (profile->regions.count == 0)
        return FAIL(error, "no region matches '%s': the profile has no named regions", glob);
    error_set(error, "no region matches '%s'. The profile has:", glob);
    Table names = table_make(sizeof(StringId), 0);
    for (uint32_t number = 1; number <= profile->regions.count; number++)
        table_add(&names, &profile_region(profile, number)->name);
    for (uint32_t row = 0; row < names.count; row++)
        list_item(error, row, profile_text(profile, *(const StringId *)table_key(&names, row)));
    table_free(&names);
    return false;
}

static bool select_regions(const Profile *profile, const Filter *filter, Selection *selection,
                           Error *error)
{
    bool *chosen = memory_zeroed(profile->regions.count + 1, sizeof *chosen), any = false;
    for (uint32_t number = 1; number <= profile->regions.count; number++) {
        const Region *region = profile_region(profile, number);
        const char *name = profile_text(profile, region->name);
        chosen[number] = chosen[region->parent] ||
                         (filter->region_is_literal ? strcmp(filter->region, name) == 0
                                                    : cgprof_glob_matches(filter->region, name));
        any |= chosen[number];
    }
    for (uint32_t i = 0; i < profile->scopes.count; i++)
        selection->scopes[i] &= chosen[profile_scope(profile, (ScopeId){i})->region];
    free(chosen);
    return any || refuse_region(profile, filter->region, error);
}

static uint32_t thread_at(const Profile *profile, uint32_t row)
{
    return *(const uint32_t *)table_key(&profile->threads, row);
}

static bool thread_matches(const Profile *profile, const char *pattern, uint32_t number)
{
    if (pattern[strspn(pattern, "0123456789")] == '\0')
        return strtoull(pattern, NULL, 10) == number;
    return cgprof_glob_matches(pattern, profile_thread_name(profile, number));
}

static bool refuse_thread(const Profile *profile, const char *pattern, Error *error)
{
    if (profile->threads.count == 0)
        return FAIL(error, "no thread matches '%s': the profile does not record threads", pattern);
    error_set(error, "no thread matches '%s'. The profile has:", pattern);
    for (uint32_t row = 0; row < profile->threads.count; row++) {
        const uint32_t number = thread_at(profile, row);
        const char *name = profile_thread_name(profile, number);
        char *item = memory_printf("%u%s%s", number, *name != '\0' ? " " : "", name);
        list_item(error, row, item);
        free(item);
    }
    return false;
}

/* Whether some of the chosen costs have their lines in thread 0, among those of other threads. */
static bool shares_lines(const Profile *profile, const Selection *selection)
{
    const Table *costs = &profile->tree_costs;
    for (uint32_t row = 0; row < costs->count; row++) {
        const ScopeId *scope = table_key(costs, row);
        if (selection->scopes[scope->index] && costs_any(table_values(costs, row), costs->width))
            return true;
    }
    return false;
}

static bool select_threads(const Profile *profile, const Filter *filter, Selection *selection,
                           Error *error)
{
    uint32_t matches = 0;
    for (uint32_t row = 0; row < profile->threads.count; row++)
        matches += thread_matches(profile, filter->thread, thread_at(profile, row));
    if (matches == 0)
        return refuse_thread(profile, filter->thread, error);
    if (matches == profile->threads.count && !profile->foreign)
        return true;
    for (uint32_t i = 0; i < profile->scopes.count; i++)
        selection->scopes[i] &=
            thread_matches(profile, filter->thread, profile_scope(profile, (ScopeId){i})->thread);
    selection->from_contexts = shares_lines(profile, selection);
    /* The lines of thread 0 are those of other threads. */
    for (uint32_t i = 0; !selection->from_contexts && i < profile->scopes.count; i++)
        selection->scopes[i] &= profile_scope(profile, (ScopeId){i})->thread != 0;
    if (profile->lacks_threads || (selection->from_contexts && profile->lacks_contexts))
        return FAIL(error,
                    "--thread needs a profile made with --contexts=yes or --separate-threads=yes");
    if (selection->from_contexts && filter->inlines && profile->lacks_places)
        return FAIL(error,
                    "--thread with --inlines needs a profile made with --separate-threads=yes");
    return true;
}

static uint32_t *find_first_of_name(const Profile *profile)
{
    uint32_t *first = memory_zeroed(profile->regions.count + 1, sizeof *first);
    for (uint32_t number = 1; number <= profile->regions.count; number++) {
        const Region *region = profile_region(profile, number);
        uint32_t outer = first[region->parent];
        while (outer != 0 && !same_string(profile_region(profile, outer)->name, region->name))
            outer = first[profile_region(profile, outer)->parent];
        first[number] = outer == 0 ? number : first[region->parent];
    }
    return first;
}

bool filter_select(const Filter *filter, const Profile *profile, Selection *selection, Error *error)
{
    *selection = (Selection){.scopes = memory_zeroed(profile->scopes.count, sizeof(bool)),
                             .first_of_name = find_first_of_name(profile)};
    if (filter->part > profile->part_count)
        return FAIL(error, "there is no part %u: the last is part %u", filter->part,
                    profile->part_count);
    for (uint32_t i = 0; i < profile->scopes.count; i++)
        selection->scopes[i] =
            filter->part == 0 || profile_scope(profile, (ScopeId){i})->part == filter->part;
    return (filter->region == NULL || select_regions(profile, filter, selection, error)) &&
           (filter->thread == NULL || select_threads(profile, filter, selection, error));
}

void selection_free(Selection *selection)
{
    free(selection->scopes);
    free(selection->first_of_name);
}
