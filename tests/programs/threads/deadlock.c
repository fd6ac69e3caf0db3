/* Two threads take two locks in opposite orders, and a third reads a pipe that nobody writes to.
 * With an argument, SIGTERM makes the program exit with 7. */
#include "threads/cases.h"

static pthread_mutex_t locks[2] = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER};

static __attribute__((noinline)) void lock_both(int first)
{
    pthread_mutex_lock(&locks[first]);
    settle();
    pthread_mutex_lock(&locks[!first]);
    puts("got both");
}

static void *lock_backwards(void *unused)
{
    lock_both(1);
    return unused;
}

static void *read_own_pipe(void *unused)
{
    int ends[2];
    return pipe(ends) == 0 && read(ends[0], ends, 1) > 0 ? unused : locks;
}

static void leave(int signal)
{
    (void)signal;
    _exit(7);
}

int main(int count, char **arguments)
{
    (void)arguments;
    if (count > 1)
        handle(SIGTERM, leave, 0);
    start(lock_backwards, NULL);
    start(read_own_pipe, NULL);
    lock_both(0);
    return 0;
}
