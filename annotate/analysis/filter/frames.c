/* Matches functions and objects against the filter's patterns, and names their rows. */
#include "analysis/filter/frames.h"

#include "analysis/names/short.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* A pattern can match either spelling. */
typedef struct {
    const char *full, *brief;
} Spellings;

static bool matches(const char *glob, Spellings name)
{
    return filter_name_matches(glob, name.full) || filter_name_matches(glob, name.brief);
}

static bool any_matches(const Globs *globs, Spellings name)
{
    for (size_t i = 0; i < globs->count; i++)
        if (matches(globs->items[i], name))
            return true;
    return false;
}

static Spellings object_of(const Profile *profile, const Function *function)
{
    const char *path = profile_text(profile, function->object);
    return (Spellings){path, text_base_name(path)};
}

/* Replaces the function's file with its row's, and gives the row's name, which the caller frees. */
static char *name_row(const Profile *profile, const Filter *filter, Function *function)
{
    const Spellings object = object_of(profile, function);
    const char *name = profile_text(profile, function->name);
    if (any_matches(&filter->fold, object) && strcmp(name, SMALL_CALLEES_NAME) != 0) {
        function->file = UNKNOWN_NAME;
        return memory_printf("[%s]", object.brief);
    }
    return filter->short_names ? short_function_name(name) : memory_printf("%s", name);
}

static bool matches_some(const Profile *profile, const char *glob, bool objects)
{
    bool found = false;
    for (uint32_t i = 0; i < profile->functions.count && !found; i++) {
        const Function *function = profile_function(profile, (FunctionId){i});
        const char *name = profile_text(profile, function->name);
        char *brief = short_function_name(name);
        found = matches(glob, objects ? object_of(profile, function) : (Spellings){name, brief});
        free(brief);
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
    /* The tree has no inlined frames, so a pattern could not find them there. */
    if (profile->inlined.count > 0 && (filter_narrows(filter) || filter->hide.count > 0))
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
    return find_named(profile, (Function){0}, name);
}

Frame *frames_classify(const Profile *profile, const Filter *filter)
{
    Frame *frames = memory_zeroed(profile->functions.count, sizeof *frames);
    for (uint32_t i = 0; i < profile->functions.count; i++) {
        Function function = *profile_function(profile, (FunctionId){i});
        const char *full = profile_text(profile, function.name);
        char *brief = short_function_name(full), *row_name = name_row(profile, filter, &function);
        const Spellings name = {full, brief};
        const FunctionId row = find_named(profile, function, row_name);
        frames[i] = (Frame){any_matches(&filter->focus, name), any_matches(&filter->ignore, name),
                            any_matches(&filter->hide, name),
                            row.index != TABLE_NO_ROW ? row : (FunctionId){i}};
        free(row_name);
        free(brief);
    }
    return frames;
}
