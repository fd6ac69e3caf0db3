/* Serves each byte of its standard input, and answers with a line. A digit runs that many million
 * instructions in `serve`, `a` allocates a block that it keeps, and `u` gives up root. It starts
 * with a million in `start_up`. With an argument a second thread does all that, and if that is
 * `alone` the main thread ends. */
#include "work.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void *volatile kept;

FUNCTION static void start_up(void)
{
    work(1);
}

FUNCTION static void serve(int millions)
{
    work(millions);
}

static inline __attribute__((always_inline)) int next_request(char *request)
{
    return write(STDOUT_FILENO, "ready\n", 6) == 6 && read(STDIN_FILENO, request, 1) == 1;
}

FUNCTION static void *loop(void *unused)
{
    start_up();
    for (char request; next_request(&request);) {
        if (request == 'a')
            kept = malloc(1000);
        else if (request != 'u')
            serve(request - '0');
        else if (setuid(65534) != 0)
            break;
    }
    return unused;
}

int main(int count, char **words)
{
    pthread_t thread;
    if (count < 2)
        return loop(NULL) != NULL;
    if (pthread_create(&thread, NULL, loop, NULL) != 0)
        return 1;
    if (strcmp(words[1], "alone") == 0)
        pthread_exit(NULL);
    return pthread_join(thread, NULL);
}
