/* Matches functions and objects against the filter's patterns, and names their rows. */
#include "analysis/filter/frames.h"

#include "analysis/names/spellings.h"
#include "base/text.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static bool any_matches(const Globs *globs, CgprofName name)
{
    for (size_t i = 0; i < globs->count; i++)
        if (cgprof_function_matches(globs->items[i], name))
            return true;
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
    add_named(profile, (Function){0}, HIDDEN_NAME);
    add_named(profile, (Function){0}, SMALL_CALLEES_NAME);
    /* Without places the tree has no inlined frames, so a pattern could not find them there. */
    if (profile->inlined.count > 0 && profile->lacks_places && frames_need_paths(filter))
        profile->lacks_contexts = true;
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
    for (uint32_t i = 0; i < profile->functions.count; i++) {
        Function function = *profile_function(profile, (FunctionId){i});
        const CgprofName name = spellings_make(profile_text(profile, function.name));
        char *row_name = name_row(profile, filter, &function);
        const FunctionId row = find_named(profile, function, row_name);
        frames[i] = (Frame){any_matches(&filter->focus, name), any_matches(&filter->ignore, name),
                            any_matches(&filter->hide, name),
                            row.index != TABLE_NO_ROW ? row : (FunctionId){i}};
        free(row_name);
        spellings_free(name);
    }
    return frames;
}
