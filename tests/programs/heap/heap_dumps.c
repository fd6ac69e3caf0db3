/* Allocates, resizes and frees at random from several calling contexts, and dumps in between.
 * Usage: heap_dumps DUMPS STEPS_PER_DUMP [crowd]
 * With "crowd" it makes more contexts half-way than a part can hold. */
#include <callgrind.h>
#include <cgprof.h>
#include <pthread.h>
#include <stdlib.h>

enum {
    SLOTS = 64
};

static void *slots[SLOTS];
static unsigned seed = 1;
static long steps;

static unsigned below(unsigned limit)
{
    return (unsigned)rand_r(&seed) % limit;
}

__attribute__((noinline)) static void fill(void **slot)
{
    free(*slot);
    *slot = malloc(1 + below(3000));
}

__attribute__((noinline)) static void resize(void **slot)
{
    *slot = realloc(*slot, 1 + below(300));
}

__attribute__((noinline)) static void fill_in_region(void **slot)
{
    CGPROF_REGION_BEGIN("inner");
    fill(slot);
    CGPROF_REGION_END("inner");
}

static void *churn(void *unused)
{
    for (long step = below((unsigned)steps + 1); step > 0; step--) {
        void **slot = &slots[below(SLOTS)];
        const unsigned action = below(4);
        if (action == 0) {
            fill(slot);
        } else if (action == 1) {
            resize(slot);
        } else if (action == 2) {
            fill_in_region(slot);
        } else {
            free(*slot);
            *slot = NULL;
        }
    }
    return unused;
}

/* Each level triples the calling contexts, and each innermost one keeps a block. */
#define LEVEL(name, callee)                                                                        \
    __attribute__((noinline)) static void name##_a(void)                                           \
    {                                                                                              \
        callee();                                                                                  \
    }                                                                                              \
    __attribute__((noinline)) static void name##_b(void)                                           \
    {                                                                                              \
        callee();                                                                                  \
    }                                                                                              \
    __attribute__((noinline)) static void name(void)                                               \
    {                                                                                              \
        name##_a();                                                                                \
        name##_b();                                                                                \
        callee();                                                                                  \
    }

static void *volatile kept;

__attribute__((noinline)) static void keep(void)
{
    kept = malloc(10);
}

LEVEL(keep_3, keep)
LEVEL(keep_9, keep_3)
LEVEL(keep_27, keep_9)
LEVEL(keep_81, keep_27)
LEVEL(keep_243, keep_81)
LEVEL(keep_729, keep_243)
LEVEL(keep_2187, keep_729)
LEVEL(keep_6561, keep_2187)
LEVEL(keep_19683, keep_6561)
LEVEL(keep_59049, keep_19683)

int main(int count, char **arguments)
{
    if (count < 3)
        return 1;
    steps = strtol(arguments[2], NULL, 10);
    keep_243();
    for (long dump = strtol(arguments[1], NULL, 10); dump > 0; dump--) {
        pthread_t thread;
        if (dump == 5 && (pthread_create(&thread, NULL, churn, NULL) || pthread_join(thread, NULL)))
            return 1;
        if (dump == 2 && count > 3)
            keep_59049();
        if (dump == 3) {
            churn(NULL);
            CALLGRIND_ZERO_STATS;
        }
        churn(NULL);
        CALLGRIND_DUMP_STATS;
    }
    return 0;
}
