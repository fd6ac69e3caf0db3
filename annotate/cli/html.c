/* cgprof html: one file in which to explore a profile. */
#include "render/html.h"

#include "cli/annotate_files.h"
#include "cli/report.h"

#include <stdlib.h>

typedef struct {
    Report report;
    const char *base, *title;
    bool no_source;
    SourcePath search;
} Settings;

static bool write_page(FILE *out, const Summary *summary, const void *context, Error *error)
{
    const Settings *settings = context;
    Profile old_profile = {0};
    Summary old = {0};
    const HtmlOptions options = {.base = settings->base != NULL ? &old : NULL,
                                 .search = settings->no_source ? NULL : &settings->search,
                                 .title = settings->title};
    const bool ok =
        (options.base == NULL || report_read_base(&settings->report, settings->base, HTML_DETAIL,
                                                  &old_profile, &old, error)) &&
        render_html(out, summary, &options, error);
    summary_free(&old);
    profile_free(&old_profile);
    return ok;
}

static int run(int argc, char **argv)
{
    Settings settings = {0};
    TextList folders = {0}, maps = {0};
    const Option options[] = {
        {"base", 0, "OLD", option_text, &settings.base, "compare with this profile"},
        {"no-source", 0, NULL, option_yes_no, &settings.no_source, "leave source text out"},
        {"include", 'I', "FOLDER", option_text_list, &folders,
         "also look for source here; repeatable"},
        {"path-map", 0, "OLD=NEW", option_path_map, &maps,
         "look in NEW for what was in OLD; repeatable"},
        {"title", 0, "TEXT", option_text, &settings.title, "the heading [the profiled command]"},
        {0},
    };
    settings.report = report_parse(&html_command, options, argc, argv);
    settings.search = (SourcePath){folders.items, folders.count, maps.items, maps.count, 0};
    const TextList sources = annotate_take_sources(settings.report.paths, &settings.search);
    if (sources.count > 0) {
        Error error;
        error_set(&error, "%s is source, not a profile. -I FOLDER says where source is.",
                  sources.items[0]);
        options_refuse(&html_command, &error);
    }
    const int status = report_run(&settings.report, HTML_DETAIL, write_page, &settings);
    free(folders.items);
    free(maps.items);
    return status;
}

const Command html_command = {
    .name = "html",
    .purpose = "Write one HTML file in which to explore the profile",
    .arguments = "[OPTIONS] PROFILE...",
    .examples = "  cgprof html cgprof.out.1234 -o report.html\n"
                "  cgprof html after.out --base=before.out -o changes.html\n"
                "  cgprof html cgprof.out.1234 --no-source -o report.html\n",
    .run = run,
};
