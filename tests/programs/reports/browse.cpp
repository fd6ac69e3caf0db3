// Two threads, two regions, a heap, and overloads of which one's name is a glob for the other's.
#include "cgprof.h"

#include <cstdlib>
#include <pthread.h>

namespace
{
volatile int sink;
void *volatile block;
} // namespace

extern "C" __attribute__((noinline)) void spin(int rounds)
{
    for (int i = 0; i < rounds; i++)
        sink = sink + 1; // SPIN
}

__attribute__((noinline)) void parse(const char *text)
{
    spin(3000 + *text);
}

__attribute__((noinline)) void parse(char *text)
{
    spin(20000 + *text);
    for (int i = 0; i < 7; i++) {
        block = malloc(100000); // ALLOCATE
        free(block);
    }
}

extern "C" void *worker(void *)
{
    spin(9000);
    return nullptr;
}

int main(int argc, char **)
{
    pthread_t thread;
    pthread_create(&thread, nullptr, worker, nullptr);
    pthread_join(thread, nullptr);
    char text[] = "a";
    CGPROF_REGION_BEGIN("first");
    parse("b");
    CGPROF_REGION_END("first");
    CGPROF_REGION_BEGIN("second");
    for (int i = 0; i < argc; i++)
        parse(text);
    CGPROF_REGION_END("second");
    return 0;
}
