/* cgprof flame: the calling contexts as a flame graph. */
#include "render/graph/flame.h"

#include "cli/report.h"

#include <fnmatch.h>

typedef struct {
    const char *event, *title;
    bool inverted, own_frames;
    double threshold;
} Settings;

static bool write_flame(FILE *out, const Summary *summary, const Summary *base, const void *context,
                        Error *error)
{
    const Settings *settings = context;
    Flame flame = {0};
    bool ok = flame_build(&flame, summary, base, settings->event, settings->inverted, error);
    if (ok && settings->own_frames && library_calls_apply(summary->profile, &summary->filter))
        ok = flame_close_libraries(&flame, summary, settings->threshold, error);
    if (ok)
        render_flame(out, &flame, settings->title, settings->threshold);
    flame_free(&flame);
    return ok;
}

/* A viewer would go by the name, and fail on the SVG inside. */
static void refuse_other_pictures(const char *extension)
{
    static const char others[] = "@(png|jpg|jpeg|gif|webp|bmp|tif|tiff|pdf|ps|eps|svgz)";
    if (extension != NULL && fnmatch(others, extension, FNM_EXTMATCH | FNM_CASEFOLD) == 0)
        options_refuse(
            &flame_command,
            "a flame graph is SVG, not %s. Write FILE.svg; rsvg-convert or a browser converts it.",
            extension);
}

static int run(int argc, char **argv)
{
    Settings settings = {.own_frames = true, .threshold = 0.01};
    const char *base = NULL;
    const Option options[] = {
        {"event", 0, "EVENT", option_text, &settings.event,
         "the cost to draw [Cycles, or the first]"},
        {"inverted", 0, NULL, option_yes_no, &settings.inverted,
         "start from self cost, with callers below"},
        {"own-frames", 0, NULL, option_yes_no, &settings.own_frames,
         "draw your code, and each library call as one frame [yes]"},
        {"base", 0, "OLD", option_text, &base, "colour by the change since this profile"},
        {"threshold", 0, "PERCENT", option_percentage, &settings.threshold,
         "leave out narrower frames [0.01]"},
        {"title", 0, "TEXT", option_text, &settings.title, "the heading [the profiled command]"},
        {0},
    };
    Report report = report_parse(&flame_command, options, argc, argv);
    report.base = base;
    settings.own_frames &= base == NULL && !settings.inverted;
    report.wants_own_frames = settings.own_frames;
    options_protect(&flame_command, report.output, "profile", base);
    refuse_other_pictures(report_extension(&report));
    return report_run(&report, DETAIL_CONTEXTS | (settings.own_frames ? DETAIL_INLINES : 0),
                      write_flame, &settings);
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
