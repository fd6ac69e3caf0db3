/* Runs git, and turns its failures into advice. */
#include "run/revisions/git.h"

#include "base/process.h"
#include "base/temporary.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define COMMIT_FORMAT "--format=%H%x00%cs%x00%s"
#define IN_ACTIONS "In GitHub Actions, give actions/checkout 'fetch-depth: 0'."

/* Reads and closes the stream. */
static GitOutput take_all(FILE *stream)
{
    const off_t size = lseek(fileno(stream), 0, SEEK_END);
    GitOutput output = {.text = memory_zeroed(size > 0 ? (size_t)size + 1 : 1, 1)};
    if (size > 0 && fseek(stream, 0, SEEK_SET) == 0)
        output.length = fread(output.text, 1, (size_t)size, stream);
    if (output.length > 0 && output.text[output.length - 1] == '\n')
        output.text[--output.length] = '\0';
    fclose(stream);
    return output;
}

static bool run_into(const char *const *argv, FILE *out, FILE *complaints, int *status,
                     Error *error)
{
    const int messages = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    dup2(fileno(complaints), STDERR_FILENO);
    Process process;
    const bool created = process_create(&process, argv, PROCESS_INHERIT, fileno(out), error);
    dup2(messages, STDERR_FILENO);
    close(messages);
    return created && process_run(&process, status, error);
}

bool git_run(const char *folder, const char *const *arguments, GitOutput *output, Error *error)
{
    const char *const first[] = {
        "git", "--no-optional-locks",      "-C", folder,
        "-c",  "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false",
        "-c",  "core.splitIndex=false",    "-c", "core.sparseCheckout=false",
        "-c",  "log.showSignature=false"};
    FILE *out = temporary_stream(), *complaints = temporary_stream();
    if (out == NULL || complaints == NULL)
        memory_exhausted();
    TextList argv = {0};
    for (size_t i = 0; i < COUNT_OF(first); i++)
        ARRAY_PUSH(argv, first[i]);
    for (const char *const *word = arguments; *word != NULL; word++)
        ARRAY_PUSH(argv, *word);
    ARRAY_PUSH(argv, NULL);
    int status = 0;
    const bool ran = run_into(argv.items, out, complaints, &status, error), ok = ran && status == 0;
    free(argv.items);
    const GitOutput printed = take_all(out), complaint = take_all(complaints);
    if (ran && !ok)
        error_set(error, "git %s: %.*s", arguments[0], (int)strcspn(complaint.text, "\n"),
                  complaint.text);
    free(complaint.text);
    if (output != NULL)
        *output = ok ? printed : (GitOutput){0};
    if (output == NULL || !ok)
        free(printed.text);
    if (ran && WIFSIGNALED(status) && (WTERMSIG(status) == SIGINT || WTERMSIG(status) == SIGTERM))
        raise(WTERMSIG(status)); /* it was meant for us, and process_run passed it on */
    return ok;
}

char *git_text(const char *folder, const char *const *arguments, Error *error)
{
    GitOutput output;
    git_run(folder, arguments, &output, error);
    return output.text;
}

char *git_find_root(const char *folder, Error *error)
{
    static const char *const variables[] = {"GIT_DIR",    "GIT_WORK_TREE",  "GIT_INDEX_FILE",
                                            "GIT_PREFIX", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"};
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        unsetenv(variables[i]);
    return git_text(folder, GIT("rev-parse", "--show-toplevel"), error);
}

static bool git_is_shallow(const char *root)
{
    char *answer = git_text(root, GIT("rev-parse", "--is-shallow-repository"), &(Error){0});
    const bool is_shallow = answer != NULL && strcmp(answer, "true") == 0;
    free(answer);
    return is_shallow;
}

static char *find_commit(const char *root, const char *prefix, const char *revision)
{
    char *name = memory_printf("%s%s^{commit}", prefix, revision);
    char *id = git_text(root, GIT("rev-parse", "--verify", "--end-of-options", name), &(Error){0});
    free(name);
    return id;
}

static void advise_fetch(const char *root, const char *revision, Error *error)
{
    const char *name = text_starts_with(revision, "origin/") ? strchr(revision, '/') + 1 : revision;
    const int length = (int)strcspn(name, "~^@");
    const bool is_shallow = git_is_shallow(root);
    const bool is_branch =
        !text_starts_with(name, "HEAD") && (int)strspn(name, "0123456789abcdef") < length;
    if (!is_shallow && !is_branch)
        return;
    error_append(error, ". %s: git fetch %sorigin",
                 is_shallow ? "The clone is shallow, so fetch its history"
                            : "If it is a branch of the remote, fetch it",
                 is_shallow ? "--unshallow " : "");
    if (is_branch)
        error_append(error, " +%.*s:refs/remotes/origin/%.*s", length, name, length, name);
    error_append(error, " (" IN_ACTIONS ")");
}

char *git_merge_base(const char *root, const char *revision, Error *error)
{
    char *id = find_commit(root, "", revision);
    if (id == NULL) /* a CI clone has no local branches */
        id = find_commit(root, "origin/", revision);
    char *base = id != NULL ? git_text(root, GIT("merge-base", id, "HEAD"), error) : NULL;
    if (base == NULL) {
        error_set(error,
                  id == NULL ? "this clone has no revision '%s'"
                             : "HEAD and '%s' have no commit in common here",
                  revision);
        if (id == NULL || git_is_shallow(root))
            advise_fetch(root, revision, error);
    }
    free(id);
    return base;
}

bool git_list_commits(const char *root, const char *range, Warn *warn, GitOutput *log, Error *error)
{
    char *ids =
        git_text(root, GIT("rev-list", "--first-parent", "--end-of-options", range, "--"), error);
    if (ids == NULL && git_is_shallow(root))
        advise_fetch(root, "HEAD", error);
    if (ids == NULL || *ids == '\0') {
        if (ids != NULL)
            error_set(error, "the range '%s' has no commit. The older one goes first: OLD..NEW",
                      range);
        free(ids);
        return false;
    }
    size_t count = 1;
    for (char *end = ids; (end = strchr(end, '\n')) != NULL; count++)
        *end++ = '\0';
    char *most = memory_printf("--max-count=%zu", count + 1);
    const bool ok = git_run(
        root, GIT("log", "-z", "--first-parent", "--reverse", COMMIT_FORMAT, most, ids, "--"), log,
        error);
    const char *oldest = ids + (count - 1) * (strlen(ids) + 1);
    if (ok && strcmp(log->text, oldest) == 0 && git_is_shallow(root))
        warn("the clone is shallow, so older commits can be missing. Fetch them: git fetch "
             "--unshallow");
    free(most);
    free(ids);
    return ok;
}
