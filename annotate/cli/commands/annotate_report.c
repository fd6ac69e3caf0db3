/* Chooses the columns and the sections of the report. */
#include "cli/commands/annotate_report.h"

#include "analysis/own/ranked.h"
#include "analysis/summary/inclusive.h"
#include "cli/commands/annotate_files.h"
#include "render/stock/report.h"
#include "render/text/time.h"
#include "render/text/verdicts.h"

#include <stdlib.h>
#include <string.h>

enum {
    ROWS_WITH_LIBRARIES = 25
};

bool annotate_has_view(const AnnotateSettings *settings)
{
    return settings->by != BY_FUNCTION || tree_views_any(&settings->trees) ||
           settings->disassemble != NULL;
}

static bool opens_with_own_lines(const AnnotateSettings *settings)
{
    return !annotate_has_view(settings) && !settings->stock_style && settings->own_lines > 0;
}

unsigned annotate_detail(const AnnotateSettings *settings)
{
    if (settings->heap.shown)
        return HEAP_OWN_DETAIL;
    if (settings->data.shown)
        return DATA_DETAIL;
    const bool lines = (settings->automatic && !annotate_has_view(settings)) ||
                       settings->stock_style || settings->sources.count > 0;
    /* In the stock style, namesakes of several objects share a row. */
    const bool contexts =
        tree_views_any(&settings->trees) || (settings->stock_style && settings->inclusive);
    return (lines ? DETAIL_LINES : 0) | (opens_with_own_lines(settings) ? DETAIL_OWN_LINES : 0) |
           (settings->disassemble != NULL ? DETAIL_LINES | DETAIL_ADDRESSES : 0) |
           (contexts ? DETAIL_CONTEXTS : 0) |
           (settings->by != BY_FUNCTION ? grouping_detail((GroupKind)settings->by) : 0);
}

static bool choose_metrics(TextReport *report, const AnnotateSettings *settings, Error *error)
{
    const Profile *profile = report->summary->profile;
    MetricList *shown = &report->shown, *keys = &report->sort_keys;
    *shown = metric_list_default(profile, true);
    if (settings->show != NULL && !metric_list_parse(profile, settings->show, shown, error))
        return false;
    *keys = *shown;
    if (settings->sort != NULL && !metric_list_parse(profile, settings->sort, keys, error))
        return false;

    if ((tree_views_any(&settings->trees) || settings->stock_style) &&
        (metric_is_rate(&shown->items[0]) || metric_is_rate(&keys->items[0])))
        return FAIL(error, "this view needs a count first in --show and --sort, before any rate");

    for (size_t i = 0; settings->stock_style && i < shown->count; i++)
        if (metric_is_rate(&shown->items[i]))
            return FAIL(error, "--style=callgrind cannot show the rate %s", shown->items[i].name);

    bool has_threshold = false, shows_key = false;
    for (size_t i = 0; i < keys->count; i++)
        has_threshold |= keys->items[i].threshold >= 0;
    report->has_threshold = has_threshold || settings->has_threshold;
    if (!has_threshold)
        keys->items[0].threshold = settings->threshold;
    for (size_t i = 0; i < shown->count; i++)
        shows_key |= strcmp(shown->items[i].name, keys->items[0].name) == 0;
    if (!shows_key && settings->show == NULL)
        shown->items[shown->count++] = keys->items[0];
    return true;
}

/* Annotates the files that the user named, and those flagged in `files`, which it changes. */
static bool write_sources(FILE *out, const TextReport *report, const AnnotateSettings *settings,
                          bool *files, const OwnLines *own, Error *error)
{
    const Profile *profile = report->summary->profile;
    bool *named = memory_zeroed(profile->strings.strings.count, sizeof *named);
    bool ok = annotate_mark_sources(named, profile, &settings->sources, &report->search, error);
    for (size_t i = 0; i < profile->strings.strings.count; i++)
        files[i] = i != UNKNOWN_NAME.index && (files[i] || named[i]);
    Listing listing = {0};
    ok = ok && listing_build_files(&listing, report->summary, files, own,
                                   &report->sort_keys.items[0], error);
    if (ok && settings->stock_style)
        render_stock_sources(out, report, &listing, named);
    else if (ok)
        render_sources(out, report, &listing);
    listing_free(&listing);
    free(named);
    return ok;
}

static bool write_stock(FILE *out, const TextReport *report, const AnnotateSettings *settings,
                        Error *error)
{
    FileFunctions table;
    bool ok =
        file_functions_build(&table, report->summary, &report->sort_keys, report->inclusive) ||
        FAIL(error, COST_OVERFLOW_TEXT);
    if (ok) {
        const StockArguments arguments = {settings->profile, settings->sources.items,
                                          settings->sources.count, settings->automatic};
        render_stock_tables(out, report, &arguments, &table);
        bool *files = memory_zeroed(report->summary->profile->strings.strings.count, sizeof *files);
        for (uint32_t rank = 0; settings->automatic && rank < table.significant; rank++)
            files[file_functions_at(&table, table.order[rank]).file.index] = true;
        ok = write_sources(out, report, settings, files, NULL, error);
        free(files);
    }
    file_functions_free(&table);
    return ok;
}

static bool write_time(FILE *out, const Summary *summary, const AnnotateSettings *settings,
                       Error *error)
{
    const Filter *filter = &summary->filter;
    if (filter->part != 0 || filter->region != NULL || filter->thread != NULL)
        return FAIL(error, "--time cannot follow --part, --region or --thread into another run");
    Loaded sampled = {0};
    const bool ok = report_load(&(Report){.filter = *filter, .warns_on_stderr = true},
                                settings->time, 0, &sampled, error);
    if (ok)
        render_time(out, summary, &sampled.summary, settings->threshold);
    loaded_free(&sampled);
    return ok;
}

static bool write_views(FILE *out, const TextReport *report, const AnnotateSettings *settings,
                        Error *error)
{
    return (settings->by == BY_FUNCTION ||
            render_groups(out, report, (GroupKind)settings->by, error)) &&
           (!tree_views_any(&settings->trees) ||
            render_trees(out, report, &settings->trees, error)) &&
           (settings->disassemble == NULL ||
            render_disassembly(out, report, settings->disassemble, error));
}

/* The files of the listed functions and of the hottest own lines, but a library's only if asked. */
static bool *choose_files(const TextReport *report, const AnnotateSettings *settings,
                          const OwnLines *own)
{
    const bool is_wanted = settings->automatic && !annotate_has_view(settings);
    bool *files = listing_files(report->summary, report->ranking.functions,
                                is_wanted ? report->ranking.significant : 0);
    bool *own_files = is_wanted ? own_lines_files(report->summary) : NULL;
    if (own_files == NULL)
        return files;
    for (size_t i = 0; i < report->summary->profile->strings.strings.count; i++)
        files[i] &= own_files[i] || settings->library_source;
    RankedLines ranked = ranked_lines_make(own, &report->sort_keys);
    for (uint32_t i = 0; i < ranked.count && i < settings->own_lines; i++)
        files[((const OwnLine *)table_key(&own->lines, ranked.rows[i]))->file.index] = true;
    ranked_lines_free(&ranked);
    free(own_files);
    return files;
}

static bool write_sections(FILE *out, TextReport *report, const AnnotateSettings *settings,
                           uint32_t width, Error *error)
{
    OwnLines own = {0};
    if (opens_with_own_lines(settings) && !own_lines_build(&own, report->summary, error)) {
        own_lines_free(&own);
        return false;
    }
    report->setup_last |= own.known;
    report->ranking = rank_functions(report->summary, &report->sort_keys, report->inclusive);
    ranking_drop_stand_ins(&report->ranking, report->summary->profile);
    bool *files = choose_files(report, settings, &own);
    if (own.known && !report->has_threshold && !settings->library_source)
        report->library_rows_dropped =
            ranking_drop_libraries(&report->ranking, report->summary, ROWS_WITH_LIBRARIES);
    render_overview(out, report);
    if (settings->show == NULL && width != 0)
        render_narrowed(out, report, width);
    if (own.known)
        render_own_lines(out, report, &own, settings->own_lines);
    else if (opens_with_own_lines(settings))
        render_function_verdicts(out, report);
    if (!annotate_has_view(settings)) {
        render_data_hint(out, report->summary->profile);
        render_threads(out, report);
        render_function_table(out, report);
        render_regions(out, report);
    }
    const bool ok = (settings->time == NULL || write_time(out, report->summary, settings, error)) &&
                    write_views(out, report, settings, error) &&
                    write_sources(out, report, settings, files, &own, error);
    free(files);
    free(report->ranking.functions);
    own_lines_free(&own);
    return ok;
}

bool annotate_write(FILE *out, const Summary *summary, const Summary *base, const void *context,
                    Error *error)
{
    (void)base;
    const AnnotateSettings *settings = context;
    const bool has_calls = inclusive_is_known(summary->profile);
    if (!has_calls &&
        (settings->inclusive || settings->calls != 0 || tree_views_any(&settings->trees)))
        command_warn("the profile records no calls, so only self costs are shown. For inclusive "
                     "costs and callers, profile with 'cgprof run'.");
    TextReport report = {
        .summary = summary,
        .inclusive = settings->inclusive && has_calls,
        .percentages = settings->percentages,
        .calls = (unsigned)settings->calls,
        .search = settings->search,
        .context = settings->context,
    };
    if (!choose_metrics(&report, settings, error))
        return false;

    if (settings->stock_style)
        return write_stock(out, &report, settings, error);
    Terminal terminal = terminal_detect(out, (ColourChoice)settings->colour);
    if (settings->heap.shown && terminal.width == 0)
        terminal.width = HEAP_REPORT_WIDTH;
    /* Scripts know the other views as they start in a pipe. */
    report.setup_last =
        terminal.is_interactive && !summary->profile->lacks_places &&
        (settings->heap.shown || settings->data.shown || annotate_has_view(settings));
    FILE *screen = terminal_open(out, terminal);
    const bool ok = settings->heap.shown ? render_heap(screen, &report, &settings->heap, error)
                    : settings->data.shown
                        ? render_data(screen, &report, &settings->data, error)
                        : write_sections(screen, &report, settings, terminal.width, error);
    if (ok && report.setup_last)
        render_setup(screen, &report);
    terminal_close(screen);
    return ok;
}
