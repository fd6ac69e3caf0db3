/* One thread takes a lock again and again, until another has got it once. The lock is free for a
 * few instructions in each round. Usage: greedy mutex|spin idle|busy|asleep|yielding */
#include <sched.h>
#include <stdatomic.h>
#include <string.h>

#include "threads/cases.h"

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static atomic_flag spin_lock = ATOMIC_FLAG_INIT;
static int spins;
static volatile int is_done, has_started, work;

static void lock(void)
{
    if (!spins)
        pthread_mutex_lock(&mutex);
    while (spins && atomic_flag_test_and_set(&spin_lock))
        continue;
}

static void unlock(void)
{
    if (spins)
        atomic_flag_clear(&spin_lock);
    else
        pthread_mutex_unlock(&mutex);
}

static void *hog(void *way)
{
    const int steps = strcmp(way, "busy") == 0 ? 20 : 0, sleeps = strcmp(way, "asleep") == 0;
    const int yields = strcmp(way, "yielding") == 0;
    for (int has_seen = 0; !has_seen;) {
        lock();
        has_started = 1;
        for (int i = 0; i < steps; i++)
            work++;
        if (sleeps)
            usleep(100);
        for (int i = 0; i < 2 * yields; i++)
            work += sched_yield() + 1;
        has_seen = is_done;
        unlock();
    }
    return NULL;
}

/* Time must not jump to this thread's deadline while the others can still get on. */
static void *watch(void *unused)
{
    sleep(10);
    _exit(1);
    return unused;
}

int main(int count, char **arguments)
{
    if (count != 3)
        return 2;
    spins = strcmp(arguments[1], "spin") == 0;
    start(watch, NULL);
    const pthread_t thread = start(hog, arguments[2]);
    while (!has_started)
        usleep(1000);
    for (int i = 0; i < 3; i++) {
        usleep(1000);
        lock();
        is_done = i == 2;
        unlock();
    }
    return (int)join(thread);
}
