/* work(n) runs n million instructions and a few, so that a function's cost tells what ran in it. */
#ifndef TESTS_WORK_H
#define TESTS_WORK_H

#define FUNCTION __attribute__((noinline, noclone, used))

static inline __attribute__((always_inline)) void work(long millions)
{
    long rounds = millions * 500000;
    __asm__ volatile("1: dec %0; jnz 1b" : "+r"(rounds) : : "cc", "memory");
}

#endif
