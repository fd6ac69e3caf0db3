#include "run/revisions/home.h"

#include "base/files.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

/* A build that never met a blank may say rm -rf $PWD/out, and would remove another folder. */
static bool check_spelling(const char *home, const char *root, Error *error)
{
    for (const char *mark = " \t\n'\"\\$`*?[;&|<>()#"; *mark != '\0'; mark++)
        if (strchr(home, *mark) != NULL && strchr(root, *mark) == NULL)
            return FAIL(error,
                        "a build could misread the '%c' in %s. Set XDG_CACHE_HOME to a folder "
                        "without one.",
                        *mark, home);
    return true;
}

char *home_make(const char *root, Error *error)
{
    const char *cache = getenv("XDG_CACHE_HOME"), *user = getenv("HOME");
    const bool has_cache = cache != NULL && *cache == '/';
    if (!has_cache && (user == NULL || *user != '/')) {
        error_set(error, "there is no folder to build in. Set XDG_CACHE_HOME or HOME.");
        return NULL;
    }
    char *path =
        memory_printf("%s%s/cgprof/%016llx", has_cache ? cache : user, has_cache ? "" : "/.cache",
                      (unsigned long long)XXH3_64bits(root, strlen(root)));
    char *home = NULL;
    const bool is_made = files_make_folder(path, error) &&
                         ((home = realpath(path, NULL)) != NULL ||
                          FAIL(error, "cannot reach %s: %s", path, strerror(errno)));
    free(path);
    if (!is_made)
        error_append(error, ". Set XDG_CACHE_HOME to a folder that you can write in.");
    else if (check_spelling(home, root, error))
        return home;
    free(home);
    return NULL;
}

/* The tag keeps backups away, and checkout.c too if the cache is inside the repository. */
static bool lock_tag(const char *path, bool quiet, int *lock, Error *error)
{
    static const char tag[] = "Signature: 8a477f597d28d172789f06886806bc55\n";
    *lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (*lock < 0 || write(*lock, tag, strlen(tag)) < 0)
        return FAIL(error, "cannot write %s: %s. Set XDG_CACHE_HOME.", path, strerror(errno));
    if (flock(*lock, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (!quiet)
        fputs("Waiting for another cgprof that measures this repository\n", stderr);
    return flock(*lock, LOCK_EX) == 0 ||
           FAIL(error, "cannot lock %s: %s. Set XDG_CACHE_HOME.", path, strerror(errno));
}

bool home_lock(const char *home, bool quiet, int *lock, Error *error)
{
    char *path = memory_printf("%s/CACHEDIR.TAG", home);
    const bool ok = lock_tag(path, quiet, lock, error);
    free(path);
    return ok;
}
