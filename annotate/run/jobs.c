/* The scheduler. It adopts orphans, so that it can see when a group is empty. */
#include "run/jobs.h"

#include "base/clock.h"
#include "base/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

typedef struct {
    size_t index;
    double start;
    bool reaped; /* its first process */
} Running;

typedef struct {
    Job *jobs;
    ARRAY(Running) running;
    JobEnded *ended;
    void *context;
} Pool;

static void require(bool ok, const char *what)
{
    if (ok)
        return;
    perror(what);
    _exit(127);
}

/* The program inherits no descriptor, signal mask or disposition that could move its counts. */
static _Noreturn void become(const Job *job)
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM); /* in case we are killed outright */
    const int output = open(job->output, O_WRONLY | O_CREAT | O_APPEND, S_IRUSR | S_IWUSR);
    require(output >= 0 && dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0,
            job->output);
    const int input = open(job->input, O_RDONLY);
    require(input >= 0 && dup2(input, STDIN_FILENO) >= 0, job->input);
    closefrom(STDERR_FILENO + 1);
    require(chdir(job->folder) == 0, job->folder);
    for (size_t i = 0; i < job->env_count; i++)
        require(putenv((char *)job->env[i]) == 0, job->env[i]);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    execvp(job->argv[0], (char *const *)job->argv);
    perror(job->argv[0]);
    _exit(127);
}

static void start(Pool *pool, size_t index)
{
    Job *job = &pool->jobs[index];
    job->pid = fork();
    if (job->pid == 0)
        become(job);
    if (job->pid < 0) {
        job->cause = errno;
        pool->ended(index, pool->context);
        return;
    }
    setpgid(job->pid, job->pid); /* on both sides, since either can run first */
    ARRAY_PUSH(pool->running, ((Running){index, clock_seconds(), false}));
}

static void reap(Pool *pool)
{
    int status = 0;
    for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
        for (size_t i = 0; i < pool->running.count; i++) {
            Running *running = &pool->running.items[i];
            if (pool->jobs[running->index].pid == pid) {
                pool->jobs[running->index].status = status;
                running->reaped = true;
            }
        }
    }
}

static void review(Pool *pool, bool stopping)
{
    for (size_t i = pool->running.count; i-- > 0;) {
        const Running running = pool->running.items[i];
        Job *job = &pool->jobs[running.index];
        if (running.reaped && kill(-job->pid, 0) != 0) {
            pool->running.items[i] = pool->running.items[--pool->running.count];
            if (!stopping)
                pool->ended(running.index, pool->context);
            reap(pool); /* that took time, which must not time out a job that has ended */
        } else if (stopping ||
                   (job->seconds > 0 && clock_seconds() - running.start > job->seconds)) {
            job->timed_out = true;
            kill(-job->pid, SIGKILL);
        }
    }
}

int jobs_run(Job *jobs, size_t count, size_t at_once, JobEnded *ended, void *context)
{
    static const struct timespec tick = {.tv_nsec = 100000000};
    sigset_t signals = signals_fatal(), earlier;
    sigaddset(&signals, SIGCHLD);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &signals, &earlier);
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    Pool pool = {.jobs = jobs, .ended = ended, .context = context};
    int stop = 0;
    for (size_t next = 0; pool.running.count > 0 || (stop == 0 && next < count);) {
        while (stop == 0 && next < count && pool.running.count < at_once)
            start(&pool, next++);
        const int number = sigtimedwait(&signals, NULL, &tick);
        if (number > 0 && number != SIGCHLD)
            stop = number;
        reap(&pool);
        review(&pool, stop != 0);
    }
    free(pool.running.items);
    sigprocmask(SIG_SETMASK, &earlier, NULL);
    return stop;
}
