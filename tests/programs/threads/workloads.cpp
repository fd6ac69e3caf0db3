// Usage: workloads WAY [REPEATS]
// Threads work together in that way. It prints a sum that is the same under any schedule, and then
// a hash of the order in which things happened.
#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace
{

using namespace std::chrono_literals;

std::atomic<unsigned long> sum, order;

__attribute__((noinline)) void work(unsigned thread, unsigned amount)
{
    volatile unsigned long total = 0;
    for (unsigned i = 0; i < amount; i++)
        total = total + i;
    sum += total;
    order = order * 31 + thread;
}

void in_threads(unsigned count, const std::function<void(unsigned)> &body)
{
    std::vector<std::thread> threads;
    threads.reserve(count);
    for (unsigned i = 0; i < count; i++)
        threads.emplace_back(body, i);
    for (std::thread &thread : threads)
        thread.join();
}

void queue()
{
    constexpr unsigned items = 1000;
    std::mutex mutex;
    std::condition_variable changed;
    std::deque<unsigned> waiting;
    in_threads(4, [&](unsigned thread) {
        const bool produces = thread < 2;
        for (unsigned i = 0; i < items; i++) {
            std::unique_lock<std::mutex> lock(mutex);
            changed.wait(lock, [&] { return produces ? waiting.size() < 8 : !waiting.empty(); });
            const unsigned item = produces ? i : waiting.front();
            produces ? waiting.push_back(item) : waiting.pop_front();
            changed.notify_all();
            lock.unlock();
            work(thread, item);
        }
    });
}

void hand_over(const std::function<void()> &relax)
{
    std::atomic<unsigned> turn{0};
    in_threads(2, [&](unsigned thread) {
        for (unsigned i = 0; i < 200; i++) {
            while (turn.load() != thread)
                relax();
            work(thread, 100);
            turn = 1 - thread;
        }
    });
}

void pause_once()
{
#if defined(__aarch64__)
    __asm__ volatile("yield");
#else
    __builtin_ia32_pause();
#endif
}

void spin_locks()
{
    std::atomic_flag lock = ATOMIC_FLAG_INIT;
    in_threads(4, [&](unsigned thread) {
        for (unsigned i = 0; i < 300; i++) {
            while (lock.test_and_set(std::memory_order_acquire)) {
            }
            work(thread, 1000);
            lock.clear(std::memory_order_release);
        }
    });
}

void stealing()
{
    constexpr unsigned workers = 4;
    struct {
        std::mutex mutex;
        std::deque<unsigned> depths;
    } queues[workers];
    std::atomic<unsigned> open{1};
    queues[0].depths.push_back(10);
    in_threads(workers, [&](unsigned thread) {
        for (unsigned victim = thread; open > 0;) {
            std::unique_lock<std::mutex> lock(queues[victim].mutex);
            if (queues[victim].depths.empty()) {
                lock.unlock();
                victim = (victim + 1) % workers;
                std::this_thread::yield();
                continue;
            }
            const unsigned depth = queues[victim].depths.front();
            queues[victim].depths.pop_front();
            lock.unlock();
            work(thread, 500);
            if (depth > 0) {
                const std::lock_guard<std::mutex> own(queues[thread].mutex);
                queues[thread].depths.insert(queues[thread].depths.begin(), 2, depth - 1);
                open += 2;
            }
            open--;
            victim = thread;
        }
    });
}

void timed_waits()
{
    std::mutex mutex;
    std::condition_variable finished;
    bool is_finished = false;
    in_threads(3, [&](unsigned thread) {
        if (thread > 0) {
            std::unique_lock<std::mutex> lock(mutex);
            while (!finished.wait_for(lock, thread * 3ms, [&] { return is_finished; }))
                work(thread, 0);
            return;
        }
        for (unsigned i = 0; i < 10; i++) {
            work(thread, 300000);
            std::this_thread::sleep_for(2ms);
        }
        const std::lock_guard<std::mutex> lock(mutex);
        is_finished = true;
        finished.notify_all();
    });
}

// Two threads spin until a third has slept.
void spin_on_sleeper()
{
    std::atomic<bool> is_awake{false};
    in_threads(3, [&](unsigned thread) {
        if (thread == 0) {
            std::this_thread::sleep_for(300ms);
            is_awake = true;
        }
        while (!is_awake) {
        }
        work(thread, 10);
    });
}

// This loop makes progress that no register shows.
unsigned long rounds;

inline __attribute__((always_inline)) void count_round()
{
#if defined(__aarch64__)
    __asm__ volatile("ldr x9, [%0, #-8]; add x9, x9, #1; str x9, [%0, #-8]; mov x9, #0"
                     :
                     : "r"(&rounds + 1)
                     : "x9", "memory");
#else
    __asm__ volatile("incq %0" : "+m"(rounds));
#endif
}

void count_until_told()
{
    std::atomic<bool> is_told{false};
    in_threads(2, [&](unsigned thread) {
        if (thread == 0) {
            std::this_thread::sleep_for(20ms);
            is_told = true;
        }
        while (!is_told)
            count_round();
    });
    sum = rounds > 1000000;
}

void come_and_go()
{
    for (unsigned i = 0; i < 30; i++)
        in_threads(5, [](unsigned thread) { work(thread, thread * 1000); });
    std::thread([] { std::this_thread::sleep_for(1h); }).detach();
}

} // namespace

int main(int count, char **arguments)
{
    const std::map<std::string, std::function<void()>> ways = {
        {"queue", queue},
        {"spin", [] { hand_over([] {}); }},
        {"pause", [] { hand_over(pause_once); }},
        {"yield", [] { hand_over(std::this_thread::yield); }},
        {"spin_locks", spin_locks},
        {"stealing", stealing},
        {"timed_waits", timed_waits},
        {"spin_on_sleeper", spin_on_sleeper},
        {"count_until_told", count_until_told},
        {"come_and_go", come_and_go}};
    const auto way = ways.find(count > 1 ? arguments[1] : "");
    if (way == ways.end())
        return 2;
    for (unsigned long left = count > 2 ? std::stoul(arguments[2]) : 1; left > 0; left--)
        way->second();
    std::printf("sum %lu\norder %lu\n", sum.load(), order.load());
    return 0;
}
