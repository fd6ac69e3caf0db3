/* cgprof flame: the calling contexts as a flame graph. */
#include "render/flame.h"

#include "cli/report.h"

typedef struct {
    Report report;
    const char *event, *base, *title;
    bool inverted;
    double threshold;
} Settings;

static bool write_flame(FILE *out, const Summary *summary, const void *context, Error *error)
{
    const Settings *settings = context;
    Profile old_profile = {0};
    Summary old = {0};
    Flame flame = {0};
    const bool ok =
        (settings->base == NULL || report_read_base(&settings->report, settings->base,
                                                    DETAIL_CONTEXTS, &old_profile, &old, error)) &&
        flame_build(&flame, summary, settings->base != NULL ? &old : NULL, settings->event,
                    settings->inverted, error);
    if (ok)
        render_flame(out, &flame, settings->title, settings->threshold);
    flame_free(&flame);
    summary_free(&old);
    profile_free(&old_profile);
    return ok;
}

static int run(int argc, char **argv)
{
    Settings settings = {.threshold = 0.01};
    const Option options[] = {
        {"event", 0, "EVENT", option_text, &settings.event, "the cost to draw [the first event]"},
        {"inverted", 0, NULL, option_yes_no, &settings.inverted,
         "start from self cost, with callers below"},
        {"base", 0, "OLD", option_text, &settings.base, "colour by the change since this profile"},
        {"threshold", 0, "PERCENT", option_percentage, &settings.threshold,
         "leave out narrower frames [0.01]"},
        {"title", 0, "TEXT", option_text, &settings.title, "the heading [the profiled command]"},
        {0},
    };
    settings.report = report_parse(&flame_command, options, argc, argv);
    return report_run(&settings.report, DETAIL_CONTEXTS, write_flame, &settings);
}

const Command flame_command = {
    .name = "flame",
    .purpose = "Draw a flame graph, as an SVG file with zoom and search",
    .arguments = "[OPTIONS] PROFILE...",
    .examples = "  cgprof flame cgprof.out.1234 -o flame.svg\n"
                "  cgprof flame cgprof.out.1234 --event=AllocBytes --inverted -o allocations.svg\n"
                "  cgprof flame after.out --base=before.out -o changes.svg\n",
    .run = run,
};
