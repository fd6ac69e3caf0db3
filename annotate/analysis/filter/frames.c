/* Matches functions and objects against the filter's patterns, and names their rows. */
#include "analysis/filter/frames.h"

#include "analysis/names/spellings.h"
#include "base/text.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Spells `name` out only when a pattern needs that, since it is slow. */
static bool any_matches(const Globs *globs, CgprofName *name, const char *row_name)
{
    for (size_t i = 0; i < globs->count; i++) {
        const bool is_exact = globs->exact >> i & 1;
        if (!is_exact && name->brief == NULL)
            *name = spellings_make(name->full);
        if (is_exact ? strcmp(globs->items[i], row_name) == 0
                     : cgprof_function_matches(globs->items[i], *name))
            return true;
    }
    return false;
}

static bool object_matches(const char *glob, const char *path)
{
    return cgprof_glob_matches(glob, path) || cgprof_glob_matches(glob, text_base_name(path));
}

/* Replaces the function's file with its row's, and gives the row's name, which the caller frees. */
static char *name_row(const Profile *profile, const Filter *filter, Function *function)
{
    const char *object = profile_text(profile, function->object);
    const char *name = profile_text(profile, function->name);
    for (size_t i = 0; i < filter->fold.count && strcmp(name, SMALL_CALLEES_NAME) != 0; i++) {
        if (object_matches(filter->fold.items[i], object)) {
            function->file = UNKNOWN_NAME;
            return memory_printf("[%s]", text_base_name(object));
        }
    }
    return filter->short_names ? short_function_name(name) : memory_printf("%s", name);
}

static bool matches_some(const Profile *profile, const char *glob, bool objects)
{
    bool found = false;
    for (uint32_t i = 0; i < profile->functions.count && !found; i++) {
        const Function *function = profile_function(profile, (FunctionId){i});
        found = objects ? object_matches(glob, profile_text(profile, function->object))
                        : name_match(glob, profile_text(profile, function->name)) >=
                              CGPROF_MATCH_PATTERN;
    }
    return found;
}

static void check_globs(Profile *profile, const char *option, const Globs *globs, bool objects)
{
    for (size_t i = 0; i < globs->count; i++) {
        if (matches_some(profile, globs->items[i], objects))
            continue;
        char *text = memory_printf("--%s: no %s matches '%s'. A pattern has to match a whole name.",
                                   option, objects ? "object" : "function", globs->items[i]);
        profile_add_note(profile, NOTE_DOUBT, text);
        free(text);
    }
}

static void add_named(Profile *profile, Function function, const char *name)
{
    function.name = profile_add_text(profile, name);
    profile_add_function(profile, function);
}

static void prepare_paths(Profile *profile, bool are_needed)
{
    add_named(profile, (Function){0}, HIDDEN_NAME);
    add_named(profile, (Function){0}, SMALL_CALLEES_NAME);
    /* Without places the tree has no inlined frames, so a pattern could not find them there. */
    if (profile->inlined.count > 0 && profile->lacks_places && are_needed)
        profile->lacks_contexts = true;
}

void frames_prepare(Profile *profile, const Filter *filter)
{
    if (!filter_reshapes(filter))
        return;
    check_globs(profile, "focus", &filter->focus, false);
    check_globs(profile, "ignore", &filter->ignore, false);
    check_globs(profile, "hide", &filter->hide, false);
    check_globs(profile, "fold", &filter->fold, true);
    for (uint32_t i = 0, count = profile->functions.count; i < count; i++) {
        Function function = *profile_function(profile, (FunctionId){i});
        char *name = name_row(profile, filter, &function);
        add_named(profile, function, name);
        free(name);
    }
    prepare_paths(profile, frames_need_paths(filter));
}

void frames_allow_exact_names(Profile *profile)
{
    prepare_paths(profile, true);
}

static FunctionId find_named(const Profile *profile, Function function, const char *name)
{
    if (!interner_find(&profile->strings, name, &function.name))
        return (FunctionId){TABLE_NO_ROW};
    return (FunctionId){table_find(&profile->functions, &function)};
}

FunctionId frames_special(const Profile *profile, const char *name)
{
    const FunctionId id = find_named(profile, (Function){0}, name);
    assert(id.index != TABLE_NO_ROW);
    return id;
}

Frame *frames_classify(const Profile *profile, const Filter *filter)
{
    Frame *frames = memory_zeroed(profile->functions.count, sizeof *frames);
    const bool renames = filter->short_names || filter->fold.count > 0;
    for (uint32_t i = 0; i < profile->functions.count; i++) {
        Function function = *profile_function(profile, (FunctionId){i});
        CgprofName name = {.full = profile_text(profile, function.name)};
        char *renamed = renames ? name_row(profile, filter, &function) : NULL;
        const char *row_name = renames ? renamed : name.full;
        const FunctionId row = renames ? find_named(profile, function, row_name) : (FunctionId){i};
        frames[i].focused = any_matches(&filter->focus, &name, row_name);
        frames[i].ignored = any_matches(&filter->ignore, &name, row_name);
        frames[i].hidden = any_matches(&filter->hide, &name, row_name);
        frames[i].row = row.index != TABLE_NO_ROW ? row : (FunctionId){i};
        free(renamed);
        spellings_free(name);
    }
    return frames;
}
