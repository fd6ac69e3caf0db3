/* Names, saves and lists kept profiles. */
#include "run/keep.h"

#include "base/files.h"
#include "base/text.h"
#include "read/profile_folder.h"
#include "render/gate/page.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

enum {
    MAX_NAME_BYTES = 200, /* a file's name has 255 at most */
    PAGE_HEAD_BYTES = 512
};

char *keep_path(const char *folder, const char *name, const char *ending)
{
    static const char safe[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    MemoryStream path;
    FILE *out = memory_stream_open(&path);
    fprintf(out, "%s/", folder);
    const char *next = name;
    for (int length = 0; *next != '\0' && length < MAX_NAME_BYTES; next++)
        length += fprintf(out, strchr(safe, *next) != NULL ? "%c" : "+%02X", (unsigned char)*next);
    if (*next != '\0')
        fprintf(out, "~%016llx", (unsigned long long)XXH3_64bits(name, strlen(name)));
    fputs(ending, out);
    return memory_stream_close(&path);
}

static char *profile_path(const char *folder, const char *name, size_t index)
{
    char ending[32] = ".out";
    if (index > 0)
        snprintf(ending, sizeof ending, "@%zu.out", index + 1);
    return keep_path(folder, name, ending);
}

KeptProfiles keep_list(const char *folder, const char *name)
{
    KeptProfiles profiles = {0};
    char *path = NULL;
    while (access(path = profile_path(folder, name, profiles.count), F_OK) == 0)
        ARRAY_PUSH(profiles, path);
    free(path);
    ARRAY_PUSH(profiles, NULL);
    profiles.count--;
    return profiles;
}

void keep_list_free(KeptProfiles *profiles)
{
    for (size_t i = 0; i < profiles->count; i++)
        free(profiles->items[i]);
    free(profiles->items);
}

static bool is_own_page(const char *path)
{
    char head[PAGE_HEAD_BYTES + 1] = {0};
    FILE *page = fopen(path, "re");
    if (page == NULL)
        return false;
    const bool is_read = fread(head, 1, PAGE_HEAD_BYTES, page) > 0;
    fclose(page);
    return is_read && strstr(head, PAGE_GENERATOR) != NULL;
}

static void ignore_unreadable(const char *text)
{
    (void)text;
}

bool keep_clear(const char *path, Error *error)
{
    struct stat file;
    if (lstat(path, &file) != 0)
        return true;
    /* A killed run can leave an empty one. */
    if (!S_ISREG(file.st_mode) ||
        !(file.st_size == 0 || is_own_page(path) || profile_folder_is_own(path, ignore_unreadable)))
        return FAIL(error,
                    "--keep would replace %s, which cgprof did not write. Use another folder.",
                    path);
    unlink(path);
    return true;
}

/* Frees the list. */
static bool replace(const char *folder, const char *name, KeptProfiles *sources, Error *error)
{
    KeptProfiles earlier = keep_list(folder, name);
    bool ok = files_make_folder(folder, error);
    for (size_t i = 0; ok && i < earlier.count; i++)
        ok = keep_clear(earlier.items[i], error);
    keep_list_free(&earlier);
    for (size_t i = 0; ok && i < sources->count; i++) {
        char *target = profile_path(folder, name, i);
        ok = keep_clear(target, error) && files_copy(sources->items[i], target, error);
        free(target);
    }
    keep_list_free(sources);
    return ok;
}

static int is_profile(const struct dirent *file)
{
    return text_starts_with(file->d_name, "profile.");
}

bool keep_profiles(const char *folder, const char *name, const char *run_folder, Error *error)
{
    struct dirent **files = NULL;
    const int count = scandir(run_folder, &files, is_profile, versionsort);
    if (count < 0)
        return FAIL(error, "cannot read %s: %s", run_folder, strerror(errno));
    KeptProfiles sources = {0};
    for (int i = 0; i < count; i++) {
        ARRAY_PUSH(sources, memory_printf("%s/%s", run_folder, files[i]->d_name));
        free(files[i]);
    }
    free(files);
    return replace(folder, name, &sources, error);
}

bool keep_copy(const char *folder, const char *name, const char *other, Error *error)
{
    KeptProfiles sources = keep_list(other, name);
    return replace(folder, name, &sources, error);
}
