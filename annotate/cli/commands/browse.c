/* cgprof browse: explore a profile in the terminal. */
#include "browse/browser.h"
#include "browse/screen.h"
#include "cli/commands/annotate_files.h"
#include "cli/report.h"

#include <stdlib.h>

static bool show(FILE *out, const Summary *summary, const Summary *base, const void *context,
                 Error *error)
{
    (void)out;
    BrowseOptions options = *(const BrowseOptions *)context;
    options.base = base;
    return browse(summary, &options, error);
}

/* A message on the browser's own screen would vanish with it. */
static void exit_for_want_of_memory(void)
{
    screen_close();
    exit(command_fail(&(Error){"out of memory"}));
}

static int run(int argc, char **argv)
{
    SourcePath search;
    BrowseOptions settings = {.search = &search};
    SourceOptions places = {0};
    const char *base = NULL;
    const Option options[] = {
        {"base", 0, "OLD", option_text, &base, "compare with this profile"},
        {"event", 0, "EVENT", option_text, &settings.event,
         "start with this event [Cycles, or the first]"},
        SOURCE_OPTIONS(&places),
        {0},
    };
    Report report = report_parse(&browse_command, options, argc, argv);
    report.base = base;
    report.adds_filters = true;
    if (report.output != NULL)
        options_refuse(&browse_command,
                       "browse writes no file. 'cgprof annotate' and 'cgprof html' do.");
    annotate_take_profiles(&browse_command, report.paths, &places, &search);

    Error error;
    memory_on_exhaustion(exit_for_want_of_memory);
    const int status = screen_check(&error) ? report_run(&report, BROWSE_DETAIL, show, &settings)
                                            : command_fail(&error);
    source_options_free(&places);
    return status;
}

const Command browse_command = {
    .name = "browse",
    .purpose = "Explore the profile in the terminal; ? there lists the keys",
    .arguments = "[OPTIONS] PROFILE...",
    .examples = "  cgprof browse cgprof.out.1234\n"
                "  cgprof browse after.out --base=before.out\n"
                "  cgprof browse cgprof.out.1234 --event=L1miss --path-map=/build=.\n",
    .run = run,
};
