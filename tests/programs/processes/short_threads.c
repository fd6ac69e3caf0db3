/* Twenty threads, one after another, that each allocate and free one block. */
#include <pthread.h>
#include <stdlib.h>

static void *task(void *unused)
{
    free(malloc(10));
    return unused;
}

int main(void)
{
    for (int i = 0; i < 20; i++) {
        pthread_t thread;
        pthread_create(&thread, NULL, task, NULL);
        pthread_join(thread, NULL);
    }
    return 0;
}
