/* Costs a million instructions before it waits, and ten million after. It waits in the way that its
 * argument names, until its standard input ends. */
#define _GNU_SOURCE
#include "work.h"

#include <poll.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

FUNCTION static void before(void)
{
    work(1);
}

FUNCTION static void after(void)
{
    work(10);
}

static int has_ended(void)
{
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) > 0;
}

static void *read_input(void *unused)
{
    char byte;
    return read(STDIN_FILENO, &byte, 1) == 0 ? unused : NULL;
}

static void *return_at_once(void *unused)
{
    return unused;
}

/* The thread that ran last has ended, and the others are blocked. */
static void wait_in_threads(void)
{
    pthread_t threads[3];
    for (int i = 0; i < 3; i++)
        pthread_create(&threads[i], NULL, i < 2 ? read_input : return_at_once, NULL);
    for (int i = 0; i < 3; i++)
        pthread_join(threads[i], NULL);
}

int main(int count, char **words)
{
    before();
    if (count < 2 || write(STDOUT_FILENO, "waiting\n", 8) < 0)
        return 1;
    if (strcmp(words[1], "reading") == 0)
        read_input(NULL);
    if (strcmp(words[1], "threads") == 0)
        wait_in_threads();
    while (!has_ended()) {
        if (strcmp(words[1], "asleep") == 0)
            sleep(2);
        else
            for (volatile int i = 0; i < 1000000; i++)
                continue;
    }
    after();
    return 0;
}
