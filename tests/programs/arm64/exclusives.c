/* Usage: exclusives WAY
 * Threads share memory through arm64's exclusive and atomic accesses, and wait in each of its ways.
 */
#include <string.h>

#include "threads/cases.h"

enum {
    THREADS = 4,
    ADDITIONS = 100000,
    TURNS = 50
};

#define ADD_ATOMICALLY ".arch_extension lse\nstadd %1, %0"

static const char *way;
static unsigned long exclusive, atomic, failures;
static _Alignas(16) unsigned long pair[2];
static volatile long turn;

/* The branches end a superblock, so a turn can end between the load and the store. */
static void *add(void *unused)
{
    unsigned long attempts = 0;
    for (int i = 0; i < ADDITIONS; i++) {
        __asm__ volatile("1: add %1, %1, #1; ldaxr x9, %0; tbnz x9, #63, 1b\n"
                         "add x9, x9, #1; stlxr w10, x9, %0; cbnz w10, 1b"
                         : "+Q"(exclusive), "+r"(attempts)
                         :
                         : "x9", "x10");
        __asm__ volatile("1: ldaxp x9, x11, %0; tbnz x9, #63, 1b\n"
                         "add x9, x9, #1; add x11, x11, #3; stlxp w10, x9, x11, %0; cbnz w10, 1b"
                         : "+Q"(pair)
                         :
                         : "x9", "x10", "x11");
        __asm__ volatile(ADD_ATOMICALLY : "+Q"(atomic) : "r"(1UL));
    }
    __atomic_add_fetch(&failures, attempts - ADDITIONS, __ATOMIC_RELAXED);
    return unused;
}

#define AWAIT_TURN(own, instruction)                                                               \
    for (unsigned long rounds = 0; turn != (own); rounds++)                                        \
    __asm__ volatile(instruction : "+r"(rounds))

static void *take_turns(void *argument)
{
    const long own = argument != NULL;
    for (int i = 0; i < TURNS; i++) {
        if (way[0] == 'y')
            AWAIT_TURN(own, "yield");
        else if (way[0] == 'i')
            AWAIT_TURN(own, "isb");
        else
            AWAIT_TURN(own, "wfe");
        turn = !own;
    }
    return NULL;
}

/* No register shows the progress of these loops. */
static void *count(void *unused)
{
    if (strcmp(way, "count_atomically") == 0) {
        while (turn == 0)
            __asm__ volatile(ADD_ATOMICALLY : "+Q"(atomic) : "r"(1UL));
    }
    while (turn == 0)
        __asm__ volatile(
            "1: ldxr x9, %0; add x9, x9, #1; stxr w10, x9, %0; mov x9, #0; cbnz w10, 1b"
            : "+Q"(exclusive)
            :
            : "x9", "x10");
    return unused;
}

int main(int argument_count, char **arguments)
{
    way = arguments[argument_count - 1];
    if (strcmp(way, "add") == 0) {
        pthread_t threads[THREADS];
        for (int i = 0; i < THREADS; i++)
            threads[i] = start(add, NULL);
        for (int i = 0; i < THREADS; i++)
            join(threads[i]);
        printf("exclusive %lu pair %lu %lu atomic %lu\nfailures %lu\n", exclusive, pair[0], pair[1],
               atomic, failures);
    } else if (strncmp(way, "count", strlen("count")) == 0) {
        const pthread_t counter = start(count, NULL);
        usleep(20000);
        turn = 1;
        join(counter);
        printf("%lu\n", exclusive + atomic);
    } else {
        const pthread_t other = start(take_turns, &way);
        take_turns(NULL);
        join(other);
    }
    return 0;
}
