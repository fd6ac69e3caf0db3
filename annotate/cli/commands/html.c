/* cgprof html: one file in which to explore a profile. */
#include "render/html/html.h"

#include "analysis/filter/frames.h"
#include "cli/commands/annotate_files.h"
#include "cli/report.h"

typedef struct {
    const char *title;
    bool no_source;
    SourcePath search;
} Settings;

static bool write_page(FILE *out, const Summary *summary, const Summary *base, const void *context,
                       Error *error)
{
    const Settings *settings = context;
    const HtmlOptions options = {.base = base,
                                 .search = settings->no_source ? NULL : &settings->search,
                                 .title = settings->title};
    return render_html(out, summary, &options, error);
}

static int run(int argc, char **argv)
{
    Settings settings = {0};
    SourceOptions places = {0};
    const char *base = NULL;
    const Option options[] = {
        {"base", 0, "OLD", option_text, &base, "compare with this profile"},
        {"no-source", 0, NULL, option_yes_no, &settings.no_source, "leave source text out"},
        SOURCE_OPTIONS(&places),
        {"title", 0, "TEXT", option_text, &settings.title, "the heading [the profiled command]"},
        {0},
    };
    Report report = report_parse(&html_command, options, argc, argv);
    report.base = base;
    /* Patterns have to see the frames that the page starts with. A base may lack them. */
    report.wants_inlines = frames_need_paths(&report.filter) && base == NULL;
    options_protect(&html_command, report.output, "profile", base);

    annotate_take_profiles(&html_command, report.paths, &places, &settings.search);
    const int status = report_run(&report, HTML_DETAIL, write_page, &settings);
    source_options_free(&places);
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
