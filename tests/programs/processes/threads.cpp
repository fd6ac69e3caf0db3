// 200 threads are alive at once. Each throws, catches, allocates and works.
#include "work.h"

#include <cstdio>
#include <pthread.h>
#include <stdexcept>
#include <thread>
#include <vector>

static const int thread_count = 200;
static pthread_barrier_t barrier;

extern "C" FUNCTION void task()
{
    try {
        pthread_barrier_wait(&barrier);
        throw std::runtime_error("expected");
    } catch (const std::exception &) {
        work(1);
    }
}

int main()
{
    pthread_barrier_init(&barrier, nullptr, thread_count);
    std::vector<std::thread> threads;
    for (int i = 0; i < thread_count; i++)
        threads.emplace_back(task);
    for (std::thread &thread : threads)
        thread.join();
    std::puts("joined");
}
