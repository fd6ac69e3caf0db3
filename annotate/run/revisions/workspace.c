/* Checks out, builds and measures, one revision at a time. */
#include "run/revisions/workspace.h"

#include "analysis/gate/measure.h"
#include "base/files.h"
#include "base/signals.h"
#include "base/temporary.h"
#include "base/text.h"
#include "run/build.h"
#include "run/keep.h"
#include "run/launch.h"
#include "run/revisions/cache.h"
#include "run/revisions/checkout.h"
#include "run/revisions/git.h"
#include "run/revisions/home.h"
#include "run/revisions/own_suite.h"
#include "run/revisions/provenance.h"

#include <stdlib.h>
#include <unistd.h>

static bool builds_by_key(const Suite *suite)
{
    Suite file = own_suite_read(suite);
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
    char *made = home_make(workspace->root, error);
    const char *home = made != NULL ? suite_keep(suite, made) : NULL;
    if (home == NULL || !home_lock(home, plan->quiet, &workspace->lock, error) ||
        !launch_find_tool(plan->warn, error))
        return false;
    workspace->work = suite_keep(suite, memory_printf("%s/work", home));
    workspace->results = suite_keep(suite, memory_printf("%s/results", home));
    workspace->tree =
        suite_keep(suite, memory_printf("%s/%s", workspace->work, text_base_name(workspace->root)));
    workspace->builds_by_key = builds_by_key(suite);
    workspace->relocation = relocate_suite(suite, workspace->root, workspace->tree);
    workspace->description = suite_keep(suite, cache_describe(suite, workspace->root));
    cache_prune(workspace->results);
    return true;
}

void workspace_close(Workspace *workspace)
{
    if (workspace->lock >= 0)
        close(workspace->lock);
    free(workspace->relocation.inputs.items);
}

static bool start_checkout(Workspace *workspace, const char *commit, Error *error)
{
    clock_gettime(CLOCK_REALTIME_COARSE, &workspace->checkout_time); /* the clock of files */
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

static bool run_suite(const Workspace *workspace, const RunPlan *plan, Outcomes *outcomes,
                      Error *error)
{
    if (!benchmarks_run(workspace->suite, plan, outcomes, error))
        return false;
    provenance_check_runs(&workspace->relocation, workspace->checkout_time, outcomes);
    return true;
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
    bool ok = start_checkout(workspace, NULL, error) &&
              provenance_check_commands(&workspace->relocation, error);
    if (ok && suite->build != NULL && !build_run(suite->build, suite->folder, log, error)) {
        error_prefix(error, "in a copy of the work tree without its ignored files");
        ok = false;
    }
    relocate_inputs(&workspace->relocation);
    ok = ok && run_suite(workspace, workspace->plan, outcomes, error);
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
    const char *build = relocate_text(&workspace->relocation, own->build);
    if (strcmp(build, suite->build) == 0)
        return false;
    free(revision->log);
    revision->log = NULL;
    *other = suite_keep(suite, memory_printf("Build, as today's failed: %s", own->build));
    return build_run(build, suite->folder, &revision->log, error);
}

static void take_outcome(const Suite *suite, const Suite *own, Outcome *outcome, Revision *revision)
{
    if (outcome->verdict != VERDICT_BROKEN) {
        ARRAY_PUSH(revision->results, outcome->runs[0]);
        outcome->runs[0] = (Measurement){0};
    } else if (!own_suite_excuses(own, suite, outcome->benchmark)) {
        ARRAY_PUSH(revision->failures,
                   ((Failure){memory_printf("%s", outcome->benchmark->name), outcome->problem}));
        if (revision->log == NULL && outcome->log != NULL)
            revision->log = memory_printf("%s", outcome->log);
    }
}

static bool run_benchmarks(const Workspace *workspace, const Suite *own, const char *profiles,
                           Revision *revision, Error *error)
{
    Suite *suite = workspace->suite;
    const __typeof__(suite->benchmarks) all = suite->benchmarks;
    memset(&suite->benchmarks, 0, sizeof suite->benchmarks);
    for (size_t i = 0; i < all.count; i++)
        if (!workspace->has_measured_files || !own_suite_lacks(own, &all.items[i]))
            ARRAY_PUSH(suite->benchmarks, all.items[i]);
    RunPlan plan = *workspace->plan;
    plan.repeat = 1;
    plan.keep = profiles;
    Outcomes outcomes = {0};
    const bool ok = suite->benchmarks.count == 0 || run_suite(workspace, &plan, &outcomes, error);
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
    Suite own = own_suite_read(workspace->suite);
    const char *other_build = NULL;
    revision->is_unbuilt = !build_commit(workspace, &own, revision, &other_build, error) ||
                           (!workspace->has_measured_files &&
                            !provenance_check_commands(&workspace->relocation, error));
    relocate_inputs(&workspace->relocation);
    const bool ok =
        !revision->is_unbuilt && run_benchmarks(workspace, &own, profiles, revision, error);
    for (size_t i = 0; other_build != NULL && i < revision->results.count; i++)
        measurement_add_fact(&revision->results.items[i], FACT_CONTEXT, other_build);
    suite_free(&own);
    return ok;
}

static bool measure_anew(Workspace *workspace, const char *commit, const char *entry,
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

bool workspace_measure_commit(Workspace *workspace, const char *commit, Revision *revision,
                              Error *error)
{
    Suite *suite = workspace->suite;
    const char *keep = workspace->plan->keep;
    const char *entry =
        suite_keep(suite, cache_entry(workspace->results, workspace->description, commit));
    const char *profiles =
        keep != NULL ? suite_keep(suite, memory_printf("%s/" CACHE_PROFILES, entry)) : NULL;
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
