/* Works until each kind of timer has rung, and prints how far it had got and what the timer says.
 */
#define _GNU_SOURCE
#include <poll.h>
#include <sys/time.h>
#include <sys/timerfd.h>

#include "threads/cases.h"

static volatile unsigned long rounds, rounds_at_signal;

static void note(int signal)
{
    (void)signal;
    rounds_at_signal = rounds;
}

static void *work(void *name)
{
    while (rounds_at_signal == 0)
        rounds++;
    printf("%s %lu\n", (const char *)name, rounds_at_signal);
    rounds = rounds_at_signal = 0;
    return NULL;
}

static void interval_timer(int which, int signal, char *name)
{
    struct itimerval setting = {.it_value.tv_usec = 20000};
    handle(signal, note, 0);
    setitimer(which, &setting, NULL);
    getitimer(which, &setting);
    printf("%s_left %ld\n", name, setting.it_value.tv_usec);
    work(name);
}

int main(void)
{
    interval_timer(ITIMER_REAL, SIGALRM, "real");
    interval_timer(ITIMER_VIRTUAL, SIGVTALRM, "virtual");
    interval_timer(ITIMER_PROF, SIGPROF, "profile");

    timer_t timer;
    struct itimerspec setting = {.it_value.tv_nsec = 20000000}, left;
    timer_create(CLOCK_PROCESS_CPUTIME_ID, NULL, &timer);
    timer_settime(timer, 0, &setting, NULL);
    timer_gettime(timer, &left);
    printf("posix_left %ld\n", left.it_value.tv_nsec / 1000);
    work("posix");

    const int fd = timerfd_create(CLOCK_MONOTONIC, 0);
    timerfd_settime(fd, 0, &setting, NULL);
    timerfd_gettime(fd, &left);
    printf("timerfd_left %ld\n", left.it_value.tv_nsec / 1000);
    unsigned long polls = 0;
    while (poll(&(struct pollfd){fd, POLLIN, 0}, 1, 0) == 0)
        polls++;
    printf("timerfd %lu\n", polls);

    const pthread_t worker = start(work, "thread");
    usleep(20000);
    pthread_kill(worker, SIGALRM);
    return (int)join(worker);
}
