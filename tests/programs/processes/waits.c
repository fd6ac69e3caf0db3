/* Waits 50 ms in each way, and prints how long that took by its own clock and by the kernel's. */
#define _GNU_SOURCE
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

enum {
    MILLISECONDS = 50,
    MILLION = 1000000
};

static long long own_time(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1000LL * MILLION + now.tv_nsec;
}

/* In hundredths of a second. Files under /proc are not pinned. */
static long long kernel_time(void)
{
    double seconds = 0;
    FILE *uptime = fopen("/proc/uptime", "r");
    const int found = fscanf(uptime, "%lf", &seconds);
    fclose(uptime);
    return found == 1 ? (long long)(seconds * 100 + 0.5) : 0;
}

static struct timespec deadline(clockid_t clock)
{
    const long long end = own_time(clock) + (long long)MILLISECONDS * MILLION;
    return (struct timespec){end / (1000LL * MILLION), end % (1000LL * MILLION)};
}

static void report(const char *way)
{
    static long long own, kernel;
    if (way != NULL)
        printf("%s %lld %lld\n", way, (own_time(CLOCK_MONOTONIC) - own) / MILLION,
               (kernel_time() - kernel) * 10);
    own = own_time(CLOCK_MONOTONIC);
    kernel = kernel_time();
}

static void wait_until_deadlines(void)
{
    struct timespec end = deadline(CLOCK_MONOTONIC);
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, NULL);
    report("clock_nanosleep");

    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
    pthread_mutex_lock(&mutex);
    end = deadline(CLOCK_REALTIME);
    pthread_cond_timedwait(&condition, &mutex, &end);
    report("pthread_cond_timedwait");

    sem_t semaphore;
    sem_init(&semaphore, 0, 0);
    end = deadline(CLOCK_MONOTONIC);
    sem_clockwait(&semaphore, CLOCK_MONOTONIC, &end);
    report("sem_clockwait");

    uint64_t expirations;
    const int timer = timerfd_create(CLOCK_REALTIME, 0);
    timerfd_settime(timer, TFD_TIMER_ABSTIME,
                    &(struct itimerspec){.it_value = deadline(CLOCK_REALTIME)}, NULL);
    if (read(timer, &expirations, sizeof expirations) > 0)
        report("timerfd");
}

static void ignore(int number)
{
    (void)number;
}

int main(void)
{
    report(NULL);
    usleep(MILLISECONDS * 1000);
    report("usleep");
    poll(NULL, 0, MILLISECONDS);
    report("poll");
    select(0, NULL, NULL, NULL, &(struct timeval){.tv_usec = MILLISECONDS * 1000L});
    report("select");
    epoll_wait(epoll_create1(0), &(struct epoll_event){0}, 1, MILLISECONDS);
    report("epoll_wait");
    wait_until_deadlines();

    sigset_t alarm, none;
    sigemptyset(&alarm);
    sigaddset(&alarm, SIGALRM);
    sigprocmask(SIG_BLOCK, &alarm, &none);
    signal(SIGALRM, ignore);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = MILLISECONDS * 1000L}, NULL);
    sigsuspend(&none);
    report("setitimer");
    return 0;
}
