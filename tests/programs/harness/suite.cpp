// Google Benchmarks whose cost is known: spin(n) runs 2n instructions.
// The variables LOOP and SET_UP scale the timed and the untimed work, without a new build.
#include "work.h"

#include <benchmark/benchmark.h>

#include <cstdio>
#include <cstdlib>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <vector>

namespace
{

long scale(const char *name)
{
    const char *value = std::getenv(name);
    return value != nullptr ? std::strtol(value, nullptr, 10) : 1;
}

const long loop = 1000 * scale("LOOP");
const long set_up = 1000 * scale("SET_UP");

inline void spin(long rounds)
{
    COUNT_DOWN(rounds);
}

void range_for(benchmark::State &state)
{
    spin(set_up);
    const long rounds = loop * state.range(0);
    for ([[maybe_unused]] auto _ : state)
        spin(rounds);
    spin(set_up);
}
BENCHMARK(range_for)->Arg(1)->Arg(3);

void plain(benchmark::State &state)
{
    while (state.KeepRunning())
        spin(loop);
}
BENCHMARK(plain)->Name("odd <a[1]> (b|c)+ $^.*?{2} \\");
BENCHMARK(plain)->Name("own")->Iterations(7);
BENCHMARK(plain)->Name("own")->Iterations(5)->Repetitions(1);
BENCHMARK(plain)->Name("repeated")->Repetitions(1);
BENCHMARK(plain)->Name("repeated")->Repetitions(4)->MinTime(100)->UseManualTime();
BENCHMARK(plain)->Name("threads")->Threads(3)->UseRealTime();

void batch(benchmark::State &state)
{
    while (state.KeepRunningBatch(30))
        spin(30 * loop);
}
BENCHMARK(batch);

struct Paused : benchmark::Fixture {
    void SetUp(benchmark::State & /*state*/) override
    {
        data.assign(set_up, 1);
    }
    std::vector<long> data;
};

BENCHMARK_F(Paused, fixture)(benchmark::State &state)
{
    for ([[maybe_unused]] auto _ : state) {
        state.PauseTiming();
        spin(set_up);
        state.ResumeTiming();
        spin(loop);
    }
}

// The cases below are not among the known costs.

void extra_delegates(benchmark::State &state)
{
    for ([[maybe_unused]] auto _ : state)
        std::thread(spin, 100 * loop).join();
}
BENCHMARK(extra_delegates);

void extra_allocates_seldom(benchmark::State &state)
{
    long round = 0;
    for ([[maybe_unused]] auto _ : state) {
        if (++round % 40 == 0 && loop > 1000) {
            std::vector<char> block(1);
            benchmark::DoNotOptimize(block.data());
        }
    }
}
BENCHMARK(extra_allocates_seldom);

void extra_skips(benchmark::State &state)
{
    plain(state);
    state.SkipWithError("the result is wrong");
}
BENCHMARK(extra_skips);

void extra_starts_a_program(benchmark::State &state)
{
    for ([[maybe_unused]] auto _ : state) {
        const pid_t child = fork();
        if (child == 0)
            _exit(execl("./loop", "loop", nullptr));
        waitpid(child, nullptr, 0);
    }
}
BENCHMARK(extra_starts_a_program)->Iterations(2);

BENCHMARK(plain)->Name("extra_twice");
BENCHMARK(plain)->Name("extra_twice");

} // namespace

int main(int argc, char **argv)
{
    std::printf("A banner from process %d, which is no benchmark\n", getpid());
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
