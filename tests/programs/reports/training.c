/* A little of all that a merge keeps. Each argument adds rounds, and the first adds paths. */
#include <cgprof.h>
#include <stdlib.h>

static void *volatile kept;
static volatile int sink;

static inline __attribute__((always_inline)) void step(int i)
{
    if (i % 3 == 0)
        sink++;
}

static __attribute__((noinline)) void churn(size_t size)
{
    kept = malloc(size);
    free(kept);
}

int main(int argc, char **argv)
{
    (void)argv;
    if (argc > 1) {
        CGPROF_REGION_BEGIN("extra");
        churn(5000);
        CGPROF_REGION_END("extra");
    }
    CGPROF_REGION_BEGIN("rounds");
    for (int i = 0; i < 37 * argc; i++) {
        step(i);
        churn((size_t)i + 1);
    }
    CGPROF_REGION_END("rounds");
    kept = malloc(100 * (size_t)argc);
    return 0;
}
