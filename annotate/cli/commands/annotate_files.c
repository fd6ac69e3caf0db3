/* Tells profiles from source files, and matches the latter with the names in a profile. */
#include "cli/commands/annotate_files.h"

#include "base/text.h"

#include <fnmatch.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char source_names[] =
    "*.@([chCHsSdfm]|cc|cpp|cxx|c++|hh|hpp|hxx|h++|inc|inl|ipp|tcc|def|asm|"
    "rs|go|zig|f90|F90|adb|ads|pas|ml|mm|swift|y|l)";

char *annotate_find_profile(void)
{
    static char path[PATH_MAX];
    glob_t found = {0};
    if (glob("{cgprof,callgrind,cachegrind}.out*", GLOB_BRACE, NULL, &found) == 0) {
        snprintf(path, sizeof path, "%s", found.gl_pathv[0]);

        text_write_line(stderr, "cgprof: no profile was named; reading ", path);
    }
    globfree(&found);
    return *path != '\0' ? path : NULL;
}

TextList annotate_take_sources(char **paths, const SourceOptions *options, SourcePath *search)
{
    *search = (SourcePath){options->folders.items, options->folders.count, options->maps.items,
                           options->maps.count, 0};
    TextList sources = {0};
    char **kept = paths;
    for (char **path = paths; *path != NULL; path++) {
        struct stat file;
        if (path != paths && fnmatch(source_names, *path, FNM_EXTMATCH) == 0) {
            ARRAY_PUSH(sources, (const char *)*path);
            continue;
        }
        *kept++ = *path;
        if (strcmp(*path, "-") != 0 && stat(*path, &file) == 0 && S_ISREG(file.st_mode) &&
            (search->profile_time == 0 || file.st_mtime < search->profile_time))
            search->profile_time = file.st_mtime;
    }
    *kept = NULL;
    return sources;
}

static bool identify(const char *name, const SourcePath *search, struct stat *file)
{
    char *path = source_find(name, search);
    const bool found = path != NULL && stat(path, file) == 0;
    free(path);
    return found;
}

static bool mark_source(bool *files, const Profile *profile, const Table *names, const char *source,
                        const SourcePath *search, Error *error)
{
    struct stat wanted, file;
    if (!identify(source, search, &wanted))
        return FAIL(error, "cannot find the source file %s. -I FOLDER adds a place to look.",
                    source);
    bool any = false;
    for (uint32_t row = 0; row < names->count; row++) {
        const StringId *name = table_key(names, row);
        if (identify(profile_text(profile, *name), search, &file) && file.st_dev == wanted.st_dev &&
            file.st_ino == wanted.st_ino)
            any = files[name->index] = true;
    }
    if (!any) {
        char *text = memory_printf(
            "the profile has no costs for %s. If it was built elsewhere, use -I or --path-map.",
            source);
        command_warn(text);
        free(text);
    }
    return true;
}

bool annotate_mark_sources(bool *files, const Profile *profile, const TextList *sources,
                           const SourcePath *search, Error *error)
{
    Table names = table_make(sizeof(StringId), 0);
    for (uint32_t row = 0; sources->count > 0 && row < profile->costs.count; row++)
        table_add(&names, &((const Site *)table_key(&profile->costs, row))->file);
    bool ok = true;
    for (size_t i = 0; ok && i < sources->count; i++)
        ok = mark_source(files, profile, &names, sources->items[i], search, error);
    table_free(&names);
    return ok;
}

/* callgrind_annotate spells it -I=FOLDER. */
bool option_folder(const char *text, void *target, Error *error)
{
    return option_text_list(text + (*text == '='), target, error);
}

bool option_path_map(const char *text, void *target, Error *error)
{
    if (*text == '=' || strchr(text, '=') == NULL)
        return FAIL(error, "'%s' is not OLD=NEW", text);
    return option_text_list(text, target, error);
}

void source_options_free(SourceOptions *options)
{
    free(options->folders.items);
    free(options->maps.items);
}

void annotate_take_profiles(const Command *command, char **paths, const SourceOptions *options,
                            SourcePath *search)
{
    const TextList sources = annotate_take_sources(paths, options, search);
    if (sources.count > 0)
        options_refuse(command, "%s is source, not a profile. -I FOLDER says where source is.",
                       sources.items[0]);
}
