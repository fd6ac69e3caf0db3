/* Functions that call each other in cycles, as a parser's do, in the main thread and in as many
 * others as the argument says. Nearly all the work is in scan(), under list(). */
#include <pthread.h>
#include <stdlib.h>

static void value(int depth);

static void scan(void)
{
    for (volatile int i = 0; i < 1000; i++)
        continue;
}

static inline __attribute__((always_inline)) void keep(void)
{
    free(malloc(8));
}

static void pair(int depth)
{
    keep();
    value(depth - 1);
}

static void list(int depth)
{
    value(depth - 1);
    if (depth % 2 == 0)
        pair(depth);
    value(depth - 1);
}

static void value(int depth)
{
    if (depth == 0)
        scan();
    else
        list(depth);
}

static void *parse(void *unused)
{
    value(2);
    return unused;
}

int main(int argc, char **argv)
{
    value(7);
    for (long left = argc > 1 ? strtol(argv[1], NULL, 10) : 0; left > 0; left--) {
        pthread_t thread;
        if (pthread_create(&thread, NULL, parse, NULL) != 0 || pthread_join(thread, NULL) != 0)
            abort();
    }
    return 0;
}
