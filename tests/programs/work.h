/* work(n) runs n million instructions and a few, so that a function's cost tells what ran in it. */
#ifndef TESTS_WORK_H
#define TESTS_WORK_H

#define FUNCTION __attribute__((noinline, noclone, used))

/* Runs two instructions for each round. `rounds` is a variable, and ends as 0. */
#if defined(__aarch64__)
#define COUNT_DOWN(rounds)                                                                         \
    __asm__ volatile("1: subs %0, %0, #1; b.ne 1b" : "+r"(rounds) : : "cc", "memory")
#else
#define COUNT_DOWN(rounds) __asm__ volatile("1: dec %0; jnz 1b" : "+r"(rounds) : : "cc", "memory")
#endif

static inline __attribute__((always_inline)) void work(long millions)
{
    long rounds = millions * 500000;
    COUNT_DOWN(rounds);
}

#endif
