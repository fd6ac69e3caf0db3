/* Usage: deadlines WAY MILLISECONDS. Without arguments it lists the ways.
 * Repeats one kind of short wait until its clock says that the time has passed, and prints how many
 * it took. */
#define _GNU_SOURCE
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sem.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <sys/wait.h>

#include "threads/cases.h"

#define STEP_MICROSECONDS 50000

static int ends[2];

static void receive_time_out(void)
{
    setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){0, STEP_MICROSECONDS},
               sizeof(struct timeval));
    recv(ends[0], &(char){0}, 1, 0);
}

static void semaphore_time_out(void)
{
    const int set = semget(IPC_PRIVATE, 1, 0600);
    semtimedop(set, &(struct sembuf){.sem_op = -1}, 1,
               &(struct timespec){0, STEP_MICROSECONDS * 1000L});
    semctl(set, 0, IPC_RMID);
}

static void sleeping_child(void)
{
    if (fork() == 0)
        _exit(usleep(STEP_MICROSECONDS));
    wait(NULL);
}

static void sleeping_program(void)
{
    if (fork() == 0)
        _exit(execlp("sleep", "sleep", "0.05", NULL));
    wait(NULL);
}

static void quick_child(void)
{
    if (fork() == 0)
        _exit(0);
    wait(NULL);
}

/* It ends when this process has. */
static void start_talker(void)
{
    static int has_started;
    if (has_started++ || fork() != 0)
        return;
    close(ends[0]);
    while (usleep(STEP_MICROSECONDS) == 0 && send(ends[1], "", 1, MSG_NOSIGNAL) == 1) {
    }
    _exit(0);
}

static void read_from_child(void)
{
    start_talker();
    recv(ends[0], &(char){0}, 1, 0);
}

static void poll_child(void)
{
    start_talker();
    if (poll(&(struct pollfd){ends[0], POLLIN, 0}, 1, 20000) == 1)
        recv(ends[0], &(char){0}, 1, 0);
}

static void unread_timer(void)
{
    static int timer;
    if (timer == 0) {
        timer = timerfd_create(CLOCK_MONOTONIC, 0);
        timerfd_settime(timer, 0, &(struct itimerspec){{0, 1000000}, {0, 1000000}}, NULL);
    }
}

static const struct {
    const char *name;
    void (*wait)(void);
} ways[] = {{"receive", receive_time_out},      {"semaphore", semaphore_time_out},
            {"sleeping_child", sleeping_child}, {"sleeping_program", sleeping_program},
            {"quick_child", quick_child},       {"read_from_child", read_from_child},
            {"poll_child", poll_child},         {"unread_timer", unread_timer}};

static long milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

int main(int count, char **arguments)
{
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        if (count < 3)
            puts(ways[i].name);
        if (count < 3 || strcmp(arguments[1], ways[i].name) != 0)
            continue;
        long waits = 0;
        for (const long end = milliseconds() + strtol(arguments[2], NULL, 10); milliseconds() < end;
             waits++)
            ways[i].wait();
        printf("%ld\n", waits);
    }
    return 0;
}
