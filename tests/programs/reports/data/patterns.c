/* Ways to miss the cache, and each one mended, in a region each. It is C and C++. A comment
 * marks each line that the tests look for. */
#include "cgprof.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
#define NEW(Type, count) (new Type[count]())
#else
#define NEW(Type, count) ((Type *)calloc(count, sizeof(Type)))
#endif
#define APART __attribute__((noinline))
#define BARRIER() __asm__ volatile("" ::: "memory")
#define IN_REGION(name, work)                                                                      \
    do {                                                                                           \
        CGPROF_REGION_BEGIN(name);                                                                 \
        for (int round = 0; round < ROUNDS; round++) {                                             \
            work;                                                                                  \
            BARRIER();                                                                             \
        }                                                                                          \
        CGPROF_REGION_END(name);                                                                   \
    } while (0)

enum {
    ROUNDS = 4,
    COUNT = 1 << 13,
    ROWS = 1000,
    COLUMNS = 100,
    FEW_ROWS = 128,
    POWER_OF_TWO = 1024,
    PADDED = POWER_OF_TWO + 16
};

typedef struct Particle {
    float x, y, z, vx, vy, vz;
    char name[40];
} Particle;

typedef struct Node {
    struct Node *next;
    long value;
} Node;

typedef struct Account {
    long key;
    char owner[112];
    struct {
        int opened, closed;
    } dates;
    long balance;
    char notes[120];
} Account;

typedef struct Balance {
    long key, balance;
} Balance;

static struct Counters {
    long produced, consumed;
} counters __attribute__((aligned(64)));

static struct {
    long produced __attribute__((aligned(64)));
    long consumed __attribute__((aligned(64)));
} padded_counters;

static long total __attribute__((aligned(64)));
static volatile long sink;
static pthread_barrier_t meeting;

APART static void move_particles(Particle *particles)
{
    for (int i = 0; i < COUNT; i++)
        particles[i].x += particles[i].vx; /* moves particles */
}

APART static void move_arrays(float *x, const float *vx)
{
    for (int i = 0; i < 8 * COUNT; i++)
        x[i] += vx[i];
}

APART static void sum_columns(const int *cells, long rows, long width)
{
    long sum = 0;
    for (long column = 0; column < COLUMNS; column++) {
        for (long row = 0; row < rows; row++) {
            sum += cells[row * width + column]; /* walks columns */
            BARRIER();
        }
    }
    sink = sum;
}

APART static void sum_rows(const int *cells)
{
    long sum = 0;
    for (long i = 0; i < (long)ROWS * COLUMNS; i++)
        sum += cells[i];
    sink = sum;
}

/* A generator of full period visits every node. */
APART static void link_nodes(Node *nodes, int multiplier)
{
    for (int i = 0; i < 2 * COUNT; i++)
        nodes[i].next = &nodes[(i * multiplier + 1) % (2 * COUNT)];
}

APART static void follow(const Node *node)
{
    long sum = 0;
    for (int i = 0; i < 2 * COUNT; i++, node = node->next)
        sum += node->value;
    sink = sum;
}

APART static void sum_accounts(const Account *accounts)
{
    long sum = 0;
    for (int i = 0; i < COUNT; i++)
        sum += accounts[i].key ^ accounts[i].balance;
    sink = sum;
}

APART static void sum_balances(const Balance *balances)
{
    long sum = 0;
    for (int i = 0; i < 2 * COUNT; i++)
        sum += balances[i].key ^ balances[i].balance;
    sink = sum;
}

APART static void use_scratch(size_t size)
{
    for (int i = 0; i < 5; i++) {
        char *volatile scratch = (char *)malloc(size); /* allocates scratch */
        memset(scratch, 1, size);
        sink = *(volatile char *)scratch != 0;
        free(scratch);
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): the built-in writes it
APART static void count(long *counter)
{
    for (int i = 0; i < COUNT; i++)
        __atomic_fetch_add(counter, 1, __ATOMIC_RELAXED); /* counts */
}

static void *count_all(void *is_producer)
{
    pthread_barrier_wait(&meeting);
    IN_REGION("false-sharing", count(is_producer ? &counters.produced : &counters.consumed));
    IN_REGION("mended-false-sharing",
              count(is_producer ? &padded_counters.produced : &padded_counters.consumed));
    IN_REGION("true-sharing", count(&total));
    pthread_barrier_wait(&meeting);
    return NULL;
}

// NOLINTBEGIN(clang-analyzer-unix.Malloc): the blocks live to the end
int main(void)
{
    Particle *particles = NEW(Particle, COUNT); /* allocates particles */
    float *x = NEW(float, 8L * COUNT);
    float *vx = NEW(float, 8L * COUNT);
    IN_REGION("structs", move_particles(particles));
    IN_REGION("mended-structs", move_arrays(x, vx));

    int *table = NEW(int, (long)ROWS *COLUMNS); /* allocates table */
    IN_REGION("columns", sum_columns(table, ROWS, COLUMNS));
    IN_REGION("mended-columns", sum_rows(table));

    int *image = NEW(int, (long)FEW_ROWS *PADDED); /* allocates image */
    IN_REGION("power-of-two", sum_columns(image, FEW_ROWS, POWER_OF_TWO));
    IN_REGION("mended-power-of-two", sum_columns(image, FEW_ROWS, PADDED));

    Node *nodes = NEW(Node, 2L * COUNT); /* allocates nodes */
    link_nodes(nodes, 4005);
    IN_REGION("chase", follow(nodes));
    link_nodes(nodes, 1);
    IN_REGION("mended-chase", follow(nodes));

    Account *accounts = NEW(Account, COUNT); /* allocates accounts */
    Balance *balances = NEW(Balance, 2L * COUNT);
    IN_REGION("hot-and-cold", sum_accounts(accounts));
    IN_REGION("mended-hot-and-cold", sum_balances(balances));

    IN_REGION("filling", use_scratch(1 << 16));
    IN_REGION("mended-filling", use_scratch(16));

    pthread_t consumer;
    pthread_barrier_init(&meeting, NULL, 2);
    pthread_create(&consumer, NULL, count_all, NULL);
    count_all(&consumer);
    return pthread_join(consumer, NULL);
}
// NOLINTEND(clang-analyzer-unix.Malloc)
