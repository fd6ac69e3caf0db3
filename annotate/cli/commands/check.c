/* cgprof check: runs benchmarks deterministically, and compares them with a baseline or with
 * another revision. */
#include "base/files.h"
#include "base/output.h"
#include "cgprof_glob.h"
#include "cli/kept_pages.h"
#include "cli/suite_options.h"
#include "model/architecture.h"
#include "read/baseline.h"
#include "render/gate/baseline.h"
#include "render/gate/gate.h"
#include "run/build.h"
#include "run/harness.h"
#include "run/revisions/git.h"
#include "run/revisions/workspace.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DEFAULT_BASELINE "cgprof.baseline"

enum {
    REPORT_TEXT,
    REPORT_MARKDOWN,
    REPORT_JUNIT,
    REPORT_BENCHER,
    REPORT_KINDS
};

typedef struct {
    SuiteOptions suite;
    const char *baseline, *against;
    const char *reports[REPORT_KINDS];
    bool update;
} Settings;

typedef struct {
    Suite suite;
    Revision base; /* of a baseline file, only the results */
    Outcomes outcomes;
    const char *source_map; /* from the checkout to the user's files, or NULL */
} Check;

static void parse(Settings *settings, char **argv)
{
    const char **reports = settings->reports;
    RunPlan *plan = &settings->suite.plan;
    const Option options[] = {
        {"baseline", 0, "FILE", option_text, &settings->baseline,
         "the counts to compare with [cgprof[.arm64].baseline]"},
        {"update", 0, NULL, option_yes_no, &settings->update, "record the baseline instead"},
        {"against", 0, "REVISION", option_text, &settings->against,
         "compare with the merge base instead"},
        {"repeat", 0, "N", option_ordinal, &plan->repeat, "run N times; name what varies"},
        {"keep", 0, "FOLDER", option_text, &plan->keep, "save profiles, and pages for failures"},
        {"output", 'o', "FILE", option_text, &reports[REPORT_TEXT], "the report [standard output]"},
        {"markdown", 0, "FILE", option_text, &reports[REPORT_MARKDOWN], "also write a summary"},
        {"junit", 0, "FILE", option_text, &reports[REPORT_JUNIT], "also write JUnit XML"},
        {"bencher", 0, "FILE", option_text, &reports[REPORT_BENCHER], "also write Bencher's JSON"},
        {0},
    };
    suite_options_parse(&settings->suite, &check_command, options, argv, NULL);
    if (settings->against != NULL && (settings->update || settings->baseline != NULL))
        options_refuse(&check_command, "--against needs no baseline, so leave out %s",
                       settings->update ? "--update" : "--baseline");
    if (plan->keep != NULL && *plan->keep == '\0')
        options_refuse(&check_command, "--keep needs the name of a folder");
}

static bool load_suite(const Settings *settings, Suite *suite, Error *error)
{
    if (!suite_options_load(&settings->suite, suite, error))
        return false;
    if (settings->baseline != NULL)
        suite->baseline = settings->baseline;
    if (suite->baseline == NULL)
        suite->baseline = suite_host_baseline(suite, suite_path(suite, DEFAULT_BASELINE));
    return true;
}

static bool check_outputs(const Settings *settings, Suite *suite, Error *error)
{
    for (size_t kind = 0; kind < REPORT_KINDS; kind++)
        if (!suite_options_protect(&settings->suite, suite, settings->reports[kind], error))
            return false;
    return settings->suite.plan.keep == NULL || files_make_folder(settings->suite.plan.keep, error);
}

/* Only a program with --repeat and nothing to be judged by is run without being judged. */
static bool is_judged(const Settings *settings)
{
    const SuiteOptions *suite = &settings->suite;
    return !settings->update &&
           (suite->plan.repeat == 1 || *suite->program == NULL || settings->baseline != NULL ||
            settings->against != NULL || suite->keys[KEY_LIMIT].count > 0);
}

static bool is_whole_suite(const Settings *settings)
{
    return *settings->suite.program == NULL && settings->suite.only.count == 0;
}

/* Also before an update, which would destroy the other architecture's counts. */
static bool check_architecture(const char *path, const Baseline *baseline, Error *error)
{
    const char *other = baseline_other_architecture(baseline), *host = architecture_of_host();
    return other == NULL ||
           FAIL(
               error,
               "%s was recorded on %s, and this machine is %s. Each architecture needs its own "
               "baseline: name another file with --baseline, or with baseline.%s in " DEFAULT_CONFIG
               ", and record it with --update.",
               path, other, host, host);
}

static bool load_baseline(const Settings *settings, const char *path, Baseline *baseline,
                          Error *error)
{
    if (access(path, F_OK) == 0)
        return read_baseline(baseline, path, error) && check_architecture(path, baseline, error);
    return !is_judged(settings) ||
           FAIL(error, "there is no baseline %s. Record one for %s with --update.", path,
                architecture_of_host());
}

static bool has_outcome(const Outcomes *outcomes, const char *name)
{
    for (size_t i = 0; i < outcomes->count; i++)
        if (strcmp(outcomes->items[i].benchmark->name, name) == 0)
            return true;
    return false;
}

/* Whether this run would have measured the entry, if its benchmark were still there. */
static bool is_covered(const Settings *settings, Suite *suite, const Measurement *entry)
{
    return is_whole_suite(settings) ||
           (suite->only.count == 0 &&
            harness_would_find(suite, &suite->benchmarks.items[0], entry));
}

static bool update_baseline(const Settings *settings, Check *check, Error *error)
{
    Baseline *baseline = &check->base.results;
    for (size_t i = baseline->count; i-- > 0;) {
        if (!has_outcome(&check->outcomes, baseline->items[i].name) &&
            is_covered(settings, &check->suite, &baseline->items[i])) {
            measurement_free(&baseline->items[i]);
            baseline->items[i] = baseline->items[--baseline->count];
        }
    }
    for (size_t i = 0; i < check->outcomes.count; i++) {
        const Outcome *outcome = &check->outcomes.items[i];
        Measurement new = gate_condense(outcome), *old = baseline_find(baseline, new.name);
        if (old != NULL) {
            gate_settle(outcome, old, &new);
            measurement_free(old);
            *old = baseline->items[--baseline->count];
        }
        ARRAY_PUSH(*baseline, new);
    }
    Output output;
    if (!output_open(&output, check->suite.baseline, error))
        return false;
    render_baseline(output.stream, baseline);
    if (!output_commit(&output, error))
        return false;
    if (!settings->suite.plan.quiet)
        text_write_line(stderr, "Wrote ", check->suite.baseline);
    return true;
}

/* The text gives way to another report that was sent to stdout. */
static bool write_reports(const Settings *settings, const Outcome *outcomes, size_t count,
                          Error *error)
{
    static GateRenderer *const renderers[REPORT_KINDS] = {render_gate_text, render_gate_markdown,
                                                          render_gate_junit, render_gate_bencher};
    bool stdout_is_taken = false;
    for (size_t kind = REPORT_TEXT + 1; kind < REPORT_KINDS; kind++)
        stdout_is_taken |=
            settings->reports[kind] != NULL && output_is_stdout(settings->reports[kind]);
    for (size_t kind = 0; kind < REPORT_KINDS; kind++) {
        if (settings->reports[kind] == NULL && (kind != REPORT_TEXT || stdout_is_taken))
            continue;
        Output output;
        if (!output_open(&output, settings->reports[kind], error))
            return false;
        renderers[kind](output.stream, outcomes, count);
        if (!output_commit(&output, error))
            return false;
    }
    return true;
}

/* A result that the base lacks is not new if the base failed to give it. */
static void blame_base(const Revision *base, Outcome *outcome)
{
    const Failure *failure = &base->failures.items[0];
    for (size_t i = 0; i < base->failures.count; i++)
        if (strcmp(base->failures.items[i].name, outcome->benchmark->name) == 0)
            failure = &base->failures.items[i];
    outcome->verdict = VERDICT_BROKEN;
    outcome->findings.count = 0;
    error_set(&outcome->problem, "at the merge base, '%s' failed: %s", failure->name,
              failure->problem.text);
    if (failure == base->failures.items && base->log != NULL)
        outcome->log = memory_printf("%s", base->log);
}

static void judge(const Settings *settings, Check *check)
{
    bool all_are_new = true;
    for (size_t i = 0; i < check->outcomes.count; i++) {
        Outcome *outcome = &check->outcomes.items[i];
        Measurement *old = baseline_find(&check->base.results, outcome->benchmark->name);
        outcome->is_against_revision = settings->against != NULL;
        gate_examine(outcome);
        if (old == NULL && check->base.failures.count > 0 && outcome->verdict != VERDICT_BROKEN)
            blame_base(&check->base, outcome);
        else if (is_judged(settings))
            gate_compare(outcome, old);
        all_are_new &= old == NULL;
    }
    for (size_t i = 0; is_judged(settings) && i < check->outcomes.count; i++) {
        Outcome *outcome = &check->outcomes.items[i];
        if (baseline_find(&check->base.results, outcome->benchmark->name) == NULL)
            gate_explain_new(outcome, all_are_new);
    }
}

/* Beside a new benchmark, this is the sign of a renamed one that is no longer compared. */
static void warn_of_removed(const Settings *settings, const Check *check)
{
    const Benchmark *first = &check->suite.benchmarks.items[0];
    if (settings->suite.only.count > 0 ||
        (!is_whole_suite(settings) && first->harness == HARNESS_NONE))
        return;
    for (size_t i = 0; i < check->base.results.count; i++) {
        const char *name = check->base.results.items[i].name;
        Error warning;
        error_set(&warning, "the %s has '%s', which was not run",
                  settings->against != NULL ? "merge base" : "baseline", name);
        if (!has_outcome(&check->outcomes, name) &&
            (is_whole_suite(settings) || benchmark_may_have_part(first, name)))
            command_warn(warning.text);
    }
}

/* What a harness has is known only once it has run. */
static bool check_only(const Check *check, Error *error)
{
    for (size_t glob = 0; glob < check->suite.only.count; glob++) {
        const char *pattern = check->suite.only.items[glob];
        bool matched = false;
        for (size_t i = 0; i < check->outcomes.count; i++) {
            const Outcome *outcome = &check->outcomes.items[i];
            matched |= cgprof_glob_matches(pattern, outcome->benchmark->name) ||
                       cgprof_glob_matches(pattern, outcome->benchmark->origin) ||
                       outcome->verdict == VERDICT_BROKEN; /* its list may be missing */
        }
        if (!matched)
            return FAIL(error, "no benchmark matches '%s'", pattern);
    }
    return true;
}

static int conclude(const Settings *settings, Check *check)
{
    const Outcomes *outcomes = &check->outcomes;
    const char *keep = settings->suite.plan.keep;
    Error error;
    if (!check_only(check, &error))
        return command_fail(&error);
    judge(settings, check);
    if (is_judged(settings))
        warn_of_removed(settings, check);
    if (keep != NULL && !kept_pages_write(keep, outcomes, check->source_map, &error))
        command_warn(error.text);
    if (!write_reports(settings, outcomes->items, outcomes->count, &error))
        return command_fail(&error);
    bool broken = false, regressed = false;
    for (size_t i = 0; i < outcomes->count; i++) {
        const Outcome *outcome = &outcomes->items[i];
        regressed |= outcome->verdict == VERDICT_REGRESSED;
        if (outcome->verdict != VERDICT_BROKEN)
            continue;
        broken = true;
        error_set(&error, "the measurement of '%s' is broken%s: %s", outcome->benchmark->name,
                  settings->update ? ", so the baseline was not written" : "",
                  outcome->problem.text);
        command_fail(&error);
    }
    if (broken)
        return STATUS_ERROR;
    if (settings->update && !update_baseline(settings, check, &error))
        return command_fail(&error);
    return regressed ? STATUS_LIMIT_EXCEEDED : STATUS_OK;
}

static bool measure_in_place(const Settings *settings, Check *check, Error *error)
{
    Suite *suite = &check->suite;
    if (!load_baseline(settings, suite->baseline, &check->base.results, error))
        return false;
    if (suite->build != NULL && !settings->suite.plan.quiet)
        fputs("Building\n", stderr);
    return (suite->build == NULL ||
            build_run(suite->build, suite->folder, &check->base.log, error)) &&
           benchmarks_run(suite, &settings->suite.plan, &check->outcomes, error);
}

/* As on the main branch itself, where a pass says nothing about the last commit. */
static void note_if_head(const char *root, const char *commit, Outcomes *outcomes)
{
    char *head = git_text(root, GIT("rev-parse", "HEAD"), &(Error){0});
    if (head != NULL && strcmp(head, commit) == 0 && outcomes->count > 0)
        ARRAY_PUSH(outcomes->items[0].notes,
                   memory_printf("Only uncommitted changes are compared, since the merge base is "
                                 "HEAD. For the last commit, use --against=HEAD~1."));
    free(head);
}

/* The user's side comes first: it is the likelier to fail, and it tells which compilers count. */
static bool measure_both(const Settings *settings, Check *check, Error *error)
{
    Workspace workspace;
    char *commit = NULL;
    bool ok = workspace_open(&workspace, &check->suite, &settings->suite.plan, error) &&
              (commit = git_merge_base(workspace.root, settings->against, error)) != NULL &&
              workspace_measure_files(&workspace, &check->outcomes, &check->base.log, error);
    if (ok) {
        check->source_map =
            suite_keep(&check->suite, memory_printf("%s=%s", workspace.tree, workspace.root));
        note_if_head(workspace.root, commit, &check->outcomes);
        ok = workspace_measure_commit(&workspace, commit, &check->base, error);
        if (!ok)
            error_prefix(error, "at the merge base %.*s", SHORT_COMMIT, commit);
    }
    free(commit);
    workspace_close(&workspace);
    return ok;
}

static int run(int argc, char **argv)
{
    (void)argc;
    Settings settings = {0};
    parse(&settings, argv);
    Check check = {0};
    suite_init(&check.suite);
    Error error;
    const bool ok = load_suite(&settings, &check.suite, &error) &&
                    check_outputs(&settings, &check.suite, &error) &&
                    (settings.against != NULL ? measure_both(&settings, &check, &error)
                                              : measure_in_place(&settings, &check, &error));
    const int status = ok ? conclude(&settings, &check) : command_fail(&error);
    if (!ok)
        suite_show_log(check.base.log);
    outcomes_free(&check.outcomes);
    revision_free(&check.base);
    suite_free(&check.suite);
    suite_options_free(&settings.suite);
    return status;
}

const Command check_command = {
    .name = "check",
    .purpose = "Run benchmarks deterministically and compare them with a baseline or a revision",
    .arguments = "[OPTIONS] [TOOL OPTIONS] [[--] PROGRAM [ARGUMENTS]]",
    .examples =
        "  cgprof check --baseline=perf.baseline --update -- ./program\n"
        "  cgprof check --baseline=perf.baseline --limit=Ir=1% --limit=Allocs=0% ./program\n"
        "  cgprof check --against=main --build=make -- ./program   # with no baseline\n"
        "  cgprof check --harness=google-benchmark --update ./benchmarks\n"
        "  cgprof check -j4 --markdown=summary.md   # the benchmarks of cgprof.ini\n"
        "  cgprof check --repeat=5 ./program        # do its counts repeat?\n"
        "\nExit status: 0 within the limits, 3 over one, 2 for a broken measurement.\n",
    .run = run,
};
