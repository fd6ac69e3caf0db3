/* cgprof diff: what changed between two profiles, or two baselines. */
#include "analysis/compare/baselines.h"
#include "base/output.h"
#include "cli/report.h"
#include "read/baseline.h"
#include "read/read.h"
#include "render/diff/report.h"

#include <stdlib.h>
#include <strings.h>

enum {
    DEFAULT_ROWS = 20
};

typedef struct {
    const char *name, *extension;
    void (*render)(FILE *out, const DiffReport *report);
    BenchmarksRenderer *render_benchmarks;
    bool complete; /* shows every event and row unless told otherwise */
} Format;

static const Format formats[] = {
    {"text", "txt", render_diff_text, render_benchmarks_text, false},
    {"markdown", "md", render_diff_markdown, render_benchmarks_markdown, false},
    {"json", "json", render_diff_json, render_benchmarks_json, true},
};

typedef struct {
    const Format *format;
    const char *show, *sort;
    size_t max_rows; /* 0 if none was given */
    Substitution *files, *functions;
    bool baselines;
} Settings;

static bool option_format(const char *text, void *target, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (strcasecmp(text, formats[i].name) == 0 || strcasecmp(text, formats[i].extension) == 0) {
            *(const Format **)target = &formats[i];
            return true;
        }
    }
    return FAIL(error, "'%s' is not one of: text, markdown, json", text);
}

static bool option_rows(const char *text, void *target, Error *error)
{
    uint32_t count = 0;
    const bool ok = option_count(text, &count, error);
    *(size_t *)target = count != 0 ? count : SIZE_MAX;
    return ok;
}

static bool option_substitution(const char *text, void *target, Error *error)
{
    Substitution **substitution = target;
    if (*substitution != NULL)
        return FAIL(error, "give it only once. A regex can have alternatives: s/a|b//");
    *substitution = substitution_parse(text, error);
    return *substitution != NULL;
}

static bool choose_metrics(const Profile *rows, const Settings *settings, MetricList *shown,
                           MetricList *keys, Error *error)
{
    const char *show = settings->show;
    if (show == NULL)
        show = settings->format->complete ? "all" : settings->sort;
    *shown = metric_list_default(rows, false);
    bool ok = show == NULL || metric_list_parse(rows, show, shown, error);
    *keys = *shown;
    if (settings->show == NULL && settings->format->complete && profile_lead_event(rows) != 0)
        *keys = metric_list_default(rows, false);
    ok = ok && (settings->sort == NULL || metric_list_parse(rows, settings->sort, keys, error));
    if (!ok)
        error_prefix(error, "only events of both files can be compared");
    Metric count;
    for (size_t i = 0; ok && i < shown->count + keys->count; i++) /* this refuses rates */
        ok = metric_find(
            rows, (i < shown->count ? &shown->items[i] : &keys->items[i - shown->count])->name,
            &count, error);
    return ok;
}

static bool make_view(const Report *report, const Settings *settings, Diff *diff, DiffReport *view,
                      Error *error)
{
    *view = (DiffReport){.diff = diff,
                         .paths = {report->paths[SIDE_OLD], report->paths[SIDE_NEW]},
                         .max_rows = settings->max_rows};
    if (view->max_rows == 0)
        view->max_rows = settings->format->complete ? SIZE_MAX : DEFAULT_ROWS;
    MetricList keys;
    if (!choose_metrics(&diff->pairing.rows, settings, &view->shown, &keys, error))
        return false;
    diff_rank(diff, &keys, &view->shown);
    return true;
}

static bool write_diff(const Report *report, const Settings *settings, Diff *diff, Error *error)
{
    DiffReport view;
    Output output;
    if (!make_view(report, settings, diff, &view, error) ||
        !output_open(&output, report->output, error))
        return false;
    settings->format->render(output.stream, &view);
    return output_commit(&output, error);
}

static bool compare_benchmark(const Report *report, const Settings *settings,
                              const Baseline baselines[SIDES], BaselineDiff *diff,
                              BenchmarkDiff *view, Error *error)
{
    const Measurement *sides[SIDES];
    for (Side side = 0; side < SIDES; side++)
        view->is_in[side] = (sides[side] = baseline_find(&baselines[side], view->name)) != NULL;
    if (benchmark_diff_status(view) != NULL)
        return true;
    const bool ok = baseline_diff_build(diff, sides,
                                        &(Renaming){settings->files, settings->functions}, error) &&
                    report_define(report, &diff->diff.pairing.rows, error) &&
                    make_view(report, settings, &diff->diff, &view->report, error);
    if (!ok)
        error_prefix(error, "%s", view->name);
    return ok;
}

static bool write_baselines(const Report *report, const Settings *settings,
                            const Baseline baselines[SIDES], Error *error)
{
    Interner names = {0};
    for (Side side = 0; side < SIDES; side++)
        for (size_t i = 0; i < baselines[side].count; i++)
            interner_add_text(&names, baselines[side].items[i].name);
    const size_t count = names.strings.count;
    BaselineDiff *diffs = memory_zeroed(count, sizeof *diffs);
    BenchmarkDiff *views = memory_zeroed(count, sizeof *views);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        views[i].name = names.strings.items[i];
        ok = compare_benchmark(report, settings, baselines, &diffs[i], &views[i], error);
    }
    Output output;
    ok = ok && output_open(&output, report->output, error);
    if (ok) {
        settings->format->render_benchmarks(output.stream, views, count);
        ok = output_commit(&output, error);
    }
    for (size_t i = 0; i < count; i++)
        baseline_diff_free(&diffs[i]);
    free(diffs);
    free(views);
    interner_free(&names);
    return ok;
}

static bool compare_baselines(const Report *report, const Settings *settings, Error *error)
{
    const Filter *filter = &report->filter;
    if (filter->part != 0 || filter->region != NULL || filter->thread != NULL ||
        filter_reshapes(filter) || filter->own.count + filter->library.count > 0)
        return FAIL(error, "a baseline holds only sums, so no filter applies to it");
    Baseline baselines[SIDES] = {0};
    const bool ok = read_baseline(&baselines[SIDE_OLD], report->paths[SIDE_OLD], error) &&
                    read_baseline(&baselines[SIDE_NEW], report->paths[SIDE_NEW], error) &&
                    write_baselines(report, settings, baselines, error);
    for (Side side = 0; side < SIDES; side++)
        baseline_free(&baselines[side]);
    return ok;
}

static bool compare(const Report *report, const Settings *settings, Error *error)
{
    Loaded loaded[SIDES] = {0};
    bool ok = true;
    for (Side side = 0; ok && side < SIDES; side++)
        ok = report_load(report, report->paths[side], DETAIL_LINES | DETAIL_OWN_LINES | DETAIL_DATA,
                         &loaded[side], error);
    if (ok) {
        const Summary summaries[SIDES] = {loaded[SIDE_OLD].summary, loaded[SIDE_NEW].summary};
        if (summaries[SIDE_OLD].from_contexts || summaries[SIDE_NEW].from_contexts)
            command_warn(FROM_CONTEXTS_TEXT);
        report_warn(&summaries[SIDE_OLD]);
        report_warn(&summaries[SIDE_NEW]);
        Diff diff;
        ok = diff_build(&diff, summaries, &(Renaming){settings->files, settings->functions},
                        error) &&
             diff_add_own_lines(&diff, summaries, error) && diff_add_data(&diff, summaries, error);
        if (ok)
            formulas_copy(&diff.pairing.rows, &loaded[SIDE_NEW].profile);
        ok = ok && write_diff(report, settings, &diff, error);
        diff_free(&diff);
    }
    for (Side side = 0; side < SIDES; side++)
        loaded_free(&loaded[side]);
    return ok;
}

static int run(int argc, char **argv)
{
    Settings settings = {0};
    const Option options[] = {
        {"format", 0, "FORMAT", option_format, &settings.format,
         "text, markdown or json [by -o's extension, or text]"},
        {"show", 0, "A,B,C", option_text, &settings.show, "the events to show, or all [a few]"},
        {"sort", 0, "A,B,C", option_text, &settings.sort, "sort by change in these [those shown]"},
        {"max-rows", 0, "N", option_rows, &settings.max_rows,
         "rows in each list; 0 for all [20; all in JSON]"},
        {"mod-filename", 0, "s/A/B/", option_substitution, &settings.files,
         "rewrite file and object names first"},
        {"mod-funcname", 0, "s/A/B/", option_substitution, &settings.functions,
         "rewrite function names first"},
        {"baselines", 0, NULL, option_yes_no, &settings.baselines,
         "the files are baselines of cgprof check [detected, unless both are pipes]"},
        {0},
    };
    Report report = report_parse(&diff_command, options, argc, argv);
    if (report.paths[SIDE_NEW] == NULL || report.paths[SIDES] != NULL)
        options_refuse(&diff_command, "name two profiles: the old one, then the new one");
    const char *extension = report_extension(&report);
    Error error;
    if (settings.format == NULL &&
        (extension == NULL || !option_format(extension, &settings.format, &error)))
        settings.format = &formats[0];
    report.warns_on_stderr = settings.format->render == render_diff_json;
    settings.baselines |=
        read_is_baseline(report.paths[SIDE_OLD]) || read_is_baseline(report.paths[SIDE_NEW]);
    const bool ok = settings.baselines ? compare_baselines(&report, &settings, &error)
                                       : compare(&report, &settings, &error);
    substitution_free(settings.files);
    substitution_free(settings.functions);
    return ok ? STATUS_OK : command_fail(&error);
}

const Command diff_command = {
    .name = "diff",
    .purpose = "Show what changed between two profiles or baselines",
    .arguments = "[OPTIONS] OLD NEW",
    .examples = "  cgprof diff before.out after.out\n"
                "  cgprof diff before.out after.out --show=Ir,Allocs -o changes.md\n"
                "  cgprof diff <(git show main:cgprof.baseline) cgprof.baseline\n"
                "  cgprof diff before.out after.out --mod-funcname='s/_v\\d+$//'\n",
    .run = run,
    .choice = CHOOSE_TWO_NEWEST,
};
