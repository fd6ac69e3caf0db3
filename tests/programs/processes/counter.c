/* Prints how far the processor's own counter moves in a reading, a sleep and some work. */
#include <stdio.h>
#include <unistd.h>

#include "work.h"

static unsigned long ticks(void)
{
#if defined(__aarch64__)
    unsigned long value;
    __asm__ volatile("isb; mrs %0, cntvct_el0" : "=r"(value));
    return value;
#else
    return __builtin_ia32_rdtsc();
#endif
}

int main(void)
{
    const unsigned long start = ticks(), after_reading = ticks();
    usleep(20000);
    const unsigned long after_sleep = ticks();
    work(35);
    const unsigned long after_work = ticks();
    printf("reading %lu\nsleep %lu\nwork %lu\n", after_reading - start, after_sleep - after_reading,
           after_work - after_sleep);
#if defined(__aarch64__)
    unsigned long frequency;
    __asm__ volatile("mrs %0, cntfrq_el0" : "=r"(frequency));
    printf("frequency %lu\n", frequency);
#endif
    return 0;
}
