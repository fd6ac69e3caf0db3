/* Runs a pair. Each measured run follows a run of the same routine that warms the caches.
 *
 *   PAIR           runs each routine once in a region, "fast" or "slow", and prints the cause
 *   PAIR ROUNDS    times them in turn, and prints the best seconds of the fast and the slow one */
#define _GNU_SOURCE
#include "pair.h"

#include "../../../include/cgprof.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

typedef uint64_t Routine(void);

uint64_t run_number;

void fail(const char *what)
{
    perror(what);
    exit(1);
}

/* The upper halves of two steps of Knuth's linear congruential generator. */
uint64_t random_next(void)
{
    static uint64_t state = 1;
    const uint64_t first = state * 6364136223846793005U + 1442695040888963407U;
    state = first * 6364136223846793005U + 1442695040888963407U;
    return (first >> 32 << 32) | state >> 32;
}

uint32_t *random_order(uint32_t count)
{
    uint32_t *order = allocate(count * sizeof *order);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t other = random_next() % (i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    return order;
}

void *allocate(size_t bytes)
{
    char *block = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED)
        fail("mmap");
    madvise(block, bytes, MADV_NOHUGEPAGE); /* fails only if the kernel has no huge pages */
    for (size_t offset = 0; offset < bytes; offset += 4096)
        block[offset] = 0;
    return block;
}

static void run(Routine *routine)
{
    run_number++;
    routine();
}

static void run_in_region(Routine *routine, const char *name)
{
    run(routine);
    CGPROF_REGION_BEGIN(name);
    run(routine);
    CGPROF_REGION_END(name);
}

static double seconds_of(Routine *routine)
{
    struct timespec start, end;
    run(routine);
    clock_gettime(CLOCK_MONOTONIC, &start);
    run(routine);
    clock_gettime(CLOCK_MONOTONIC, &end);
    return (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) / 1e9;
}

int main(int argc, char **argv)
{
    set_up();
    if (argc < 2) {
        run_in_region(fast, "fast");
        run_in_region(slow, "slow");
        puts(planted_cause);
        return 0;
    }
    if (fast() != slow()) {
        fprintf(stderr, "%s: the two routines give different results\n", argv[0]);
        return 1;
    }
    double best_fast = INFINITY, best_slow = INFINITY;
    for (long rounds = strtol(argv[1], NULL, 10); rounds > 0; rounds--) {
        best_fast = fmin(best_fast, seconds_of(fast));
        best_slow = fmin(best_slow, seconds_of(slow));
    }
    printf("%.9f %.9f\n", best_fast, best_slow);
    return 0;
}
