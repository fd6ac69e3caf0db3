/* Reads the first lines of each regular file of a folder. */
#include "read/profile_folder.h"

#include "base/table.h"
#include "base/temporary.h"
#include "base/text.h"
#include "cgprof_format.h"
#include "read/input/input.h"
#include "read/input/scan.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef bool FileTest(const char *path, void (*unreadable)(const char *text));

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

bool profile_folder_is_own(const char *path, void (*unreadable)(const char *text))
{
    if (*text_base_name(path) == '.')
        return false;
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

static bool is_another_process(uint64_t pid)
{
    return pid > 0 && pid <= INT32_MAX && (pid_t)pid != getpid() &&
           (kill((pid_t)pid, 0) == 0 || errno != ESRCH);
}

/* The tool names its file after its process, and a command locks its own. */
static bool is_abandoned(const char *path, void (*unreadable)(const char *text))
{
    (void)unreadable;
    const char *name = text_base_name(path);
    if (!scan_prefix(&name, TEMPORARY_PREFIX))
        return false;
    const char *rest = name;
    uint64_t pid = 0;
    const bool is_finished = scan_number(&rest, &pid) && strcmp(rest, TEMPORARY_SUFFIX) == 0
                                 ? !is_another_process(pid)
                                 : fnmatch("??????" TEMPORARY_SUFFIX, name, 0) == 0;
    return is_finished && !temporary_is_locked(path);
}

static int compare_ages(const void *a, const void *b)
{
    const FoundProfile *left = a, *right = b;
    int order = COMPARE(left->modified.tv_sec, right->modified.tv_sec);
    if (order == 0)
        order = COMPARE(left->modified.tv_nsec, right->modified.tv_nsec);
    return order != 0 ? order : strcmp(left->path, right->path);
}

static bool list_files(const char *folder, FileTest *is_wanted,
                       void (*unreadable)(const char *text), FoundProfiles *found, Error *error)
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
        if (lstat(path, &file) == 0 && S_ISREG(file.st_mode) && is_wanted(path, unreadable))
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

bool profile_folder_list(const char *folder, void (*unreadable)(const char *text),
                         FoundProfiles *found, Error *error)
{
    return list_files(folder, profile_folder_is_own, unreadable, found, error);
}

bool profile_folder_list_abandoned(const char *folder, FoundProfiles *found, Error *error)
{
    return list_files(folder, is_abandoned, NULL, found, error);
}

void profile_folder_free(FoundProfiles *found)
{
    for (size_t i = 0; i < found->count; i++)
        free(found->items[i].path);
    free(found->items);
}
