/* What signals between threads, and from timers, do to each kind of wait. */
#define _GNU_SOURCE
#include <poll.h>
#include <semaphore.h>
#include <stdint.h>
#include <sys/file.h>
#include <sys/signalfd.h>
#include <sys/time.h>
#include <sys/timerfd.h>

#include "threads/cases.h"

static int ends[2];
static volatile sig_atomic_t handled;
static sem_t never;

static void count(int signal)
{
    (void)signal;
    handled++;
}

static sigset_t only(int signal)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, signal);
    return set;
}

static void block(int signal)
{
    const sigset_t set = only(signal);
    pthread_sigmask(SIG_BLOCK, &set, NULL);
}

static void *read_byte(void *unused)
{
    (void)unused;
    return result_of(read(ends[0], &(char){0}, 1));
}

static void *sleep_long(void *unused)
{
    (void)unused;
    struct timespec left = {0};
    return result_of(
        nanosleep(&(struct timespec){5, 0}, &left) == -1 && errno == EINTR ? left.tv_sec : 0);
}

static void *take_never(void *unused)
{
    (void)unused;
    return result_of(sem_wait(&never));
}

static void *await_signal(void *unused)
{
    (void)unused;
    const sigset_t set = only(SIGUSR2);
    siginfo_t info;
    return result_of(sigwaitinfo(&set, &info) == SIGUSR2 && info.si_pid == getpid());
}

static long interrupt(void *(*body)(void *), int signal, int flags)
{
    handle(signal, count, flags);
    SHOW(pipe(ends));
    const pthread_t thread = start(body, NULL);
    settle();
    pthread_kill(thread, signal);
    settle();
    return write(ends[1], "", 1) == 1 ? join(thread) : 0;
}

static void between_threads(void)
{
    sem_init(&never, 0, 0);
    SHOW(interrupt(read_byte, SIGUSR1, 0));
    SHOW(interrupt(read_byte, SIGUSR1, SA_RESTART));
    SHOW(interrupt(read_byte, SIGBUS, 0));
    SHOW(interrupt(sleep_long, SIGUSR1, SA_RESTART));
    SHOW(interrupt(take_never, SIGRTMIN, 0));
    SHOW(handled);

    block(SIGUSR2);
    pthread_t thread = start(await_signal, NULL);
    settle();
    kill(getpid(), SIGUSR2);
    SHOW(join(thread));

    thread = start(take_never, NULL);
    settle();
    SHOW(setgid(getgid())); /* libc has every thread do it, by a signal */
    pthread_cancel(thread);
    SHOW(join(thread) == (long)PTHREAD_CANCELED);
}

static void temporary_masks(void)
{
    const sigset_t others = only(SIGHUP), blocked = only(SIGUSR2);
    sigset_t after;
    handled = 0;
    handle(SIGUSR2, count, SA_RESTART);
    raise(SIGUSR2);
    SHOW(sigsuspend(&others));
    raise(SIGUSR2);
    SHOW(ppoll(NULL, 0, &(struct timespec){0, 1000000}, &blocked));
    SHOW(ppoll(NULL, 0, NULL, &others));
    pthread_sigmask(SIG_BLOCK, NULL, &after);
    SHOW(sigismember(&after, SIGUSR2) * 10 + sigismember(&after, SIGHUP));
    SHOW(sigtimedwait(&blocked, NULL, &(struct timespec){0, 1000000}));
    SHOW(handled);
}

static void ring_soon(void)
{
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 30000}, NULL);
}

static void post(union sigval value)
{
    sem_post(value.sival_ptr);
}

static void timers(void)
{
    handle(SIGALRM, count, 0);
    SHOW(alarm(100));
    SHOW(alarm(0));
    ring_soon();
    SHOW(pause());
    ring_soon();
    SHOW(sem_wait(&never));
    const int holder = open("/", O_RDONLY), waiter = open("/", O_RDONLY);
    flock(holder, LOCK_EX | LOCK_NB);
    ring_soon();
    SHOW(flock(waiter, LOCK_EX));
    close(holder);

    timer_t timer;
    timer_create(CLOCK_REALTIME,
                 &(struct sigevent){{.sival_ptr = &never},
                                    .sigev_notify = SIGEV_THREAD,
                                    .sigev_notify_function = post},
                 &timer);
    timer_settime(timer, TIMER_ABSTIME, &(struct itimerspec){.it_value = soon(CLOCK_REALTIME)},
                  NULL);
    SHOW(sem_wait(&never));

    /* Expirations that come while its signal is pending send no further one. */
    const sigset_t set = only(SIGRTMIN + 1);
    const int signals = signalfd(-1, &set, SFD_NONBLOCK);
    struct signalfd_siginfo records[4];
    block(SIGRTMIN + 1);
    timer_create(CLOCK_MONOTONIC, &(struct sigevent){{7}, SIGRTMIN + 1, SIGEV_SIGNAL, {{0}}},
                 &timer);
    timer_settime(timer, 0, &(struct itimerspec){{0, 10000000}, {0, 10000000}}, NULL);
    settle();
    SHOW(read(signals, records, sizeof records));
    SHOW(records[0].ssi_int);
    SHOW(records[0].ssi_overrun >= 4);
    SHOW(timer_delete(timer));

    uint64_t expirations = 0;
    const int ticks = timerfd_create(CLOCK_MONOTONIC, 0), copy = dup(ticks);
    timerfd_settime(ticks, 0, &(struct itimerspec){{0, 10000000}, {0, 10000000}}, NULL);
    close(ticks);
    settle();
    SHOW(read(copy, &expirations, sizeof expirations));
    SHOW(expirations >= 5);
    SHOW(poll(&(struct pollfd){copy, POLLIN, 0}, 1, -1));
}

static void *end_soon(void *unused)
{
    settle();
    return unused;
}

/* The other thread ends while this one is in the kernel, so none is left to ring the timer. */
static void timer_of_last_thread(void)
{
    const int holder = open(".", O_RDONLY), waiter = open(".", O_RDONLY);
    flock(holder, LOCK_EX);
    handle(SIGALRM, count, 0);
    const pthread_t thread = start(end_soon, NULL);
    ualarm(150000, 0);
    SHOW(flock(waiter, LOCK_EX));
    join(thread);
    close(holder);
}

int main(void)
{
    between_threads();
    temporary_masks();
    timer_of_last_thread();
    timers();
    return 0;
}
