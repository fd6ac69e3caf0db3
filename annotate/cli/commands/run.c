/* cgprof run: profiles a program, and ends as that program did. */
#include "cgprof_format.h"
#include "cgprof_tool_usage.h"
#include "cli/options.h"
#include "cli/training.h"
#include "read/input/scan.h"
#include "run/launch.h"
#include "run/native.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    Launch launch;
    const char *output; /* from -o, unless --cgprof-out-file came later */
    bool time, feedback;
} Settings;

/* getopt_long cannot be used here, since what it does not know has to reach Valgrind unchanged. */
static void parse(Settings *settings, char **argv)
{
    const Option options[] = {
        {"output", 'o', "FILE", option_text, &settings->output,
         "the profile; %p is the process id [$CGPROF_DIR/" CGPROF_DEFAULT_FILE_PREFIX "%p]"},
        {"time", 0, NULL, option_yes_no, &settings->time,
         "then run it again natively, and report its time"},
        {"feedback", 0, NULL, option_yes_no, &settings->feedback,
         "record what coverage and the exports to compilers need"},
        {0},
    };
    for (argv++; *argv != NULL && **argv == '-' && strcmp(*argv, "--") != 0; argv++) {
        options_answer_standard(&run_command, (const Option *[]){options, NULL}, *argv);
        const char *rest = *argv;
        if (options_take(&run_command, options, &argv))
            continue;
        if (scan_prefix(&rest, "--cgprof-out-file=") ||
            scan_prefix(&rest, "--callgrind-out-file=") ||
            scan_prefix(&rest, "--cachegrind-out-file=")) {
            settings->launch.file_format = rest;
            settings->output = NULL;
        } else if (scan_prefix(&rest, "--tool=") && strcmp(rest, "cgprof") != 0) {
            options_refuse(&run_command, "%s: for another tool, run valgrind itself", *argv);
        } else {
            ARRAY_PUSH(settings->launch.options, *argv);
        }
    }
    settings->launch.program = *argv != NULL && strcmp(*argv, "--") == 0 ? argv + 1 : argv;
    if (*settings->launch.program == NULL)
        options_refuse(&run_command, "name a program to run");
    if (strchr(*settings->launch.program, '/') != NULL) /* any other is found in PATH */
        options_protect(&run_command, settings->output, "program", *settings->launch.program);
}

/* They go first, so that the user's own options win. */
static void add_feedback_options(Launch *launch)
{
    static const char *const implied[] = {"--dump-instr=yes", "--collect-jumps=yes",
                                          "--skip-plt=no", "--cache-sim=no", "--heap=no"};
    const size_t own = launch->options.count;
    for (size_t i = 0; i < COUNT_OF(implied); i++)
        ARRAY_PUSH(launch->options, implied[i]);
    memmove(launch->options.items + COUNT_OF(implied), launch->options.items, own * sizeof(char *));
    memcpy(launch->options.items, implied, sizeof implied);
}

static int die_of(int signal_number)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}); /* our core would only mislead */
    signal(signal_number, SIG_DFL);
    raise(signal_number);
    return 128 + signal_number;
}

static int pass_on(const LaunchResult *result)
{
    if (!result->profile_is_new) {
        Error error;
        error_set(&error, "no profile was written to %s", result->profile);
        command_fail(&error);
    }
    if (WIFSIGNALED(result->status))
        return die_of(WTERMSIG(result->status));
    const int status = WEXITSTATUS(result->status);
    return status == 0 && !result->profile_is_new ? STATUS_ERROR : status;
}

static int run(int argc, char **argv)
{
    (void)argc;
    Settings settings = {.launch.warn = command_warn};
    parse(&settings, argv);
    if (settings.feedback)
        add_feedback_options(&settings.launch);
    char *format = NULL;
    if (settings.output != NULL)
        settings.launch.file_format = format = launch_file_format(settings.output, true);
    Error error;
    if (settings.launch.file_format == NULL)
        settings.launch.file_format = format = training_file_format(&error);

    LaunchResult result = {0};
    const off_t input_start = isatty(STDIN_FILENO) ? -1 : lseek(STDIN_FILENO, 0, SEEK_CUR);
    const bool ran =
        settings.launch.file_format != NULL && launch_run(&settings.launch, &result, &error);
    if (ran && settings.time && result.profile_is_new && !WIFSIGNALED(result.status))
        native_run(settings.launch.program, input_start, result.status, command_warn);
    const int status = ran ? pass_on(&result) : command_fail(&error);
    free(result.profile);
    free(format);
    free(settings.launch.options.items);
    return status;
}

const Command run_command = {
    .name = "run",
    .purpose = "Run a program and write its profile",
    .arguments = "[OPTIONS] [TOOL AND VALGRIND OPTIONS] [--] PROGRAM [ARGUMENTS]",
    .examples = "  cgprof run ./program input.txt\n"
                "  cgprof run -q -o profile.out -- ./program      # without Valgrind's messages\n"
                "  cgprof run --cache-sim=no --heap=no ./program  # instructions only, and faster\n"
                "  cgprof run --dump-instr=yes ./program          # costs for each instruction\n",
    .tool_options = cgprof_tool_usage,
    .run = run,
};
