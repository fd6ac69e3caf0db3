/* Each run has a private folder, in which every process leaves log.PID when it starts and
 * profile.PID when it ends. A log without a profile is a process that was not measured. */
#include "run/benchmarks.h"

#include "analysis/gate/measure.h"
#include "analysis/summary/load.h"
#include "base/files.h"
#include "base/signals.h"
#include "base/temporary.h"
#include "base/text.h"
#include "cgprof_config.h"
#include "read/input/scan.h"
#include "run/jobs.h"
#include "run/keep.h"
#include "run/launch.h"
#include "run/valgrind_version.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define NO_ROOM_FORMAT "cannot write in %s: %s. Set TMPDIR to a folder with room."

enum {
    STATUS_NOT_FOUND = 127,
    PROBE_BYTES = 64 << 10 /* more than Valgrind frees of its own when it ends */
};

/* Job i is run i / benchmarks of benchmark i % benchmarks. */
typedef struct {
    Suite *suite;
    const RunPlan *plan;
    Outcome *outcomes;
    Temporary *root;
    Job *jobs;
    size_t count, ended;
} Runs;

static const char *run_folder(const Runs *runs, size_t index)
{
    return suite_keep(runs->suite, memory_printf("%s/%zu", runs->root->path, index));
}

/* On a full disk the tool cannot even log that it failed, and the program's own writes fail too. */
static bool check_room(const char *folder, Error *error)
{
    static const char block[PROBE_BYTES];
    char *path = memory_printf("%s/probe", folder);
    FILE *probe = fopen(path, "we");
    bool ok = probe != NULL && fwrite(block, sizeof block, 1, probe) == 1;
    ok &= probe != NULL && fclose(probe) == 0;
    if (!ok)
        error_set(error, NO_ROOM_FORMAT, temporary_system_folder(), strerror(errno));
    unlink(path);
    free(path);
    return ok;
}

/* The tool removes a profile that does not fit, so the disk need not be full afterwards. */
static bool check_log(const char *path, Error *error)
{
    FILE *log = fopen(path, "re");
    if (log == NULL)
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    char *line = NULL;
    bool ok = true;
    for (size_t capacity = 0; ok && getline(&line, &capacity, log) > 0;) {
        line[strcspn(line, "\n")] = '\0';
        if (strstr(line, "cgprof: cannot write the profile ") != NULL)
            ok = FAIL(error, NO_ROOM_FORMAT, temporary_system_folder(),
                      skip_blanks(strrchr(line, ':') + 1));
    }
    free(line);
    fclose(log);
    return ok;
}

static void prepare(Runs *runs, size_t index)
{
    Suite *suite = runs->suite;
    const Benchmark *benchmark = &suite->benchmarks.items[index % suite->benchmarks.count];
    const char *folder = run_folder(runs, index);
    mkdir(folder, S_IRWXU); /* the job reports it if that fails */
    const char *format = suite_keep(suite, launch_file_format(folder, false));
    const char *const first[] = {valgrind_launcher(), "--tool=cgprof", "--command-line-only=yes",
                                 "--quiet", "--vgdb=no"};
    const char *const last[] = {
        "--deterministic=yes",
        "--trace-children=yes",
        suite_keep(suite, memory_printf("--cgprof-out-file=%s/profile.%%p", format)),
        suite_keep(suite, memory_printf("--log-file=%s/log.%%p", format)),
        "--",
    };
    TextList argv = {0};
    for (size_t i = 0; i < COUNT_OF(first); i++)
        ARRAY_PUSH(argv, first[i]);
    for (size_t i = 0; i < benchmark->options.count; i++)
        ARRAY_PUSH(argv, benchmark->options.items[i]);
    for (size_t i = 0; i < COUNT_OF(last); i++)
        ARRAY_PUSH(argv, last[i]);
    for (size_t i = 0; i < benchmark->command.count; i++)
        ARRAY_PUSH(argv, benchmark->command.items[i]);
    ARRAY_PUSH(argv, NULL);
    runs->jobs[index] = (Job){.argv = argv.items,
                              .env = benchmark->env.items,
                              .env_count = benchmark->env.count,
                              .folder = suite->folder,
                              .input = benchmark->input != NULL ? benchmark->input : "/dev/null",
                              .output = memory_printf("%s/output", folder),
                              .seconds = benchmark->seconds};
}

static bool ended_well(const Job *job, const Benchmark *benchmark, Error *error)
{
    if (job->cause != 0)
        return FAIL(error, "cannot start a process: %s", strerror(job->cause));
    if (job->timed_out)
        return FAIL(error, "it timed out after %u s, and was killed", job->seconds);
    if (WIFSIGNALED(job->status))
        return FAIL(error, "it was killed by signal %d (%s)", WTERMSIG(job->status),
                    strsignal(WTERMSIG(job->status)));
    if ((uint32_t)WEXITSTATUS(job->status) == benchmark->exit_status)
        return true;
    error_set(error, "it ended with exit status %d, not %u", WEXITSTATUS(job->status),
              benchmark->exit_status);
    const char *program = benchmark->command.items[0];
    if (WEXITSTATUS(job->status) == STATUS_NOT_FOUND && strchr(program, ' ') != NULL)
        error_append(error, ". The quotes make all of '%s' the program's name.", program);
    return false;
}

/* `processes` maps a pid to whether its end was seen. */
static bool take_file(Measuring *measuring, const char *folder, const char *name, Table *processes,
                      Error *error)
{
    const char *rest = name;
    uint64_t pid = 0;
    const bool is_profile = scan_prefix(&rest, "profile.");
    if (!(is_profile || scan_prefix(&rest, "log.")) || !scan_number(&rest, &pid))
        return true;
    int64_t *seen = table_add_values(processes, &pid);
    char *path = memory_printf("%s/%s", folder, name);
    if (!is_profile) {
        const bool is_clean = check_log(path, error);
        free(path);
        return is_clean;
    }
    Profile profile;
    profile_init(&profile, DETAIL_HEAP | DETAIL_CONTEXTS | DETAIL_OWN_LINES);
    bool is_last = false;
    const bool ok =
        load_profile(&profile, path, error) && measure_add(measuring, &profile, &is_last, error);
    *seen |= is_last;
    profile_free(&profile);
    free(path);
    return ok;
}

static bool collect(const char *folder, const Benchmark *benchmark, Measurement *measurement,
                    Error *error)
{
    DIR *files = opendir(folder);
    if (files == NULL)
        return FAIL(error, "cannot read %s: %s", folder, strerror(errno));
    measurement_add_fact(measurement, FACT_CONTEXT, "cgprof: " PACKAGE_VERSION);
    Measuring measuring = measure_begin(measurement, benchmark);
    Table processes = table_make(sizeof(uint64_t), 1);
    bool ok = true;
    for (const struct dirent *file; ok && (file = readdir(files)) != NULL;)
        ok = take_file(&measuring, folder, file->d_name, &processes, error);
    closedir(files);
    if (ok && processes.count == 0)
        ok = FAIL(error, "no profile was written");
    for (uint32_t row = 0; ok && row < processes.count; row++)
        if (*table_values(&processes, row) == 0)
            ok = FAIL(error, "a process left no whole profile: it was killed, is still running "
                             "as a daemon, or ran a program that was not traced");
    ok = ok && measure_validate(&measuring, error);
    table_free(&processes);
    measure_end(&measuring);
    return ok;
}

/* Appends the end of a file to the log. */
static void add_tail(char **log, const char *path)
{
    char *tail = files_tail(path);
    if (tail == NULL)
        return;
    char *longer = memory_printf("%s\n%s", *log != NULL ? *log : "", tail);
    free(tail);
    free(*log);
    *log = longer;
}

static void on_ended(size_t index, void *context)
{
    Runs *runs = context;
    const Job *job = &runs->jobs[index];
    const size_t benchmarks = runs->suite->benchmarks.count;
    Outcome *outcome = &runs->outcomes[index % benchmarks];
    Measurement *run = &outcome->runs[index / benchmarks];
    const char *folder = run_folder(runs, index);
    Error error;
    const bool ok = check_room(runs->root->path, &error) &&
                    (runs->plan->keep == NULL || index >= benchmarks ||
                     keep_profiles(runs->plan->keep, run->name, folder, &error)) &&
                    ended_well(job, outcome->benchmark, &error) &&
                    collect(folder, outcome->benchmark, run, &error);
    if (!ok && outcome->verdict != VERDICT_BROKEN) {
        outcome->verdict = VERDICT_BROKEN;
        outcome->problem = error;
        add_tail(&outcome->log, job->output);
        add_tail(&outcome->log,
                 suite_keep(runs->suite, memory_printf("%s/log.%d", folder, (int)job->pid)));
    }
    temporary_remove_tree(folder);
    if (runs->plan->quiet)
        return;
    fprintf(stderr, "[%zu/%zu] ", ++runs->ended, runs->count);
    text_write(stderr, run->name, SYNTAX_PLAIN);
    fprintf(stderr, ": %s%s\n", ok ? text_count(run->totals[0]).text : "broken", ok ? " Ir" : "");
}

/* A pipe could be read only once, and in pieces of any size. */
static bool check_inputs(const Suite *suite, Error *error)
{
    for (size_t i = 0; i < suite->benchmarks.count; i++) {
        const char *input = suite->benchmarks.items[i].input;
        struct stat file;
        if (input == NULL || strcmp(input, "/dev/null") == 0)
            continue;
        if (stat(input, &file) != 0)
            return FAIL(error, "cannot open the input %s: %s", input, strerror(errno));
        if (!S_ISREG(file.st_mode))
            return FAIL(error, "the input %s is not a regular file", input);
    }
    return true;
}

/* Gives the signal that stopped the runs, or 0. */
static int run_jobs(Runs runs)
{
    const Suite *suite = runs.suite;
    const RunPlan *plan = runs.plan;
    for (size_t i = 0; i < suite->benchmarks.count; i++) {
        Outcome *outcome = &runs.outcomes[i];
        outcome->benchmark = &suite->benchmarks.items[i];
        outcome->runs = memory_zeroed(plan->repeat, sizeof *outcome->runs);
        while (outcome->run_count < plan->repeat)
            outcome->runs[outcome->run_count++] = measurement_make(outcome->benchmark->name);
    }
    runs.jobs = memory_zeroed(runs.count, sizeof *runs.jobs);
    for (size_t i = 0; i < runs.count; i++)
        prepare(&runs, i);
    if (!plan->quiet)
        fprintf(stderr, "[0/%zu] measuring; randomness is predictable in these runs\n", runs.count);
    const int stop = jobs_run(runs.jobs, runs.count, plan->at_once, on_ended, &runs);
    for (size_t i = 0; i < runs.count; i++) {
        free(runs.jobs[i].argv);
        free(runs.jobs[i].output);
    }
    free(runs.jobs);
    return stop;
}

static bool run_in_new_folder(Runs runs, Error *error)
{
    runs.root = temporary_folder(temporary_system_folder());
    if (runs.root == NULL)
        return FAIL(error, "cannot make a folder in %s: %s. Set TMPDIR.", temporary_system_folder(),
                    strerror(errno));
    const bool has_room = check_room(runs.root->path, error);
    const int stop = has_room ? run_jobs(runs) : 0;
    temporary_remove(runs.root);
    if (stop != 0)
        raise(stop);
    return has_room && (stop == 0 || FAIL(error, "interrupted"));
}

bool benchmarks_run(Suite *suite, const RunPlan *plan, Outcomes *outcomes, Error *error)
{
    if (!launch_find_tool(plan->warn, error) || !check_inputs(suite, error))
        return false;
    for (size_t i = 0; i < suite->benchmarks.count; i++)
        ARRAY_PUSH(*outcomes, (Outcome){0});
    const sigset_t earlier = signals_hold();
    const bool ok = run_in_new_folder(
        (Runs){suite, plan, outcomes->items, .count = suite->benchmarks.count * plan->repeat},
        error);
    signals_release(&earlier);
    return ok;
}
