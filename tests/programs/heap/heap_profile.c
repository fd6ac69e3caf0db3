/* A heap with a known history. Its peak is 1000 + 3 * 200 + 5000 bytes in 5 blocks. */
#include "work.h"

#include <pthread.h>
#include <stdlib.h>

static void *volatile kept, *volatile block;

FUNCTION static void *xmalloc(size_t size)
{
    void *result = malloc(size);
    if (result == NULL)
        abort();
    return result;
}

static inline __attribute__((always_inline)) void *inlined_xmalloc(size_t size)
{
    return block = malloc(size);
}

FUNCTION static void leak(void)
{
    kept = xmalloc(1000);
}

FUNCTION static void churn(void)
{
    for (int i = 0; i < 10; i++)
        free(inlined_xmalloc(24));
}

FUNCTION static void peak(void)
{
    void *small[3];
    for (int i = 0; i < 3; i++)
        small[i] = xmalloc(200);
    block = calloc(1, 5000);
    work(2);
    free(block);
    for (int i = 0; i < 3; i++)
        free(small[i]);
}

FUNCTION static void grow(void)
{
    block = NULL;
    for (size_t size = 16; size <= 128; size *= 2)
        block = realloc(block, size);
}

FUNCTION static void *release(void *given)
{
    free(given);
    return NULL;
}

int main(void)
{
    leak();
    churn();
    peak();
    grow();
    pthread_t thread;
    pthread_create(&thread, NULL, release, block);
    return pthread_join(thread, NULL);
}
