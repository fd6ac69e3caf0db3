/* Real time, for deadlines and durations. */
#ifndef ANNOTATE_BASE_CLOCK_H
#define ANNOTATE_BASE_CLOCK_H

#include <time.h>

/* Since some moment in the past. It never goes back. */
static inline double clock_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

#endif
