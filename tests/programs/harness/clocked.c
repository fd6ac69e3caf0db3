/* Programs that use the clock. The argument chooses one; only those named steered-* let it decide
 * how much they work. */
#include "work.h"

#include <cgprof.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum {
    MILLISECOND = 1000000, /* of virtual time, in nanoseconds and in instructions */
    ROUNDS = 50
};

static volatile sig_atomic_t has_rung;

static long now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000L * MILLISECOND + time.tv_nsec;
}

static void work_for(long milliseconds)
{
    long rounds = milliseconds * MILLISECOND / 2;
    COUNT_DOWN(rounds);
}

static void ring(int number)
{
    (void)number;
    has_rung = 1;
}

static void work_until_deadline(void)
{
    for (const long start = now(); now() - start < 30L * MILLISECOND;)
        work_for(1);
}

static void work_until_alarm(void)
{
    signal(SIGALRM, ring);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 30000}, NULL);
    while (!has_rung)
        work_for(1);
}

static void calibrate(void)
{
    const long start = now();
    work_for(20);
    work_for(20 * (100L * MILLISECOND / (now() - start)));
}

/* It logs its progress, sleeps, waits by spinning, and gives up at a time-out that is close. */
static void work_ordinarily(void)
{
    const long start = now();
    long logged = start;
    for (int round = 0; round < ROUNDS && now() - start < 2L * ROUNDS * MILLISECOND; round++) {
        work_for(1);
        if (now() - logged > 10L * MILLISECOND)
            printf("round %d at %ld\n", round, logged = now());
    }
    usleep(1000);
    for (const long spun = now(); now() - spun < MILLISECOND;)
        continue;
    printf("%g s\n", (double)(now() - start) / 1e9);
}

int main(int argc, char **argv)
{
    const char *name = argc > 1 ? argv[1] : "";
    FILE *runs = fopen("runs", "a");
    if (runs == NULL || fprintf(runs, "%s\n", name) < 0 || fclose(runs) != 0)
        return 1;
    CGPROF_REGION_BEGIN("chosen");
    if (strcmp(name, "steered-deadline") == 0)
        work_until_deadline();
    else if (strcmp(name, "steered-alarm") == 0)
        work_until_alarm();
    else if (strcmp(name, "steered-calibration") == 0)
        calibrate();
    else if (strcmp(name, "ordinary") == 0)
        work_ordinarily();
    CGPROF_REGION_END("chosen");
    CGPROF_REGION_BEGIN("fixed");
    work_for(15);
    CGPROF_REGION_END("fixed");
    return now() < 0;
}
