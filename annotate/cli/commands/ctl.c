/* cgprof ctl: looks at and steers a program that runs under the tool. */
#include "base/output.h"
#include "base/signals.h"
#include "base/text.h"
#include "cgprof_monitor.h"
#include "cli/commands/ctl_top.h"
#include "cli/options.h"
#include "run/control/window.h"

#include <limits.h>
#include <stdlib.h>

#define ACTIONS "list|status|on|off|zero|dump|backtrace|top|record"

typedef enum {
    ACTION_LIST,
    ACTION_STATUS,
    ACTION_ON,
    ACTION_OFF,
    ACTION_ZERO,
    ACTION_DUMP,
    ACTION_BACKTRACE,
    ACTION_TOP,
    ACTION_RECORD
} Action;

enum {
    DEFAULT_ROWS = 20,
    DEFAULT_WINDOW_SECONDS = 10,
    DEFAULT_TIMEOUT_SECONDS = 10,
    MAX_SECONDS = 30 * 24 * 3600,
    MAX_HINT = 1000 /* a command is one packet */
};

typedef struct {
    int action;
    pid_t pid;
    double seconds, timeout; /* the first is 0 unless it is given */
    const char *output, *hint, *show;
    uint32_t rows; /* likewise */
} Settings;

static bool option_duration(const char *text, void *target, Error *error)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"", 1}, {"ms", 0.001}, {"s", 1}, {"m", 60}, {"h", 3600}};
    char *unit = NULL;
    const double number = strtod(text, &unit);
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        const double seconds = number * units[i].seconds;
        if (strcmp(unit, units[i].name) == 0 && seconds >= 0.001 && seconds <= MAX_SECONDS) {
            *(double *)target = seconds;
            return true;
        }
    }
    return FAIL(error, "'%s' is not a time from 1ms to 720h, such as 500ms, 10s or 2m", text);
}

static void refuse_misplaced_options(const Settings *settings)
{
    const bool is_top = settings->action == ACTION_TOP,
               is_record = settings->action == ACTION_RECORD;
    const struct {
        bool is_misplaced;
        const char *rule;
    } rules[] = {
        {settings->seconds > 0 && !is_top && !is_record, "--for goes with record or top"},
        {settings->hint != NULL && settings->action != ACTION_DUMP, "--hint goes with dump"},
        {settings->show != NULL && !is_top, "--show goes with top"},
        {settings->rows > 0 && !is_top, "--rows goes with top"},
    };
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (rules[i].is_misplaced)
            options_refuse(&ctl_command, "%s", rules[i].rule);
}

static Settings parse(int argc, char **argv)
{
    Settings settings = {.timeout = DEFAULT_TIMEOUT_SECONDS};
    const Option options[] = {
        {"for", 0, "TIME", option_duration, &settings.seconds,
         "how long record [10s] or top watches"},
        {"output", 'o', "FILE", option_text, &settings.output,
         "where to write [record: cgprof.window.PID]"},
        {"hint", 0, "TEXT", option_text, &settings.hint, "what dump's part is to say of itself"},
        {"show", 0, "A,B,C", option_text, &settings.show,
         "events for top, which sorts by the first"},
        {"rows", 0, "N", option_ordinal, &settings.rows, "functions for top [20]"},
        {"timeout", 0, "TIME", option_duration, &settings.timeout,
         "how long to wait for the program to listen [10s]"},
        {0},
    };
    char **rest = options_parse(&ctl_command, (const Option *[]){options, NULL}, argc, argv);
    Error error;
    if (*rest == NULL)
        options_refuse(&ctl_command, "name an action: " ACTIONS);
    if (!option_choice(*rest++, &(Choice){ACTIONS, &settings.action, ACTION_LIST}, &error))
        options_refuse(&ctl_command, "%s", error.text);
    if (settings.action != ACTION_LIST) {
        uint32_t pid = 0;
        if (*rest == NULL)
            options_refuse(&ctl_command, "name a process id. 'cgprof ctl list' shows them.");
        if (!option_ordinal(*rest, &pid, &error) || pid > INT_MAX)
            options_refuse(&ctl_command, "'%s' is not a process id", *rest);
        settings.pid = (pid_t)pid;
        rest++;
    }
    if (*rest != NULL)
        options_refuse(&ctl_command, "unexpected argument '%s'", *rest);
    refuse_misplaced_options(&settings);
    if (settings.hint != NULL && strlen(settings.hint) > MAX_HINT)
        options_refuse(&ctl_command, "--hint: the most is %d bytes", MAX_HINT);
    return settings;
}

static void write_list(FILE *out)
{
    TargetList targets = targets_list();
    fprintf(out, "%8s %8s  %-9s  Command\n", "PID", "Run", "Steerable");
    for (size_t i = 0; i < targets.count; i++) {
        const Target *target = &targets.items[i];
        fprintf(out, "%8d ", (int)target->pid);
        if (target->launcher != 0)
            fprintf(out, "%8d", (int)target->launcher);
        else
            fprintf(out, "%8s", "-");
        fprintf(out, "  %-9s", target_takes_commands(target, &(Error){{0}}) ? "yes" : "no");
        text_write_line(out, "  ", target->command);
    }
    targets_free(&targets);
}

/* Changes the text. */
static void write_lines(FILE *out, char *text)
{
    char *rest = NULL;
    for (char *line = strtok_r(text, "\n", &rest); line != NULL; line = strtok_r(NULL, "\n", &rest))
        text_write_line(out, "", line);
}

/* For the actions that are one monitor command. */
static bool relay(FILE *out, const Connection *connection, const Settings *settings, Error *error)
{
    static const char *const commands[] = {[ACTION_STATUS] = "status",
                                           [ACTION_ON] = "instrumentation on",
                                           [ACTION_OFF] = "instrumentation off",
                                           [ACTION_ZERO] = "zero",
                                           [ACTION_DUMP] = "dump",
                                           [ACTION_BACKTRACE] = "backtrace"};
    char *command = settings->hint != NULL ? memory_printf("dump %s", settings->hint)
                                           : memory_printf("%s", commands[settings->action]);
    char *answer = vgdb_send(connection, (const char *[]){command, NULL}, error);
    free(command);
    if (answer == NULL)
        return false;
    if (settings->action == ACTION_STATUS) {
        fprintf(out, "Process:          %d\n", (int)connection->target.pid);
        text_write_line(out, "Command:          ", connection->target.command);
    }
    write_lines(out, answer);
    free(answer);
    return true;
}

static void say_where_counts_went(const Window *window)
{
    const char *path = window->dump_answer;
    while (path != NULL && (path = answer_find(path, CGPROF_ANSWER_WROTE)) != NULL) {
        char *line = memory_printf("%.*s", (int)strcspn(path, "\n"), path);
        text_write_line(stderr, "cgprof: the counts from before the window are now in ", line);
        path += strlen(line);
        free(line);
    }
}

/* The fatal signals must be held: one of them ends the window, and not this process. */
static bool record(FILE *out, const Connection *connection, double seconds, Error *error)
{
    const Target *target = &connection->target;
    Window window;
    bool ok = window_open(&window, connection, error);
    say_where_counts_went(&window);
    free(window.dump_answer);
    if (!ok)
        return false;
    fprintf(stderr, "cgprof: recording process %d for %g s; Ctrl-C ends it early\n",
            (int)target->pid, seconds);
    seconds = window_wait(target, seconds);
    ok = target_is_alive(target) && window_close(&window, seconds, out, command_warn, error);
    if (!ok && !target_is_alive(target))
        error_set(
            error,
            "process %d ended after %.1f s. Its own last profile has that window, if it wrote one.",
            (int)target->pid, seconds);
    else if (!ok)
        error_append(error, " The run still has the window's counts, for 'cgprof ctl dump'%s.",
                     window.was_instrumented ? ""
                                             : ", and goes on counting until 'cgprof ctl off'");
    return ok;
}

static bool act(FILE *out, const Connection *connection, const Settings *settings, Error *error)
{
    switch (settings->action) {
    case ACTION_LIST:
        write_list(out);
        return true;
    case ACTION_TOP:
        return ctl_top(out, connection,
                       &(TopSettings){settings->seconds, settings->show,
                                      settings->rows > 0 ? settings->rows : DEFAULT_ROWS},
                       error);
    case ACTION_RECORD:
        return record(out, connection,
                      settings->seconds > 0 ? settings->seconds : DEFAULT_WINDOW_SECONDS, error);
    default:
        return relay(out, connection, settings, error);
    }
}

/* The output is opened first, so that the target is not steered in vain. */
static bool act_into(const char *path, const Connection *connection, const Settings *settings,
                     Error *error)
{
    Output output;
    if (!output_open(&output, path, error))
        return false;
    if (act(output.stream, connection, settings, error))
        return output_commit(&output, error);
    output_discard(&output);
    return false;
}

static bool record_into_file(const Connection *connection, const Settings *settings, Error *error)
{
    /* Not cgprof.out.*, which would have commands add the window to the run that contains it. */
    char *path = settings->output != NULL
                     ? memory_printf("%s", settings->output)
                     : memory_printf("cgprof.window.%d", (int)connection->target.pid);
    const sigset_t earlier = signals_hold();
    const bool ok = act_into(path, connection, settings, error);
    if (ok && !output_is_stdout(path))
        text_write_line(stderr, "cgprof: the window's profile is ", path);
    free(path);
    if (ok) /* or a signal could come before the error is printed */
        signals_release(&earlier);
    return ok;
}

static int run(int argc, char **argv)
{
    const Settings settings = parse(argc, argv);
    Connection connection = {.timeout = settings.timeout};
    Error error;
    bool ok =
        settings.action == ACTION_LIST || target_find(&connection.target, settings.pid, &error);
    if (ok && settings.action == ACTION_RECORD)
        ok = record_into_file(&connection, &settings, &error);
    else if (ok)
        ok = act_into(settings.output, &connection, &settings, &error);
    target_free(&connection.target);
    return ok ? STATUS_OK : command_fail(&error);
}

const Command ctl_command = {
    .name = "ctl",
    .purpose = "Look at and steer a running program, or record a window of it",
    .arguments = "[OPTIONS] ACTION [PID]",
    .actions =
        "  list       the processes under cgprof; the other actions take either of their ids\n"
        "  status     whether it is instrumented, and its totals\n"
        "  on         start instrumentation\n"
        "  off        stop it, which lets the program run faster\n"
        "  zero       drop the counts so far\n"
        "  dump       write the counts so far as a part, and count from zero\n"
        "  backtrace  where each thread is\n"
        "  top        the hottest functions so far, or during --for\n"
        "  record     dump, count for a time, and write the profile of that window\n",
    .examples = "  cgprof run --instr-atstart=no ./server &\n"
                "  cgprof ctl record --for=10s -o window.out $!\n"
                "  cgprof ctl top --for=2s 4242\n",
    .run = run,
};
