/* cgprof export: a profile in a form that other programs read. */
#include "render/export/export.h"

#include "analysis/filter/frames.h"
#include "analysis/tables/summary_rows.h"
#include "analysis/trees/call_paths.h"
#include "analysis/trees/estimated.h"
#include "cli/report.h"
#include "render/export/callgrind.h"
#include "render/export/json.h"
#include "render/feedback/feedback.h"

#include <string.h>
#include <unistd.h>

typedef struct {
    const char *name;
    ExportWriter *write;
    FeedbackWriter *write_feedback; /* instead of `write`, for the formats that take --binary */
    const char *warning;
    unsigned detail;
    bool needs_paths, needs_dwarf, binary;
} Exporter;

typedef struct {
    const Exporter *exporter;
    const char *event, *program;
    bool contexts;
} Settings;

static bool export_json(FILE *out, const Export *export, Error *error)
{
    HeapSummary heap, own_heap = {0};
    OwnLines own = {0};
    DataTyping typing;
    DataSummary data = {0};
    data_typing_init(&typing, export->summary->profile, &export->summary->filter);
    const bool ok = heap_summary_build(&heap, export->summary, error) &&
                    heap_summary_build_own(&own_heap, export->summary, error) &&
                    own_lines_build(&own, export->summary, error) &&
                    data_summary_build(&data, export->summary, &typing, error);
    if (ok)
        render_json(out, export->summary, &own, &heap, &own_heap, &data, export->with_contexts);
    data_summary_free(&data);
    data_typing_free(&typing);
    own_lines_free(&own);
    heap_summary_free(&own_heap);
    heap_summary_free(&heap);
    return ok;
}

/* Data records refer to the contexts from before --inlines, so they go without any. */
static bool export_whole_callgrind(FILE *out, const Summary *summary, Error *error)
{
    if (!summary->filter.inlines)
        return render_callgrind(out, summary->profile, false, error);
    Profile whole = *summary->profile;
    whole.scopes = table_copy(&whole.scopes);
    const bool ok =
        data_places_flatten(&whole, summary, error) && render_callgrind(out, &whole, false, error);
    data_records_free(&whole.data);
    table_free(&whole.scopes);
    return ok;
}

/* Filters act on the summary, which has no addresses, jumps, regions, threads or inlined copies. */
static bool export_callgrind(FILE *out, const Export *export, Error *error)
{
    const Filter *filter = &export->summary->filter;
    if (filter->part == 0 && filter->region == NULL && filter->thread == NULL &&
        !filter_narrows(filter) && !filter_regroups(filter))
        return export_whole_callgrind(out, export->summary, error);
    Profile rows = summary_rows(export->summary);
    rows.jumps = (Table){0}; /* borrowed, and in scopes that the rows do not have */
    const bool ok = summary_rows_add_heap(&rows, export->summary, error) &&
                    data_places_flatten(&rows, export->summary, error) &&
                    render_callgrind(out, &rows, false, error);
    summary_rows_free(&rows);
    return ok;
}

static const Exporter exporters[] = {
    {"json", export_json, .detail = DETAIL_LINES | DETAIL_OWN_LINES | DETAIL_HEAP | DETAIL_DATA},
    {"csv", export_csv, .detail = 0},
    {"callgrind", export_callgrind, .detail = CALLGRIND_DETAIL | DETAIL_OWN_LINES},
    {"cachegrind", export_cachegrind, .detail = DETAIL_LINES},
    {"folded", export_folded, .detail = DETAIL_CONTEXTS, .needs_paths = true},
    {"pprof", export_pprof, .detail = DETAIL_CONTEXTS, .needs_paths = true, .binary = true},
    {"speedscope", export_speedscope, .detail = DETAIL_CONTEXTS, .needs_paths = true},
    {"llvm-sample", .detail = EXECUTIONS_DETAIL, .write_feedback = feedback_llvm_sample,
     .needs_dwarf = true},
    {"bolt", .detail = EXECUTIONS_DETAIL, .write_feedback = feedback_bolt},
    {"afdo", .detail = EXECUTIONS_DETAIL, .binary = true, .write_feedback = feedback_afdo,
     .needs_dwarf = true,
     .warning = "afdo is experimental: gcc can make a slower program of it. Measure the result."},
    {"symbol-order", .detail = EXECUTIONS_DETAIL, .write_feedback = feedback_symbol_order},
};

#define EXPORTER_NAMES                                                                             \
    "json, csv, callgrind, cachegrind, folded, pprof, speedscope, llvm-sample, bolt, afdo, "       \
    "symbol-order"

static bool option_exporter(const char *text, void *target, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(exporters); i++) {
        if (strcmp(text, exporters[i].name) == 0) {
            *(const Exporter **)target = &exporters[i];
            return true;
        }
    }
    return FAIL(error, "'%s' is not one of: " EXPORTER_NAMES, text);
}

static bool read_program(Binary *binary, const Settings *settings, Error *error)
{
    if (!binary_open(binary, settings->program, error))
        return false;
    if (settings->exporter->needs_dwarf)
        return binary_read_dwarf(binary, error);
    return binary->functions.count > 0 ||
           FAIL(error, "%s: it has no function symbols. Do not strip it.", binary->path);
}

static bool write_feedback(FILE *out, const Summary *summary, const Settings *settings,
                           Error *error)
{
    Binary binary;
    Executions executions = {0};
    const bool ok =
        read_program(&binary, settings, error) &&
        executions_build(&executions, summary->profile, &summary->filter, &binary, error) &&
        (executions.instructions.count > 0 ||
         FAIL(error, "%s: the profile counts none of its instructions", binary.path)) &&
        settings->exporter->write_feedback(out, &binary, &executions, error);
    if (ok && settings->exporter->warning != NULL)
        command_warn(settings->exporter->warning);
    executions_free(&executions);
    binary_close(&binary);
    return ok;
}

static bool write_export(FILE *out, const Summary *summary, const Summary *base,
                         const void *context, Error *error)
{
    (void)base;
    const Settings *settings = context;
    const Exporter *exporter = settings->exporter;
    if (exporter->binary && isatty(fileno(out)))
        return FAIL(error, BINARY_OUTPUT_TEXT, exporter->name);
    if (exporter->write_feedback != NULL)
        return write_feedback(out, summary, settings, error);
    Export export = {.summary = summary,
                     .metric = metric_lead(summary->profile),
                     .with_contexts =
                         settings->contexts || (filter_detail(&summary->filter) & DETAIL_CONTEXTS),
                     .estimated = exporter->needs_paths && summary->profile->lacks_contexts};
    if (settings->event != NULL &&
        !metric_find(summary->profile, settings->event, &export.metric, error))
        return false;
    if (export.estimated)
        command_warn(ESTIMATED_TREE_TEXT);
    /* With those filters, report_warn has done it. */
    if ((exporter->needs_paths || settings->contexts) && !frames_need_paths(&summary->filter))
        report_warn_notes(summary->profile, NOTE_TREE);
    CallPaths paths;
    bool ok = call_paths_build(&paths, summary, export.estimated, false, error);
    export.paths = paths.tree;
    ok = ok && exporter->write(out, &export, error);
    call_paths_free(&paths);
    return ok;
}

static void check_program(const Settings *settings, const Report *report)
{
    const char *format = settings->exporter->name;
    const bool needs_program = settings->exporter->write_feedback != NULL;
    if (!needs_program && settings->program != NULL)
        options_refuse(&export_command, "--to=%s does not use --binary", format);
    if (needs_program && settings->program == NULL)
        options_refuse(&export_command,
                       "--to=%s needs --binary=PROGRAM, the build that was profiled", format);
    options_protect(&export_command, report->output, "program", settings->program);
}

static int run(int argc, char **argv)
{
    Settings settings = {.exporter = &exporters[0]};
    const Option options[] = {
        {"to", 0, "FORMAT", option_exporter, &settings.exporter, EXPORTER_NAMES " [json]"},
        {"event", 0, "EVENT", option_text, &settings.event,
         "the cost to show, or to put first [Cycles, or the first]"},
        {"binary", 0, "PROGRAM", option_text, &settings.program,
         "the program or library to optimise, for the last four formats"},
        {"contexts", 0, NULL, option_yes_no, &settings.contexts,
         "add the calling-context tree to json"},
        {0},
    };
    Report report = report_parse(&export_command, options, argc, argv);
    report.warns_on_stderr = true;
    check_program(&settings, &report);
    return report_run(&report,
                      settings.exporter->detail | (settings.contexts ? DETAIL_CONTEXTS : 0),
                      write_export, &settings);
}

const Command export_command = {
    .name = "export",
    .purpose = "Write a profile in a form that other programs read",
    .arguments = "[OPTIONS] PROFILE...",
    .examples = "  cgprof export --to=json cgprof.out.1234 | jq .totals.Ir\n"
                "  cgprof export --to=pprof cgprof.out.1234 -o profile.pb.gz\n"
                "  cgprof export --to=folded --event=Allocs cgprof.out.1234 -o stacks.txt\n"
                "  cgprof export --to=llvm-sample --binary=./app cgprof.out.1234 -o app.prof\n",
    .run = run,
};
