/* One function reached by two paths, in two regions and three threads. Only cheap() and dear()
 * allocate, 1 and 100 blocks, so every view has known counts. */
#define _GNU_SOURCE
#include <cgprof.h>
#include <pthread.h>
#include <stdlib.h>

static void cheap(void)
{
    free(malloc(1));
}

static void dear(void)
{
    for (int i = 0; i < 100; i++)
        free(malloc(1));
}

static void run(void (*task)(void))
{
    task();
}

static void a(void)
{
    run(cheap);
}

static void b(void)
{
    run(dear);
}

static void *worker(void *name)
{
    pthread_setname_np(pthread_self(), name);
    b();
    return NULL;
}

static void run_worker(char *name)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, worker, name) != 0 || pthread_join(thread, NULL) != 0)
        abort();
}

int main(void)
{
    CGPROF_REGION_BEGIN("outer");
    a();
    CGPROF_REGION_BEGIN("inner");
    b();
    CGPROF_REGION_END("inner");
    CGPROF_REGION_END("outer");
    run_worker("pool-1");
    run_worker("pool-2");
    return 0;
}
