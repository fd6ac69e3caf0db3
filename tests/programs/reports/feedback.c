/* Known counts for the exports to compilers. It is C and C++, and can be a shared library.
 * The tests name lines by their distance from the start of their function. */
#include <stdio.h>

#define KEPT __attribute__((noinline))

/* Valgrind runs rep as a loop, and yet it is one instruction. arm64 has none like it. */
#ifdef __x86_64__
#define FILL(bytes, count)                                                                         \
    __asm__ volatile("rep stosb" : "+D"(bytes), "+c"(count) : "a"(1) : "memory")
#else
#define FILL(bytes, count) __asm__ volatile("strb %w1, [%0]" : : "r"(bytes), "r"(count) : "memory")
#endif

static volatile unsigned sink;

static inline __attribute__((always_inline)) void note(unsigned value)
{
    if (value % 10 == 0)
        sink = value;
}

KEPT unsigned common(unsigned value)
{
    return value * 3 + sink;
}

KEPT unsigned rare(unsigned value)
{
    return value * 5 + sink;
}

KEPT void never(void)
{
    puts("never");
}

KEPT void fill(void *bytes, unsigned long count)
{
    FILL(bytes, count);
}

unsigned (*operations[2])(unsigned) = {common, rare};

KEPT unsigned step(unsigned value)
{
    note(value);
    if (sink == 7)
        never();
    return operations[value % 100 == 0](value) + 1;
}

int main(int argc, char **argv)
{
    static char bytes[5000];
    unsigned sum = 0;
    (void)argv;
    for (unsigned i = 0; i < 10000u * (unsigned)argc; i++)
        sum += step(i);
    fill(bytes, sizeof bytes);
    fill(bytes, 0);
    printf("%u %d\n", sum, bytes[4999]);
    return 0;
}
