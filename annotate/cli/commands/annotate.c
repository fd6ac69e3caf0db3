/* cgprof annotate: its options. */
#include "cli/commands/annotate_files.h"
#include "cli/commands/annotate_report.h"

#include <stdlib.h>

enum {
    DEFAULT_THRESHOLD = 99
};

static bool option_any_text(const char *text, void *target, Error *error)
{
    (void)error;
    *(const char **)target = text;
    return true;
}

static Report parse(AnnotateSettings *settings, SourceOptions *places, int argc, char **argv)
{
    TreeViews *trees = &settings->trees;
    int style = 0;
    Choice by = {"function|file|object|thread|region|part", &settings->by, BY_FUNCTION},
           calls = {"none|caller|calling|both", &settings->calls, 0},
           colour = {"auto|always|never", &settings->colour, COLOUR_AUTO},
           start_up = {"auto|yes|no", &trees->start_up, START_UP_AUTO},
           styles = {"cgprof|callgrind", &style, 0};
    const Option options[] = {
        {"show", 0, "A,B,C", option_text, &settings->show,
         "events to show, or all [Ir,L1miss,LLmiss,Allocs]"},
        {"sort", 0, "A[:N],B", option_text, &settings->sort,
         "events to sort by, N a threshold [as shown]"},
        {"threshold", 0, "PERCENT", option_percentage, &settings->threshold,
         "list functions up to this share of the cost [99]"},
        {"own-lines", 0, "N", option_count, &settings->own_lines,
         "lines of your own code to open with [10]"},
        {"inclusive", 0, "yes|no", option_yes_no, &settings->inclusive,
         "add the cost of callees to functions [no]"},
        {"show-percs", 0, "yes|no", option_yes_no, &settings->percentages,
         "show shares of the total [yes]"},
        {"tree", 0, "KIND", option_choice, &calls,
         "list calls too: caller, calling or both [none]"},
        {"by", 0, "KIND", option_choice, &by, "file, object, thread, region or part [function]"},
        {"top-down", 0, NULL, option_yes_no, &trees->top_down, "show the tree of calls"},
        {"bottom-up", 0, NULL, option_yes_no, &trees->bottom_up,
         "show self costs, split by caller"},
        {"hot-path", 0, NULL, option_yes_no, &trees->hot_path,
         "follow the hottest callee from the top"},
        {"callers", 0, "GLOB", option_text, &trees->callers,
         "show the paths that lead to these functions"},
        {"callees", 0, "GLOB", option_text, &trees->callees, "show the tree under these functions"},
        {"depth", 0, "N", option_count, &trees->depth, "levels under a tree's outermost rows [30]"},
        {"min-percent", 0, "N", option_percentage, &trees->min_percent,
         "leave out rows below this share of a tree [1]"},
        {"start-up", 0, "yes|no", option_choice, &start_up,
         "frames above main in trees [no on a terminal]"},
        {"heap", 0, NULL, option_yes_no, &settings->heap.shown,
         "show who allocates; --sort=peak, exit, blocks..."},
        {"heap-lines", 0, "N", option_count, &settings->heap.lines,
         "allocating lines to list [15]"},
        {"data", 0, NULL, option_yes_no, &settings->data.shown,
         "show which data misses the cache, and why"},
        {"data-objects", 0, "N", option_count, &settings->data.objects, "objects to list [15]"},
        {"time", 0, "FILE", option_text, &settings->time,
         "put a sampled profile's time beside the counts"},
        {"auto", 0, "yes|no", option_yes_no, &settings->automatic,
         "annotate the listed functions' source [yes]"},
        {"library-source", 0, NULL, option_yes_no, &settings->library_source,
         "annotate the source of libraries too"},
        {"context", 0, "N", option_count, &settings->context,
         "lines to show around those with a cost [8]"},
        SOURCE_OPTIONS(places),
        {"disassemble", 0, "[GLOB]", option_any_text, &settings->disassemble,
         "annotate these functions' instructions [top 5]"},
        {"color", 0, "WHEN", option_choice, &colour, "auto, always or never [auto]"},
        {"style", 0, "NAME", option_choice, &styles,
         "callgrind for callgrind_annotate's layout [cgprof]"},
        {0},
    };
    const Report report = report_parse(&annotate_command, options, argc, argv);
    options_protect(&annotate_command, report.output, "profile", settings->time);
    settings->stock_style = style != 0;
    settings->has_threshold = settings->threshold >= 0;
    if (!settings->has_threshold)
        settings->threshold = DEFAULT_THRESHOLD;
    if (settings->stock_style && (annotate_has_view(settings) || settings->time != NULL))
        options_refuse(&annotate_command,
                       "--style=callgrind has only the function table and the source");
    if (settings->data.shown &&
        (settings->heap.shown || annotate_has_view(settings) || settings->time != NULL ||
         settings->stock_style || settings->sort != NULL))
        options_refuse(&annotate_command,
                       "--data is a report of its own, and takes no other view, style or order");
    if (settings->heap.shown) {
        if (annotate_has_view(settings) || settings->time != NULL || settings->stock_style)
            options_refuse(&annotate_command,
                           "--heap is a report of its own, and takes no other view or style");
        settings->heap.sort = settings->sort;
        settings->sort = NULL;
    }
    if (settings->stock_style && settings->show == NULL)
        settings->show = "all";
    if (settings->stock_style && settings->sort == NULL)
        settings->sort = "all";
    return report;
}

static int run(int argc, char **argv)
{
    AnnotateSettings settings = {
        .threshold = -1,
        .percentages = true,
        .automatic = true,
        .by = BY_FUNCTION,
        .trees = {.depth = 30, .min_percent = 1},
        .heap = {.lines = 15},
        .data = {.objects = 15},
        .context = 8,
        .own_lines = 10,
    };
    SourceOptions places = {0};
    const Report report = parse(&settings, &places, argc, argv);

    settings.sources = annotate_take_sources(report.paths, &places, &settings.search);
    settings.profile = report.paths[0];
    const int status = report_run(&report, annotate_detail(&settings), annotate_write, &settings);
    free(settings.sources.items);
    source_options_free(&places);
    return status;
}

const Command annotate_command = {
    .name = "annotate",
    .purpose = "Show totals, functions and annotated source (also cgprof_annotate)",
    .arguments = "[OPTIONS] [PROFILE... [SOURCE...]]",
    .examples = "  cgprof_annotate cgprof.out.1234\n"
                "  cgprof_annotate cgprof.out.1234 --inclusive=yes --auto=no\n"
                "  cgprof_annotate cgprof.out.1234 --show=Allocs,AllocBytes -I src\n"
                "  cgprof_annotate cgprof.out.1234 --hot-path --callers=malloc\n",
    .run = run,
    .find_profile = annotate_find_profile,
};
