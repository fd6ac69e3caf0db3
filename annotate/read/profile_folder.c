/* Reads the first lines of each regular file of a folder. */
#include "read/profile_folder.h"

#include "base/table.h"
#include "cgprof_format.h"
#include "read/input.h"
#include "read/scan.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

/* The whole opening is asked for, so that a text which quotes a profile is not taken for one. */
static bool has_own_opening(Input *input)
{
    static const char *const opening[] = {CGPROF_FIRST_LINE,
                                          "version: ", ("creator: " CGPROF_CREATOR_PREFIX)};
    for (size_t i = 0; i < COUNT_OF(opening);) {
        char *line = NULL;
        Error not_text;
        if (!input_next_line(input, &line, &not_text) || line == NULL)
            return false;
        const char *rest = line;
        if (*line != '\0' && !scan_prefix(&rest, opening[i++]))
            return false;
    }
    return true;
}

static bool is_own_profile(const char *path, void (*unreadable)(const char *text))
{
    Input input;
    Error error;
    if (!input_open(&input, path, &error)) {
        unreadable(error.text);
        return false;
    }
    const bool own = has_own_opening(&input);
    input_close(&input);
    return own;
}

static int compare_ages(const void *a, const void *b)
{
    const FoundProfile *left = a, *right = b;
    int order = COMPARE(left->modified.tv_sec, right->modified.tv_sec);
    if (order == 0)
        order = COMPARE(left->modified.tv_nsec, right->modified.tv_nsec);
    return order != 0 ? order : strcmp(left->path, right->path);
}

bool profile_folder_list(const char *folder, void (*unreadable)(const char *text),
                         FoundProfiles *found, Error *error)
{
    *found = (FoundProfiles){0};
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, NULL);
    if (count < 0)
        return FAIL(error, "cannot read the folder %s: %s", folder, strerror(errno));
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (int i = 0; i < count; i++) {
        char *path = memory_printf("%s%s%s", folder, slash, entries[i]->d_name);
        struct stat file;
        if (entries[i]->d_name[0] != '.' && lstat(path, &file) == 0 && S_ISREG(file.st_mode) &&
            is_own_profile(path, unreadable))
            ARRAY_PUSH(*found, ((FoundProfile){path, file.st_mtim}));
        else
            free(path);
        free(entries[i]);
    }
    free((void *)entries);
    if (found->count > 0)
        qsort(found->items, found->count, sizeof *found->items, compare_ages);
    return true;
}

void profile_folder_free(FoundProfiles *found)
{
    for (size_t i = 0; i < found->count; i++)
        free(found->items[i].path);
    free(found->items);
}
