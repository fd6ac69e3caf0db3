/* Times one run, whose output is discarded since the user has seen it once. */
#include "run/native.h"

#include "base/clock.h"
#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

typedef struct {
    double wall, user, system; /* seconds */
} Times;

static double seconds(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static Times times_now(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (Times){clock_seconds(), seconds(usage.ru_utime), seconds(usage.ru_stime)};
}

static void write_times(Times start, Times end)
{
    const Times took = {end.wall - start.wall, end.user - start.user, end.system - start.system};
    cpu_set_t allowed;
    const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    const double use = 100 * (took.user + took.system) / took.wall;
    fprintf(stderr,
            "Native run: %.3f s wall, %.3f s user, %.3f s system\n"
            "CPU use:    %.0f%% of one core, %.0f%% of all %d\n",
            took.wall, took.user, took.system, use, use / cores, cores);
}

static bool create_silent(Process *process, char *const *program, bool has_input, Error *error)
{
    const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    if (nothing < 0)
        return FAIL(error, "cannot open /dev/null: %s", strerror(errno));
    const int messages = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    dup2(nothing, STDERR_FILENO);
    const bool ok = process_create(process, (const char *const *)program,
                                   has_input ? PROCESS_INHERIT : nothing, nothing, error);
    dup2(messages, STDERR_FILENO);
    close(messages);
    close(nothing);
    return ok;
}

void native_run(char *const *program, off_t input_start, int profiled_status, Warn *warn)
{
    const bool rewound = input_start >= 0 && lseek(STDIN_FILENO, input_start, SEEK_SET) >= 0;
    if (!rewound && !isatty(STDIN_FILENO))
        warn("a pipe cannot be read twice, so the native run gets no input. "
             "If it needs any, redirect from a file.");
    Process process;
    Error error;
    int status = 0;
    const bool created = create_silent(&process, program, rewound, &error);
    const Times start = times_now();
    if (!created || !process_run(&process, &status, &error)) {
        warn(error.text);
        return;
    }
    write_times(start, times_now());
    if (status != profiled_status)
        warn("the native run ended differently from the profiled one, so it may have done "
             "other work.");
}
