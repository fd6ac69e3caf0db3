/* Child processes. One socket releases the child, and brings back the errno of a failed exec. */
#include "base/process.h"

#include "base/clock.h"
#include "base/memory.h"

#include <errno.h>
#include <grp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static const int forwarded_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
static volatile sig_atomic_t running_child;

static bool redirect(int from, int to)
{
    return from == PROCESS_INHERIT || dup2(from, to) >= 0;
}

static _Noreturn void become(const char *const *argv, int input, int output, int channel)
{
    char go = 0;
    if (TEMP_FAILURE_RETRY(read(channel, &go, 1)) == 1 && redirect(input, STDIN_FILENO) &&
        redirect(output, STDOUT_FILENO))
        execvp(argv[0], (char *const *)argv);
    const int cause = errno;
    send(channel, &cause, sizeof cause, MSG_NOSIGNAL);
    _exit(127);
}

bool process_create(Process *process, const char *const *argv, int input, int output, Error *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return FAIL(error, "cannot run %s: %s", argv[0], strerror(errno));
    *process = (Process){argv[0], fork(), ends[0]};
    if (process->pid < 0)
        error_set(error, "cannot run %s: %s", argv[0], strerror(errno));
    if (process->pid <= 0)
        close(ends[0]);
    if (process->pid == 0)
        become(argv, input, output, ends[1]);
    close(ends[1]);
    return process->pid > 0;
}

static void forward_signal(int number, siginfo_t *info, void *context)
{
    (void)context;
    /* What the terminal sends has reached the child already. */
    if (info->si_code != SI_KERNEL && info->si_pid != running_child)
        kill(running_child, number);
}

bool process_run(Process *process, int *status, Error *error)
{
    const struct sigaction forward = {.sa_sigaction = forward_signal,
                                      .sa_flags = SA_SIGINFO | SA_RESTART};
    struct sigaction earlier[COUNT_OF(forwarded_signals)];
    running_child = process->pid;
    for (size_t i = 0; i < COUNT_OF(earlier); i++)
        sigaction(forwarded_signals[i], &forward, &earlier[i]);
    signal(SIGCHLD, SIG_DFL); /* if it were ignored, there would be no status to wait for */

    int cause = 0;
    send(process->channel, "", 1, MSG_NOSIGNAL);
    recv(process->channel, &cause, sizeof cause, MSG_WAITALL);
    close(process->channel);
    if (waitpid(process->pid, status, 0) < 0)
        cause = errno;

    for (size_t i = 0; i < COUNT_OF(earlier); i++)
        sigaction(forwarded_signals[i], &earlier[i], NULL);
    return cause == 0 || FAIL(error, "cannot run %s: %s", process->name, strerror(cause));
}

static bool become_user(User user)
{
    return user.uid == geteuid() ||
           (setgroups(0, NULL) == 0 && setgid(user.gid) == 0 && setuid(user.uid) == 0);
}

static _Noreturn void become_apart(const char *const *argv, User user, int output, int messages)
{
    sigset_t none;
    sigemptyset(&none);
    if (redirect(output, STDOUT_FILENO) && redirect(messages, STDERR_FILENO) && setsid() >= 0 &&
        sigprocmask(SIG_SETMASK, &none, NULL) == 0 && become_user(user))
        execvp(argv[0], (char *const *)argv);
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", argv[0], strerror(errno));
    _exit(127);
}

int process_run_apart(const char *const *argv, User user, int output, int messages, double seconds)
{
    const useconds_t nap = 5000;
    const double deadline = clock_seconds() + seconds;
    signal(SIGCHLD, SIG_DFL);
    const pid_t pid = fork();
    if (pid == 0)
        become_apart(argv, user, output, messages);
    if (pid < 0) {
        dprintf(messages, "cannot run %s: %s\n", argv[0], strerror(errno));
        return W_EXITCODE(127, 0);
    }
    int status = PROCESS_STILL_RUNS;
    while (waitpid(pid, &status, WNOHANG) == 0 && clock_seconds() < deadline)
        usleep(nap);
    return status;
}
