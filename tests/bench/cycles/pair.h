/* A pair is one file in tuning/ or held_out/ that does a job in a fast and a slow way. It is linked
 * with pair.c, and compiled without automatic vectorisation, so that scalar code stays scalar.
 *
 * The planted cause is fixed before the model first sees the pair. A pair is never changed to suit
 * the model, and the model is never tuned on held_out/. */
#ifndef PAIR_H
#define PAIR_H

#include <stddef.h>
#include <stdint.h>

/* Each pair defines these four. The cause is the ID of a verdict. Both routines return the same
 * checksum for the same run_number, however often they have run. */
extern const char planted_cause[];
void set_up(void);
uint64_t fast(void);
uint64_t slow(void);

/* Differs from run to run, for routines that must not find the last run's lines in the cache. */
extern uint64_t run_number;

uint64_t random_next(void);

/* The numbers below `count`, shuffled. */
uint32_t *random_order(uint32_t count);

/* Zeroed small pages, which have all been touched and are never freed. */
void *allocate(size_t bytes);

/* Ends the program with the text of errno. */
_Noreturn void fail(const char *what);

/* A function that its callers know nothing about, as if it were in another file. */
#define SEPARATE __attribute__((noipa))

static inline void forget_memory(void)
{
    __asm__ volatile("" ::: "memory");
}

/* Repeats a statement, and keeps the compiler from merging the repetitions. */
#define REPEAT(times) for (int left = (times); left > 0; left--, forget_memory())

/* X(100) to X(877): 512 numbers, for generating much code. */
#define TIMES_8(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7)
#define TIMES_64(X, n)                                                                             \
    TIMES_8(X, n##0)                                                                               \
    TIMES_8(X, n##1)                                                                               \
    TIMES_8(X, n##2)                                                                               \
    TIMES_8(X, n##3)                                                                               \
    TIMES_8(X, n##4)                                                                               \
    TIMES_8(X, n##5)                                                                               \
    TIMES_8(X, n##6)                                                                               \
    TIMES_8(X, n##7)
#define TIMES_512(X)                                                                               \
    TIMES_64(X, 1)                                                                                 \
    TIMES_64(X, 2)                                                                                 \
    TIMES_64(X, 3)                                                                                 \
    TIMES_64(X, 4)                                                                                 \
    TIMES_64(X, 5)                                                                                 \
    TIMES_64(X, 6)                                                                                 \
    TIMES_64(X, 7)                                                                                 \
    TIMES_64(X, 8)

typedef uint32_t U32x8 __attribute__((vector_size(32), aligned(4), may_alias));
typedef uint64_t U64x4 __attribute__((vector_size(32), aligned(8), may_alias));

static inline uint32_t sum_u32x8(U32x8 v)
{
    return v[0] + v[1] + v[2] + v[3] + v[4] + v[5] + v[6] + v[7];
}

static inline uint64_t sum_u64x4(U64x4 v)
{
    return v[0] + v[1] + v[2] + v[3];
}

#endif
