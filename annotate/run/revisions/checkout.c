/* git writes a commit's files through an index that belongs to the new folder. */
#include "run/revisions/checkout.h"

#include "base/files.h"
#include "base/interner.h"
#include "base/output.h"
#include "base/text.h"
#include "run/revisions/git.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define SUBMODULE_ENTRY "160000 commit "

enum {
    SHA256_DIGITS = 64
};

typedef struct {
    const char *root, *commit, *target;
} Repository;

typedef struct {
    ARRAY(Repository) repositories; /* the top one, then submodules as they are found */
    Interner strings;
    Error *error;
} Checkout;

/* Takes over the text, which can be NULL. */
static const char *keep(Checkout *work, char *text)
{
    return text != NULL ? interner_text(&work->strings, interner_take(&work->strings, text)) : NULL;
}

static const char *join(Checkout *work, const char *folder, const char *name)
{
    return keep(work, memory_printf("%s/%s", folder, name));
}

static bool write_git_file(Checkout *work, Repository repository, const char *name,
                           const char *text)
{
    Output output;
    if (text == NULL ||
        !output_open(&output, join(work, join(work, repository.target, ".git"), name), work->error))
        return false;
    fprintf(output.stream, "%s%s", text, *text != '\0' ? "\n" : "");
    return output_commit(&output, work->error);
}

/* HEAD, the index and the tags are what `git describe` needs. */
static bool make_repository(Checkout *work, Repository repository, const char *head)
{
    Error *error = work->error;
    const char *root = repository.root;
    const char *common =
        keep(work,
             git_text(root, GIT("rev-parse", "--path-format=absolute", "--git-common-dir"), error));
    const char *tags = keep(
        work, git_text(root, GIT("for-each-ref", "--format=%(objectname) %(refname)", "refs/tags"),
                       error));
    const char *format =
        strlen(head) == SHA256_DIGITS ? "--object-format=sha256" : "--object-format=sha1";
    setenv("GIT_DEFAULT_REF_FORMAT", "files", 1);
    return common != NULL && files_make_folder(repository.target, error) &&
           git_run(repository.target, GIT("init", "--quiet", "--template=", format), NULL, error) &&
           write_git_file(work, repository, "objects/info/alternates",
                          join(work, common, "objects")) &&
           write_git_file(work, repository, "packed-refs", tags) &&
           write_git_file(work, repository, "HEAD", head) &&
           (!files_exist(common, "shallow") ||
            files_copy(join(work, common, "shallow"), join(work, repository.target, ".git/shallow"),
                       error));
}

/* git runs in the user's repository, so that its filters and a partial clone's remote apply. */
static bool fill_index(Checkout *work, Repository repository, const char *head)
{
    setenv("GIT_INDEX_FILE", join(work, repository.target, ".git/index"), 1);
    const char *prefix = keep(work, memory_printf("--prefix=%s/", repository.target));
    const bool ok =
        git_run(repository.root, GIT("read-tree", head), NULL, work->error) &&
        (repository.commit == NULL ||
         git_run(repository.root, GIT("checkout-index", "--all", prefix), NULL, work->error));
    unsetenv("GIT_INDEX_FILE");
    return ok;
}

/* An entry of ls-tree is MODE TYPE ID, a tab and the path. */
static bool add_submodule(Checkout *work, Repository parent, const char *entry)
{
    const char *id = entry + strlen(SUBMODULE_ENTRY), *path = strchr(id, '\t') + 1;
    const Repository module = {join(work, parent.root, path),
                               keep(work, memory_printf("%.*s", (int)(path - 1 - id), id)),
                               join(work, parent.target, path)};
    if (!files_exist(module.root, ".git"))
        return true;
    ARRAY_PUSH(work->repositories, module);
    return git_run(module.root, GIT("cat-file", "-e", module.commit), NULL, work->error) ||
           FAIL(work->error, "the submodule %s lacks a commit. Fetch it: git -C %s fetch origin %s",
                path, module.root, module.commit);
}

static bool add_submodules(Checkout *work, Repository repository)
{
    GitOutput list;
    bool ok =
        git_run(repository.root, GIT("ls-tree", "-r", "-z", repository.commit), &list, work->error);
    for (size_t at = 0; ok && at < list.length; at += strlen(list.text + at) + 1)
        if (text_starts_with(list.text + at, SUBMODULE_ENTRY))
            ok = add_submodule(work, repository, list.text + at);
    free(list.text);
    return ok;
}

/* A configured build folder points back at the user's files, and a copy of it would build there. */
static bool is_in_build_folder(const char *root, const char *name)
{
    static const char *const marks[] = {"CMakeCache.txt", "CACHEDIR.TAG", "meson-private",
                                        "config.status"};
    bool found = false;
    for (const char *slash = name; !found && (slash = strchr(slash + 1, '/')) != NULL;) {
        char *folder = memory_printf("%s/%.*s", root, (int)(slash - name), name);
        for (size_t i = 0; i < COUNT_OF(marks); i++)
            found |= files_exist(folder, marks[i]);
        free(folder);
    }
    return found || strcmp(text_base_name(name), "CMakeCache.txt") == 0;
}

static bool copy_link(const char *from, const char *to, Error *error)
{
    char text[PATH_MAX] = {0};
    return (readlink(from, text, sizeof text - 1) > 0 && symlink(text, to) == 0) ||
           FAIL(error, "cannot copy the link %s: %s", from, strerror(errno));
}

/* Its folder has become a link, so git takes it for deleted. A copy would go through the link's
 * copy, which can lead back to the user's file. */
static bool is_behind_link(const char *root, const char *name)
{
    bool found = false;
    for (const char *slash = name; !found && (slash = strchr(slash + 1, '/')) != NULL;) {
        char *folder = memory_printf("%s/%.*s", root, (int)(slash - name), name);
        found = readlink(folder, &(char){0}, 1) > 0;
        free(folder);
    }
    return found;
}

/* Such as build -> /scratch/build, through which the copy's build would write over the user's. */
static bool is_absolute_link_to_folder(const char *path)
{
    char first = '\0';
    return readlink(path, &first, 1) == 1 && first == '/' && files_exist(path, ".");
}

static bool is_left_out(const char *root, const char *name, const char *path, bool is_tracked)
{
    return is_tracked ? is_behind_link(root, name)
                      : is_in_build_folder(root, name) || is_absolute_link_to_folder(path);
}

/* An untracked file keeps its time, so that make finds an old program older than its sources. */
static bool copy_entry(Checkout *work, Repository repository, const char *name, bool is_tracked)
{
    const char *from = join(work, repository.root, name), *to = join(work, repository.target, name);
    struct stat file;
    if (lstat(from, &file) != 0 || is_left_out(repository.root, name, from, is_tracked))
        return true;
    if (S_ISDIR(file.st_mode)) {
        if (files_exist(from, ".git"))
            ARRAY_PUSH(work->repositories, ((Repository){from, NULL, to}));
        return files_make_folder(to, work->error);
    }
    char *parent = memory_printf("%s", to);
    bool ok = files_make_folder(dirname(parent), work->error);
    free(parent);
    if (ok && S_ISLNK(file.st_mode))
        return copy_link(from, to, work->error);
    ok = ok && (!S_ISREG(file.st_mode) || files_copy(from, to, work->error));
    if (ok && !is_tracked)
        utimensat(AT_FDCWD, to, (struct timespec[]){file.st_atim, file.st_mtim}, 0);
    return ok;
}

static bool copy_files(Checkout *work, Repository repository, bool tracked)
{
    GitOutput list;
    bool ok = git_run(repository.root,
                      GIT("ls-files", "-z", "--deduplicate", "--exclude-standard",
                          tracked ? "--cached" : "--others"),
                      &list, work->error);
    for (size_t at = 0; ok && at < list.length; at += strlen(list.text + at) + 1)
        ok = copy_entry(work, repository, list.text + at, tracked);
    free(list.text);
    return ok;
}

static bool fill(Checkout *work, Repository repository)
{
    const char *head =
        repository.commit != NULL
            ? repository.commit
            : keep(work,
                   git_text(repository.root, GIT("rev-parse", "--verify", "HEAD"), work->error));
    /* An untracked repository inside the user's can be without a commit. */
    if (head != NULL &&
        (!make_repository(work, repository, head) || !fill_index(work, repository, head)))
        return false;
    return repository.commit != NULL
               ? add_submodules(work, repository)
               : copy_files(work, repository, false) && copy_files(work, repository, true);
}

bool checkout(const char *root, const char *commit, const char *target, Error *error)
{
    Checkout work = {.error = error};
    ARRAY_PUSH(work.repositories, ((Repository){root, commit, target}));
    bool ok = true;
    for (size_t i = 0; ok && i < work.repositories.count; i++)
        ok = fill(&work, work.repositories.items[i]);
    free(work.repositories.items);
    interner_free(&work.strings);
    return ok;
}
