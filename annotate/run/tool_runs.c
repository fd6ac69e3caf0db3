#include "run/tool_runs.h"

#include "analysis/summary/load.h"
#include "base/files.h"
#include "base/signals.h"
#include "base/temporary.h"
#include "read/input/scan.h"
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

typedef struct {
    Suite *suite;
    const BenchmarkList *list;
    ToolRunEnded *ended;
    void *context;
    Temporary *root;
    Job *jobs;
} Runs;

typedef struct {
    unsigned detail;
    ProfileTaker *take;
    void *context;
    Table processes; /* pid -> whether its end was seen */
} Reading;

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
    const Benchmark *benchmark = runs->list->items[index];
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

bool tool_run_ended_well(const ToolRun *run, Error *error)
{
    const Job *job = run->job;
    const Benchmark *benchmark = run->benchmark;
    char *root = memory_printf("%.*s", (int)(strrchr(run->folder, '/') - run->folder), run->folder);
    const bool has_room = check_room(root, error);
    free(root);
    if (!has_room)
        return false;
    if (job->cause != 0)
        return FAIL(error, "cannot start a process: %s", strerror(job->cause));
    if (job->timed_out && benchmark->harness == HARNESS_GOOGLE_BENCHMARK)
        return FAIL(error, "it timed out after %u s. Lower --iterations, or raise --timeout.",
                    job->seconds);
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

static bool take_file(Reading *reading, const char *folder, const char *name, Error *error)
{
    const char *rest = name;
    uint64_t pid = 0;
    const bool is_profile = scan_prefix(&rest, "profile.");
    if (!(is_profile || scan_prefix(&rest, "log.")) || !scan_number(&rest, &pid))
        return true;
    int64_t *seen = table_add_values(&reading->processes, &pid);
    char *path = memory_printf("%s/%s", folder, name);
    if (!is_profile) {
        const bool is_clean = check_log(path, error);
        free(path);
        return is_clean;
    }
    Profile profile;
    profile_init(&profile, reading->detail);
    bool is_last = false;
    const bool ok = load_profile(&profile, path, error) &&
                    reading->take(&profile, &is_last, reading->context, error);
    *seen |= is_last;
    profile_free(&profile);
    free(path);
    return ok;
}

bool tool_run_read(const ToolRun *run, unsigned detail, ProfileTaker *take, void *context,
                   Error *error)
{
    DIR *files = opendir(run->folder);
    if (files == NULL)
        return FAIL(error, "cannot read %s: %s", run->folder, strerror(errno));
    Reading reading = {detail, take, context, table_make(sizeof(uint64_t), 1)};
    bool ok = true;
    for (const struct dirent *file; ok && (file = readdir(files)) != NULL;)
        ok = take_file(&reading, run->folder, file->d_name, error);
    closedir(files);
    if (ok && reading.processes.count == 0)
        ok = FAIL(error, "no profile was written");
    for (uint32_t row = 0; ok && row < reading.processes.count; row++)
        if (*table_values(&reading.processes, row) == 0)
            ok = FAIL(error, "a process left no whole profile: it was killed, is still running "
                             "as a daemon, or ran a program that was not traced");
    table_free(&reading.processes);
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

char *tool_run_log(const ToolRun *run)
{
    char *log = NULL, *path = memory_printf("%s/log.%d", run->folder, (int)run->job->pid);
    add_tail(&log, run->job->output);
    add_tail(&log, path);
    free(path);
    return log;
}

static void on_ended(size_t index, void *context)
{
    const Runs *runs = context;
    const ToolRun run = {index, runs->list->items[index], &runs->jobs[index],
                         run_folder(runs, index)};
    runs->ended(&run, runs->context);
    temporary_remove_tree(run.folder);
}

/* Gives the signal that stopped the runs, or 0. */
static int run_jobs(Runs runs, size_t at_once)
{
    const size_t count = runs.list->count;
    runs.jobs = memory_zeroed(count, sizeof *runs.jobs);
    for (size_t i = 0; i < count; i++)
        prepare(&runs, i);
    const int stop = jobs_run(runs.jobs, count, at_once, on_ended, &runs);
    for (size_t i = 0; i < count; i++) {
        free(runs.jobs[i].argv);
        free(runs.jobs[i].output);
    }
    free(runs.jobs);
    return stop;
}

static bool run_in_new_folder(Runs runs, size_t at_once, Error *error)
{
    runs.root = temporary_folder(temporary_system_folder());
    if (runs.root == NULL)
        return FAIL(error, "cannot make a folder in %s: %s. Set TMPDIR.", temporary_system_folder(),
                    strerror(errno));
    const bool has_room = check_room(runs.root->path, error);
    const int stop = has_room ? run_jobs(runs, at_once) : 0;
    temporary_remove(runs.root);
    if (stop != 0)
        raise(stop);
    return has_room && (stop == 0 || FAIL(error, "interrupted"));
}

bool tool_runs_execute(Suite *suite, const BenchmarkList *list, size_t at_once, ToolRunEnded *ended,
                       void *context, Error *error)
{
    if (list->count == 0)
        return true;
    const sigset_t earlier = signals_hold();
    const bool ok =
        run_in_new_folder((Runs){suite, list, ended, .context = context}, at_once, error);
    signals_release(&earlier);
    return ok;
}
