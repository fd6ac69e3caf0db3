/* cgprof history: measures each commit of a range, and shows the steps. */
#include "render/history/history.h"
#include "base/output.h"
#include "cli/suite_options.h"
#include "run/revisions/git.h"
#include "run/revisions/workspace.h"

#include <stdlib.h>

#define FORMATS "text|json|html"

static HistoryRenderer *const renderers[] = {render_history_text, render_history_json,
                                             render_history_html};

typedef struct {
    SuiteOptions suite;
    const char *range, *output;
    int format; /* an index of `renderers`, or -1 */
} Settings;

static void parse(Settings *settings, char **argv)
{
    Choice format = {FORMATS, &settings->format, 0};
    const Option options[] = {
        {"format", 0, FORMATS, option_choice, &format, "[by -o's extension, or text]"},
        {"output", 'o', "FILE", option_text, &settings->output, "write to FILE [standard output]"},
        {0},
    };
    suite_options_parse(&settings->suite, &history_command, options, argv, &settings->range);
    if (settings->range == NULL)
        options_refuse(&history_command, "name the commits to measure, such as HEAD~20..HEAD");
    const char *dot = settings->output != NULL ? strrchr(settings->output, '.') : NULL;
    if (settings->format < 0 && (dot == NULL || !option_choice(dot + 1, &format, &(Error){0})))
        settings->format = 0;
}

static bool list_commits(const char *root, const char *range, History *history, Error *error)
{
    GitOutput log;
    if (!git_list_commits(root, range, command_warn, &log, error))
        return false;
    for (const char *id = log.text; id < log.text + log.length;) {
        const char *date = strchr(id, '\0') + 1, *subject = strchr(date, '\0') + 1;
        history_add_commit(history, id, date, subject);
        id = strchr(subject, '\0') + 1;
    }
    free(log.text);
    return true;
}

/* The benchmark of that name, or else the one whose harness gave the result. */
static const Benchmark *find_benchmark(const Suite *suite, const char *result)
{
    const Benchmark *best = &suite->benchmarks.items[0];
    size_t longest = 0;
    for (size_t i = 0; i < suite->benchmarks.count; i++) {
        const Benchmark *benchmark = &suite->benchmarks.items[i];
        if (benchmark->harness == HARNESS_NONE && strcmp(benchmark->name, result) == 0)
            return benchmark;
        char *prefix = benchmark_part_name(benchmark, "");
        if (benchmark->harness != HARNESS_NONE && text_starts_with(result, prefix) &&
            strlen(prefix) >= longest) {
            best = benchmark;
            longest = strlen(prefix);
        }
        free(prefix);
    }
    return best;
}

static void add_revision(History *history, size_t commit, const Suite *suite, Revision *revision)
{
    for (size_t i = 0; i < revision->results.count; i++) {
        Measurement *result = &revision->results.items[i];
        history_add_result(history, commit, find_benchmark(suite, result->name), result);
    }
    for (size_t i = 0; i < revision->failures.count; i++) {
        Failure *failure = &revision->failures.items[i];
        error_prefix(&failure->problem, "%s", failure->name);
        history_add_problem(history, commit, failure->problem.text);
    }
    if (revision->results.count + revision->failures.count == 0)
        history_add_problem(history, commit, "it has none of the benchmarks");
}

/* A commit that does not build is a gap. Any other error ends the run. */
static bool measure_commit(Workspace *workspace, const Suite *suite, bool quiet, History *history,
                           size_t commit, Error *error)
{
    const Commit *about = &history->commits.items[commit];
    if (!quiet)
        fprintf(stderr, "Commit %zu of %zu: ", commit + 1, history->commits.count);
    Revision revision = {0};
    const bool is_built = workspace_measure_commit(workspace, about->id, &revision, error);
    const bool ok = is_built || revision.is_unbuilt;
    if (is_built)
        add_revision(history, commit, suite, &revision);
    else if (ok)
        history_add_problem(history, commit, error->text);
    if (!quiet && about->problems.count > 0) {
        text_write_line(stderr, "  ", about->problems.items[0]);
        suite_show_log(revision.log);
    }
    revision_free(&revision);
    return ok;
}

static bool measure(const Settings *settings, Suite *suite, History *history, Error *error)
{
    const RunPlan *plan = &settings->suite.plan;
    Workspace workspace;
    bool ok = workspace_open(&workspace, suite, plan, error) &&
              list_commits(workspace.root, settings->range, history, error);
    for (size_t i = 0; ok && i < history->commits.count; i++)
        ok = measure_commit(&workspace, suite, plan->quiet, history, i, error);
    workspace_close(&workspace);
    if (!ok || history->series.count > 0)
        return ok;
    error_set(error, "no commit could be measured");
    if (history->commits.count > 0) {
        const TextList *problems = &history->commits.items[history->commits.count - 1].problems;
        if (problems->count > 0)
            error_append(error, ". At the last one: %s", problems->items[0]);
    }
    return false;
}

/* The output is opened first, so that a wrong name does not cost an hour's builds. */
static bool write_history(const Settings *settings, Suite *suite, Error *error)
{
    Output output;
    if (!suite_options_load(&settings->suite, suite, error) ||
        !suite_options_protect(&settings->suite, suite, settings->output, error) ||
        !output_open(&output, settings->output, error))
        return false;
    output_discard(&output);
    History history = {0};
    bool ok =
        measure(settings, suite, &history, error) && output_open(&output, settings->output, error);
    if (ok) {
        renderers[settings->format](output.stream, &history);
        ok = output_commit(&output, error);
    }
    history_free(&history);
    return ok;
}

static int run(int argc, char **argv)
{
    (void)argc;
    Settings settings = {.format = -1};
    parse(&settings, argv);
    Suite suite;
    suite_init(&suite);
    Error error;
    const bool ok = write_history(&settings, &suite, &error);
    suite_free(&suite);
    suite_options_free(&settings.suite);
    return ok ? STATUS_OK : command_fail(&error);
}

const Command history_command = {
    .name = "history",
    .purpose = "Measure each commit of a range, and show where the counts moved",
    .arguments = "RANGE [OPTIONS] [TOOL OPTIONS] [[--] PROGRAM [ARGUMENTS]]",
    .examples = "  cgprof history v1.0..main   # the benchmarks of cgprof.ini\n"
                "  cgprof history HEAD~20.. --build=make -o history.html -- ./program\n"
                "  cgprof history HEAD~20.. --limit=Ir=0.1% --limit=Allocs=0% --format=json\n"
                "\nA step is a change, up or down, of more than a limit.\n",
    .run = run,
};
