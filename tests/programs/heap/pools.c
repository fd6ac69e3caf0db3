/* Allocators of a program's own. The first argument names one case, whose counts are known. */
#include <stdlib.h>
#include <string.h>
#include <valgrind.h>

#define FUNCTION __attribute__((noinline, used))

static char fixed_memory[1 << 20];
static char *top;
static void *volatile block;
static int pool, other_pool;

FUNCTION static void *announce(size_t size)
{
    VALGRIND_MALLOCLIKE_BLOCK(top, size, 0, 0);
    return (top += size) - size;
}

FUNCTION static void *take(void *from, size_t size)
{
    VALGRIND_MEMPOOL_ALLOC(from, top, size);
    return (top += size) - size;
}

FUNCTION static char *get_supply(size_t size)
{
    return top = malloc(size);
}

static void in_fixed_memory(void)
{
    top = fixed_memory;
    for (int i = 0; i < 1000; i++)
        block = announce(64);
    VALGRIND_FREELIKE_BLOCK(fixed_memory, 0);
    VALGRIND_RESIZEINPLACE_BLOCK(block, 64, 100, 0);
}

static void in_a_block_from_malloc(void)
{
    for (int round = 0; round < 3; round++) {
        char *supply = get_supply(100000);
        for (int i = 0; i < 1000; i++)
            block = announce(64);
        free(supply);
    }
}

static void behind_a_header(void)
{
    for (int i = 0; i < 20000; i++) {
        char *supply = get_supply(16 + 8);
        top += 16;
        block = announce(8);
        VALGRIND_FREELIKE_BLOCK(block, 0);
        free(supply);
    }
}

static void every_pool_request(void)
{
    char *supply = get_supply(4096);
    VALGRIND_CREATE_MEMPOOL(&pool, 0, 0);
    for (int i = 0; i < 10; i++)
        block = take(&pool, 100);
    VALGRIND_MEMPOOL_FREE(&pool, supply);
    VALGRIND_MOVE_MEMPOOL(&pool, &other_pool);
    if (RUNNING_ON_VALGRIND &&
        (VALGRIND_MEMPOOL_EXISTS(&pool) || !VALGRIND_MEMPOOL_EXISTS(&other_pool)))
        abort();
    VALGRIND_MEMPOOL_CHANGE(&other_pool, block, supply + 2000, 300);
    VALGRIND_MEMPOOL_TRIM(&other_pool, supply, 350); /* keeps two, and half of a third */
    VALGRIND_DESTROY_MEMPOOL(&other_pool);
    free(supply);
}

static void pool_within_a_pool(void)
{
    char *supply = get_supply(8192);
    VALGRIND_CREATE_MEMPOOL_EXT(&pool, 0, 0,
                                VALGRIND_MEMPOOL_METAPOOL | VALGRIND_MEMPOOL_AUTO_FREE);
    top = take(&pool, 4096);
    for (int i = 0; i < 10; i++)
        block = announce(32);
    VALGRIND_MEMPOOL_FREE(&pool, supply);
}

/* The second block reaches into the slack that malloc leaves. */
static void past_the_end(void)
{
    char *supply = get_supply(1020);
    for (int round = 0; round < 2; round++) {
        top = supply;
        char *first = announce(512), *second = announce(512);
        VALGRIND_FREELIKE_BLOCK(first, 0);
        VALGRIND_FREELIKE_BLOCK(second, 0);
    }
    free(supply);
}

/* Requests that make no sense, in an order that the seed in SEED decides. */
static void at_random(void)
{
    char *supplies[4] = {0};
    const char *seed = getenv("SEED");
    srand(seed != NULL ? atoi(seed) : 0);
    for (int i = 0; i < 5000; i++) {
        char **supply = &supplies[rand() % 4];
        char *address = (*supply != NULL ? *supply : fixed_memory + 4096) + (rand() % 40 - 4) * 32L;
        const size_t size = rand() % 50 != 0 ? (size_t)rand() % 300 : ~(size_t)0 >> rand() % 64;
        int *which = rand() % 2 ? &pool : &other_pool;
        switch (rand() % 12) {
        case 0:
            *supply = realloc(*supply, 1 + rand() % 1000);
            break;
        case 1:
            VALGRIND_FREELIKE_BLOCK(address, 0);
            VALGRIND_MEMPOOL_FREE(which, address);
            break;
        case 2:
            VALGRIND_RESIZEINPLACE_BLOCK(address, 0, size, 0);
            break;
        case 3:
            VALGRIND_MEMPOOL_CHANGE(which, address, address + 32, size);
            break;
        case 4:
            VALGRIND_MEMPOOL_TRIM(which, address, size);
            break;
        case 5:
            VALGRIND_MOVE_MEMPOOL(which, &pool);
            break;
        default:
            top = address;
            block = rand() % 2 ? announce(size) : take(which, size);
        }
    }
    for (int i = 0; i < 4; i++)
        free(supplies[i]);
}

FUNCTION static void *checked_realloc(void *old, size_t size)
{
    void *grown = realloc(old, size);
    if (grown == NULL)
        abort();
    return grown;
}

static void growing_in_place(void)
{
    void *grown = NULL;
    for (size_t size = 100; size <= 1000; size += 100)
        grown = checked_realloc(grown, size);
    free(grown);
}

/* A name of tcmalloc's, in a program without it. */
FUNCTION static void *tc_new(const char *name)
{
    return malloc(strlen(name));
}

static void namesake(void)
{
    free(tc_new("four"));
}

/* These tell Valgrind nothing. */
FUNCTION static void *arena_get(const char *label, size_t count, size_t size)
{
    static char *end;
    const size_t bytes = count * size + (label == NULL);
    if (top == NULL || top + bytes > end)
        end = get_supply(1000) + 1000;
    return (top += bytes) - bytes;
}

FUNCTION static int arena_grow(void *old, size_t size, void **result)
{
    *result = old != NULL && size < 1000 ? arena_get("grown", 1, size) : NULL;
    return *result == NULL;
}

FUNCTION static void arena_put(const char *label, void *old)
{
    block = label != NULL ? old : NULL;
}

FUNCTION static void undeclared(void)
{
    void *grown = NULL;
    for (int i = 0; i < 100; i++)
        arena_put("block", arena_get("block", 5, 10));
    if (arena_grow(arena_get("small", 1, 10), 30, &grown) != 0 ||
        arena_grow(grown, 5000, &grown) == 0)
        abort();
}

static inline __attribute__((always_inline)) void *inlined_get(size_t size)
{
    block = top;
    return (top += size) - size;
}

FUNCTION static void inlined(void)
{
    top = fixed_memory;
    block = inlined_get(10);
}

FUNCTION static void freed_in_secret(void)
{
    arena_put("block", arena_get("block", 1, 10));
    block = arena_get("block", 1, 10);
    top -= 10;
    block = arena_get("block", 1, 10);
}

int main(int count, char **words)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } cases[] = {{"fixed", in_fixed_memory},     {"malloc", in_a_block_from_malloc},
                 {"header", behind_a_header},    {"requests", every_pool_request},
                 {"nested", pool_within_a_pool}, {"undeclared", undeclared},
                 {"inlined", inlined},           {"secret", freed_in_secret},
                 {"overhang", past_the_end},     {"random", at_random},
                 {"growing", growing_in_place},  {"namesake", namesake}};
    for (size_t i = 0; count > 1 && i < sizeof cases / sizeof cases[0]; i++) {
        if (strcmp(words[1], cases[i].name) == 0)
            cases[i].run();
    }
    return 0;
}
