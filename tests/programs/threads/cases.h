/* For programs that print what the kernel answers in many cases. A test compares that with a run
 * without Valgrind, so no line may depend on the schedule. */
#ifndef CGPROF_TESTS_CASES_H
#define CGPROF_TESTS_CASES_H

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static inline void show(const char *what, long result)
{
    printf("%s: %ld\n", what, result == -1 ? -(long)errno : result);
}

#define SHOW(call) show(#call, (long)(call))

static inline pthread_t start(void *(*body)(void *), void *argument)
{
    pthread_t thread;
    pthread_create(&thread, NULL, body, argument);
    return thread;
}

static inline long join(pthread_t thread)
{
    void *result;
    pthread_join(thread, &result);
    return (long)result;
}

static inline void *result_of(long result)
{
    return (void *)(result == -1 ? -(long)errno : result); /* NOLINT(performance-no-int-to-ptr) */
}

/* Long enough for another thread to get to its wait. */
static inline void settle(void)
{
    usleep(60000);
}

static inline void handle(int signal, void (*handler)(int), int flags)
{
    sigaction(signal, &(struct sigaction){.sa_handler = handler, .sa_flags = flags}, NULL);
}

static inline struct timespec soon(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    time.tv_nsec += 10000000;
    return (struct timespec){time.tv_sec + time.tv_nsec / 1000000000, time.tv_nsec % 1000000000};
}

#endif
