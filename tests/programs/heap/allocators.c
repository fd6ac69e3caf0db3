/* One function for each way to allocate, so that each has its own known counts. */
#define _GNU_SOURCE
#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>

#define CASE __attribute__((noinline)) static void

static void *volatile block;
static volatile size_t too_much = SIZE_MAX / 2;

CASE use_malloc(void)
{
    for (int i = 0; i < 10; i++) {
        block = malloc(100);
        free(block);
    }
}

CASE use_calloc(void)
{
    block = calloc(7, 11);
    free(block);
}

CASE use_realloc(void)
{
    block = realloc(NULL, 10);
    block = realloc(block, 200000);
    block = reallocarray(block, 3, 10);
    free(block);
}

CASE use_aligned(void)
{
    void *aligned = NULL;
    if (posix_memalign(&aligned, 64, 1) == 0)
        free(aligned);
    free(block = aligned_alloc(64, 128));
    free(block = memalign(256, 20));
    free(block = valloc(300));
}

CASE fail(void)
{
    void *kept = malloc(5), *unset = &kept;
    block = malloc(too_much);
    block = calloc(too_much, 4);
    if (realloc(kept, too_much) != NULL || reallocarray(kept, too_much, 4) != NULL ||
        posix_memalign(&unset, 3, 8) == 0)
        abort();
    free(block);
    free(kept);
}

CASE use_many(void)
{
    enum {
        COUNT = 20000
    };
    static void *blocks[COUNT];
    for (int i = 0; i < COUNT; i++)
        blocks[i] = malloc(i % 100 + 1);
    for (int i = 0; i < COUNT; i++)
        free(blocks[i * 7919 % COUNT]);
}

int main(int argc, char **argv)
{
    (void)argv;
    use_malloc();
    use_calloc();
    use_realloc();
    use_aligned();
    use_many();
    if (argc > 1)
        fail();
    return 0;
}
