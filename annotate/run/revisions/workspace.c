/* Checks out, builds and measures, one revision at a time. */
#include "run/revisions/workspace.h"

#include "analysis/gate/measure.h"
#include "base/files.h"
#include "base/signals.h"
#include "base/temporary.h"
#include "base/text.h"
#include "read/suite.h"
#include "run/build.h"
#include "run/keep.h"
#include "run/launch.h"
#include "run/revisions/cache.h"
#include "run/revisions/checkout.h"
#include "run/revisions/git.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

static bool is_in_name(char letter)
{
    return isalnum((unsigned char)letter) || (letter != '\0' && strchr("._-+", letter) != NULL);
}

/* An absolute path into the repository would make both sides run the user's one program. */
static const char *move_paths(const Workspace *workspace, const char *root, const char *text)
{
    MemoryStream moved;
    FILE *out = memory_stream_open(&moved);
    const size_t length = strlen(root);
    for (const char *next = text; *next != '\0';) {
        const bool follows_flag = next - text >= 2 && next[-2] == '-'; /* as in -I/path */
        if (strncmp(next, root, length) == 0 && !is_in_name(next[length]) &&
            (next == text || !is_in_name(next[-1]) || follows_flag)) {
            fputs(workspace->tree, out);
            next += length;
        } else {
            fputc(*next++, out);
        }
    }
    return suite_keep(workspace->suite, memory_stream_close(&moved));
}

static const char *real_path(Suite *suite, const char *path)
{
    char *real = realpath(path, NULL);
    return real != NULL ? suite_keep(suite, real) : path;
}

/* The root as the user's shell spells it, which differs if $PWD goes through a link. */
static const char *logical_root(const Workspace *workspace)
{
    Suite *suite = workspace->suite;
    for (const char *path = getenv("PWD"); path != NULL && strchr(path, '/') != NULL;
         path = suite_keep(suite, memory_printf("%.*s", (int)(strrchr(path, '/') - path), path)))
        if (strcmp(real_path(suite, path), workspace->root) == 0)
            return path;
    return workspace->root;
}

static void move_commands(const Workspace *workspace, const char *root)
{
    Suite *suite = workspace->suite;
    if (text_starts_with(workspace->tree, root) && workspace->tree[strlen(root)] == '/' &&
        root != workspace->root)
        return;
    if (suite->build != NULL)
        suite->build = move_paths(workspace, root, suite->build);
    for (size_t i = 0; i < suite->benchmarks.count; i++) {
        const TextList lists[] = {suite->benchmarks.items[i].command,
                                  suite->benchmarks.items[i].env};
        for (size_t list = 0; list < COUNT_OF(lists); list++)
            for (size_t word = 0; word < lists[list].count; word++)
                lists[list].items[word] = move_paths(workspace, root, lists[list].items[word]);
    }
}

static void move_suite(Workspace *workspace)
{
    Suite *suite = workspace->suite;
    suite->folder = move_paths(workspace, workspace->root, real_path(suite, suite->folder));
    const char *logical = logical_root(workspace);
    move_commands(workspace, workspace->root);
    if (strcmp(logical, workspace->root) != 0)
        move_commands(workspace, logical);
    for (size_t i = 0; i < suite->benchmarks.count; i++) {
        const char *input = suite->benchmarks.items[i].input;
        if (input != NULL && *input != '/' && access(input, F_OK) != 0) /* the build makes it */
            input = suite_keep(suite, memory_printf("%s/%s", real_path(suite, "."), input));
        ARRAY_PUSH(workspace->inputs, input != NULL ? real_path(suite, input) : NULL);
    }
}

/* The tag keeps backups away, and checkout.c too if the cache is inside the repository. */
static bool take_lock(Workspace *workspace, const char *home, Error *error)
{
    static const char tag[] = "Signature: 8a477f597d28d172789f06886806bc55\n";
    const char *path = suite_keep(workspace->suite, memory_printf("%s/CACHEDIR.TAG", home));
    workspace->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (workspace->lock < 0 || write(workspace->lock, tag, strlen(tag)) < 0)
        return FAIL(error, "cannot write %s: %s. Set XDG_CACHE_HOME.", path, strerror(errno));
    if (flock(workspace->lock, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (!workspace->plan->quiet)
        fputs("Waiting for another cgprof that measures this repository\n", stderr);
    return flock(workspace->lock, LOCK_EX) == 0 ||
           FAIL(error, "cannot lock %s: %s. Set XDG_CACHE_HOME.", path, strerror(errno));
}

static const char *make_home(const Workspace *workspace, Error *error)
{
    const char *cache = getenv("XDG_CACHE_HOME"), *user = getenv("HOME");
    const bool has_cache = cache != NULL && *cache == '/';
    if (!has_cache && (user == NULL || *user != '/')) {
        error_set(error, "there is no folder to build in. Set XDG_CACHE_HOME or HOME.");
        return NULL;
    }
    const unsigned long long hash = XXH3_64bits(workspace->root, strlen(workspace->root));
    const char *home =
        suite_keep(workspace->suite, memory_printf("%s%s/cgprof/%016llx", has_cache ? cache : user,
                                                   has_cache ? "" : "/.cache", hash));
    if (files_make_folder(home, error))
        return real_path(workspace->suite, home);
    error_append(error, ". Set XDG_CACHE_HOME to a folder that you can write in.");
    return NULL;
}

static void ignore_warning(const char *text)
{
    (void)text;
}

/* The cgprof.ini now in the suite's folder, which has no benchmarks if it is missing. Call
 * suite_free. */
static Suite read_own_suite(const Suite *suite)
{
    Suite own;
    suite_init(&own);
    char *path = memory_printf("%s/%s", suite->folder, suite->file != NULL ? suite->file : "");
    if (suite->file != NULL && !read_suite(&own, path, ignore_warning, &(Error){0})) {
        suite_free(&own);
        suite_init(&own);
    }
    free(path);
    return own;
}

static bool builds_by_key(const Suite *suite)
{
    Suite file = read_own_suite(suite);
    const bool is_key =
        suite->build != NULL && file.build != NULL && strcmp(suite->build, file.build) == 0;
    suite_free(&file);
    return is_key;
}

bool workspace_open(Workspace *workspace, Suite *suite, const RunPlan *plan, Error *error)
{
    *workspace = (Workspace){.suite = suite, .plan = plan, .lock = -1};
    char *root = git_find_root(suite->folder, error);
    if (root == NULL)
        return false;
    workspace->root = suite_keep(suite, root);
    const char *home = make_home(workspace, error);
    if (home == NULL || !take_lock(workspace, home, error) || !launch_find_tool(plan->warn, error))
        return false;
    workspace->work = suite_keep(suite, memory_printf("%s/work", home));
    workspace->results = suite_keep(suite, memory_printf("%s/results", home));
    workspace->tree =
        suite_keep(suite, memory_printf("%s/%s", workspace->work, text_base_name(workspace->root)));
    workspace->builds_by_key = builds_by_key(suite);
    move_suite(workspace);
    workspace->description = suite_keep(suite, cache_describe(suite));
    cache_prune(workspace->results);
    return true;
}

void workspace_close(Workspace *workspace)
{
    if (workspace->lock >= 0)
        close(workspace->lock);
    free(workspace->inputs.items);
}

/* A revision reads its own copy of an input, and the user's if it has none. */
static void choose_inputs(const Workspace *workspace)
{
    for (size_t i = 0; i < workspace->inputs.count; i++) {
        const char *input = workspace->inputs.items[i];
        if (input == NULL)
            continue;
        const char *own = move_paths(workspace, workspace->root, input);
        workspace->suite->benchmarks.items[i].input = access(own, F_OK) == 0 ? own : input;
    }
}

/* Without a build, a command that names no file of the checkout runs the same code every time. */
static bool check_commands(const Suite *suite, const char *tree, Error *error)
{
    for (size_t i = 0; suite->build == NULL && i < suite->benchmarks.count; i++) {
        const TextList *command = &suite->benchmarks.items[i].command;
        bool found = false;
        for (size_t word = 0; word < command->count; word++) {
            const char *text = command->items[word];
            found |= text_starts_with(text, tree) ||
                     (*text != '/' && *text != '\0' && files_exist(suite->folder, text));
        }
        if (!found)
            return FAIL(error,
                        "'%s' runs no file of the repository. Say how to build it, with --build or "
                        "the key build (--build=true if there is nothing to build).",
                        suite->benchmarks.items[i].name);
    }
    return true;
}

static bool start_checkout(const Workspace *workspace, const char *commit, Error *error)
{
    temporary_remove_tree(workspace->work);
    if (access(workspace->work, F_OK) == 0)
        return FAIL(error, "cannot remove %s, which an earlier build left", workspace->work);
    return checkout(workspace->root, commit, workspace->tree, error) &&
           files_make_folder(workspace->suite->folder, error);
}

static void announce(const Workspace *workspace, const char *what, const char *commit)
{
    if (!workspace->plan->quiet)
        fprintf(stderr, "%s %.*s\n", what, commit != NULL ? SHORT_COMMIT : INT32_MAX,
                commit != NULL ? commit : "a copy of the work tree");
}

/* A makefile can name a compiler that cache_describe does not think of. */
static void note_compilers(Workspace *workspace, const Outcomes *outcomes)
{
    MemoryStream text;
    FILE *out = memory_stream_open(&text);
    fprintf(out, "%sas a base\n", workspace->description);
    for (size_t i = 0; i < outcomes->count; i++) {
        const Measurement *run = &outcomes->items[i].runs[0];
        for (size_t row = 0; row < run->facts.count; row++)
            if (run->facts.items[row].kind == FACT_SETTING ||
                text_starts_with(run->facts.items[row].text, COMPILER_KEY))
                fprintf(out, "%s\n", run->facts.items[row].text);
    }
    workspace->description = suite_keep(workspace->suite, memory_stream_close(&text));
}

bool workspace_measure_files(Workspace *workspace, Outcomes *outcomes, char **log, Error *error)
{
    Suite *suite = workspace->suite;
    announce(workspace, "Building", NULL);
    const sigset_t earlier = signals_hold();
    bool ok =
        start_checkout(workspace, NULL, error) && check_commands(suite, workspace->tree, error);
    if (ok && suite->build != NULL && !build_run(suite->build, suite->folder, log, error)) {
        error_prefix(error, "in a copy of the work tree without its ignored files");
        ok = false;
    }
    choose_inputs(workspace);
    ok = ok && benchmarks_run(suite, workspace->plan, outcomes, error);
    workspace->has_measured_files = true;
    if (ok)
        note_compilers(workspace, outcomes);
    temporary_remove_tree(workspace->work);
    signals_release(&earlier);
    return ok;
}

/* Today's build key can name a target that the commit lacks. The commit's own then gets its turn,
 * and *other is a fact that says so. */
static bool build_commit(const Workspace *workspace, const Suite *own, Revision *revision,
                         const char **other, Error *error)
{
    Suite *suite = workspace->suite;
    if (suite->build == NULL || build_run(suite->build, suite->folder, &revision->log, error))
        return true;
    if (!workspace->builds_by_key || own->build == NULL || signals_pending())
        return false;
    const char *build = move_paths(workspace, workspace->root, own->build);
    if (strcmp(build, suite->build) == 0)
        return false;
    free(revision->log);
    revision->log = NULL;
    *other = suite_keep(suite, memory_printf("Build, as today's failed: %s", own->build));
    return build_run(build, suite->folder, &revision->log, error);
}

/* Whether a benchmark failed because the commit is older than it. */
static bool is_absent(const Suite *suite, const Suite *own, const Benchmark *benchmark)
{
    bool is_listed = own->benchmarks.count == 0;
    for (size_t i = 0; i < own->benchmarks.count; i++)
        is_listed |= strcmp(own->benchmarks.items[i].name, benchmark->origin) == 0;
    const char *program = benchmark->command.items[0];
    if (own->benchmarks.count > 0 || strchr(program, '/') == NULL)
        return !is_listed;
    return !files_exist(*program == '/' ? "" : suite->folder, program);
}

static void take_outcome(const Suite *suite, const Suite *own, Outcome *outcome, Revision *revision)
{
    if (outcome->verdict != VERDICT_BROKEN) {
        ARRAY_PUSH(revision->results, outcome->runs[0]);
        outcome->runs[0] = (Measurement){0};
    } else if (!is_absent(suite, own, outcome->benchmark)) {
        ARRAY_PUSH(revision->failures,
                   ((Failure){memory_printf("%s", outcome->benchmark->name), outcome->problem}));
        if (revision->log == NULL && outcome->log != NULL)
            revision->log = memory_printf("%s", outcome->log);
    }
}

static bool same_command(const Benchmark *a, const Benchmark *b)
{
    bool same = a->command.count == b->command.count;
    for (size_t i = 0; same && i < a->command.count; i++)
        same = strcmp(a->command.items[i], b->command.items[i]) == 0;
    return same;
}

/* An old program can ignore the argument that selects a new benchmark, and end well at once. */
static bool is_added(const Suite *own, const Benchmark *benchmark)
{
    for (size_t i = 0; i < own->benchmarks.count; i++)
        if (strcmp(own->benchmarks.items[i].name, benchmark->name) == 0 ||
            same_command(&own->benchmarks.items[i], benchmark))
            return false;
    return own->benchmarks.count > 0;
}

static bool run_benchmarks(const Workspace *workspace, const Suite *own, const char *profiles,
                           Revision *revision, Error *error)
{
    Suite *suite = workspace->suite;
    const __typeof__(suite->benchmarks) all = suite->benchmarks;
    memset(&suite->benchmarks, 0, sizeof suite->benchmarks);
    for (size_t i = 0; i < all.count; i++)
        if (!workspace->has_measured_files || !is_added(own, &all.items[i]))
            ARRAY_PUSH(suite->benchmarks, all.items[i]);
    RunPlan plan = *workspace->plan;
    plan.repeat = 1;
    plan.keep = profiles;
    Outcomes outcomes = {0};
    const bool ok = suite->benchmarks.count == 0 || benchmarks_run(suite, &plan, &outcomes, error);
    for (size_t i = 0; ok && i < outcomes.count; i++)
        take_outcome(suite, own, &outcomes.items[i], revision);
    outcomes_free(&outcomes);
    free(suite->benchmarks.items);
    suite->benchmarks = all;
    return ok;
}

static bool measure_checkout(const Workspace *workspace, const char *profiles, Revision *revision,
                             Error *error)
{
    Suite own = read_own_suite(workspace->suite);
    const char *other_build = NULL;
    revision->is_unbuilt = !build_commit(workspace, &own, revision, &other_build, error) ||
                           (!workspace->has_measured_files &&
                            !check_commands(workspace->suite, workspace->tree, error));
    choose_inputs(workspace);
    const bool ok =
        !revision->is_unbuilt && run_benchmarks(workspace, &own, profiles, revision, error);
    for (size_t i = 0; other_build != NULL && i < revision->results.count; i++)
        measurement_add_fact(&revision->results.items[i], FACT_CONTEXT, other_build);
    suite_free(&own);
    return ok;
}

static bool measure_anew(const Workspace *workspace, const char *commit, const char *entry,
                         const char *profiles, Revision *revision, Error *error)
{
    announce(workspace, "Building", commit);
    const sigset_t earlier = signals_hold();
    temporary_remove_tree(entry);
    const bool ok = start_checkout(workspace, commit, error) &&
                    measure_checkout(workspace, profiles, revision, error) &&
                    (revision->failures.count > 0 || /* which may not happen again */
                     cache_store(entry, &revision->results, workspace->work, error));
    temporary_remove_tree(workspace->work);
    signals_release(&earlier);
    return ok;
}

/* As on the main branch itself, where a pass says nothing about the last commit. */
static void remark_if_head(const Workspace *workspace, const char *commit)
{
    char *head = git_text(workspace->root, GIT("rev-parse", "HEAD"), &(Error){0});
    if (head != NULL && strcmp(head, commit) == 0)
        announce(workspace, "Only uncommitted changes are compared, since the merge base is HEAD,",
                 commit);
    free(head);
}

bool workspace_measure_commit(Workspace *workspace, const char *commit, Revision *revision,
                              Error *error)
{
    Suite *suite = workspace->suite;
    const char *keep = workspace->plan->keep;
    const char *entry =
        suite_keep(suite, cache_entry(workspace->results, workspace->description, commit));
    const char *profiles =
        keep != NULL ? suite_keep(suite, memory_printf("%s/" CACHE_PROFILES, entry)) : NULL;
    if (workspace->has_measured_files)
        remark_if_head(workspace, commit);
    if (workspace->plan->uses_cache && (keep == NULL || files_exist(entry, CACHE_PROFILES)) &&
        cache_load(entry, &revision->results))
        announce(workspace, "Using the cached results of", commit);
    else if (!measure_anew(workspace, commit, entry, profiles, revision, error))
        return false;
    bool ok = true;
    for (size_t i = 0; ok && keep != NULL && i < revision->results.count; i++)
        ok = keep_copy(suite_keep(suite, memory_printf("%s/" KEEP_BASE_FOLDER, keep)),
                       revision->results.items[i].name, profiles, error);
    return ok;
}

void revision_free(Revision *revision)
{
    baseline_free(&revision->results);
    for (size_t i = 0; i < revision->failures.count; i++)
        free(revision->failures.items[i].name);
    free(revision->failures.items);
    free(revision->log);
}
