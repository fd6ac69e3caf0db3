/* Prints process and thread ids, and uses each in calls that need it to be right. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "threads/cases.h"

static volatile sig_atomic_t sender;

static void note_sender(int signal, siginfo_t *info, void *context)
{
    (void)signal, (void)context;
    sender = info->si_pid;
}

static void *sleep_with_id(void *id)
{
    *(pid_t *)id = gettid();
    pause();
    return NULL;
}

static void use_thread(void)
{
    pid_t id = 0;
    char name[16] = "";
    clockid_t clock;
    const pthread_t thread = start(sleep_with_id, &id);
    settle();
    printf("id of thread %d\n", id);
    SHOW(pthread_setname_np(thread, "sleeper"));
    SHOW(pthread_getname_np(thread, name, sizeof name));
    puts(name);
    SHOW(pthread_getcpuclockid(thread, &clock) + clock_gettime(clock, &(struct timespec){0}));
    SHOW(tgkill(getpid(), id, SIGUSR1));
    join(thread);
    SHOW(sender == getpid());
}

static void use_socket(void)
{
    int ends[2];
    struct ucred peer;
    SHOW(socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
    SHOW(getsockopt(ends[0], SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}));
    SHOW(peer.pid == getpid());
    SHOW(fcntl(ends[0], F_SETOWN, getpid()));
    SHOW(fcntl(ends[0], F_GETOWN) == getpid());
}

int main(int count, char **arguments)
{
    setvbuf(stdout, NULL, _IONBF, 0);
    printf("id of process %d\nid of parent %d\n", getpid(), getppid());
    if (count > 1)
        return kill(getppid(), SIGUSR1);
    sigaction(SIGUSR1,
              &(struct sigaction){.sa_sigaction = note_sender, .sa_flags = SA_SIGINFO | SA_RESTART},
              NULL);
    use_thread();
    use_socket();

    char link[32];
    snprintf(link, sizeof link, "/proc/%d/cwd", getpid());
    SHOW(access(link, F_OK));
    const pid_t child = fork();
    if (child == 0)
        return execl(arguments[0], arguments[0], "child", NULL);
    int status = -1;
    SHOW(waitpid(child, &status, 0) == child);
    SHOW(status);
    SHOW(sender == child);
    printf("id of child %d\n", child);
    return 0;
}
