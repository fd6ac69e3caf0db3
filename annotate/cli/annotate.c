/* cgprof annotate: totals, functions and annotated source. */
#include "cli/report.h"
#include "render/text_report.h"

#include <stdlib.h>

typedef struct {
    const char *show, *sort;
    double threshold;
    bool inclusive, sources;
    uint32_t context;
    TextList folders;
} Settings;

static bool choose_metrics(TextReport *report, const Settings *settings, Error *error)
{
    const Profile *profile = report->summary->profile;
    MetricList *shown = &report->shown, *keys = &report->sort_keys;
    *shown = metric_list_default(profile);
    if (settings->show != NULL && !metric_list_parse(profile, settings->show, shown, error))
        return false;
    *keys = *shown;
    if (settings->sort != NULL && !metric_list_parse(profile, settings->sort, keys, error))
        return false;

    bool has_threshold = false, shows_key = false;
    for (size_t i = 0; i < keys->count; i++)
        has_threshold |= keys->items[i].threshold >= 0;
    if (!has_threshold)
        keys->items[0].threshold = settings->threshold;
    for (size_t i = 0; i < shown->count; i++)
        shows_key |= shown->items[i].events == keys->items[0].events;
    if (!shows_key && settings->show == NULL)
        shown->items[shown->count++] = keys->items[0];
    return true;
}

static bool write_report(FILE *out, const Summary *summary, const void *context, Error *error)
{
    const Settings *settings = context;
    TextReport report = {.summary = summary, .inclusive = settings->inclusive};
    if (!choose_metrics(&report, settings, error))
        return false;
    report.ranking = rank_functions(summary, &report.sort_keys, report.inclusive);
    ranking_drop_stand_ins(&report.ranking, summary->profile);
    Listing listing;
    const bool ok =
        listing_build(&listing, summary, report.ranking.functions, report.ranking.significant) ||
        FAIL(error, COST_OVERFLOW_TEXT);
    if (ok) {
        render_overview(out, &report);
        render_threads(out, &report);
        render_function_table(out, &report);
        render_regions(out, &report);
        const SourcePath search = {settings->folders.items, settings->folders.count};
        render_sources(out, &report, &listing, &search, settings->context);
    }
    listing_free(&listing);
    free(report.ranking.functions);
    return ok;
}

static int run(int argc, char **argv)
{
    Settings settings = {.threshold = 99, .sources = true, .context = 8};
    const Option options[] = {
        {"show", 0, "A,B,C", option_text, &settings.show,
         "events to show, or all [Ir,L1miss,LLmiss,Allocs]"},
        {"sort", 0, "A[:N],B", option_text, &settings.sort,
         "events to sort by, N a threshold [as shown]"},
        {"threshold", 0, "PERCENT", option_percentage, &settings.threshold,
         "list functions up to this share of the cost [99]"},
        {"inclusive", 0, "yes|no", option_yes_no, &settings.inclusive,
         "add the cost of callees to functions [no]"},
        {"auto", 0, "yes|no", option_yes_no, &settings.sources,
         "annotate the listed functions' source [yes]"},
        {"context", 0, "N", option_count, &settings.context,
         "lines to show around those with a cost [8]"},
        {"include", 'I', "FOLDER", option_text_list, &settings.folders,
         "also look for source here; repeatable"},
        {0},
    };
    const Report report = report_parse(&annotate_command, options, argc, argv);
    const int status =
        report_run(&report, settings.sources ? DETAIL_LINES : 0, write_report, &settings);
    free(settings.folders.items);
    return status;
}

const Command annotate_command = {
    .name = "annotate",
    .purpose = "Show totals, functions and annotated source (also cgprof_annotate)",
    .arguments = "[OPTIONS] PROFILE...",
    .examples = "  cgprof_annotate cgprof.out.1234\n"
                "  cgprof_annotate cgprof.out.1234 --inclusive=yes --auto=no\n"
                "  cgprof_annotate cgprof.out.1234 --show=Allocs,AllocBytes -I src\n",
    .run = run,
};
