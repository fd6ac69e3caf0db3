/* --harness=google-benchmark: counts what the library would time, in a fixed number of iterations.
 *
 * The library calls a benchmark's function several times. Each such *run* has one benchmark::State
 * for each thread, and these functions of it are out of line:
 *
 *   State::State        The tool then replaces max_iterations, before the function can read it
 *   StartKeepRunning    Counting starts when it returns, and likewise after ResumeTiming
 *   FinishKeepRunning   Counting stops when it is called, and likewise at PauseTiming
 *   SkipWith*           The measurement is void
 *
 * The first run is a warm-up, and the second is counted. At a third the process is ended, since
 * the library may never find so few iterations long enough. A process runs one benchmark. */
#ifndef CGPROF_RUNTIME_CALLS_GOOGLE_BENCHMARK_H
#define CGPROF_RUNTIME_CALLS_GOOGLE_BENCHMARK_H

#include "model/code/functions.h"

/* Gives the function RULE_HARNESS if it is one of those above. */
void google_benchmark_match(Function *function);
/* For a function with that rule. */
void google_benchmark_enter(const Function *function);
void google_benchmark_leave(const Function *function, Bool returned);

/* Of the counted run in this process: by all threads, and with the rest of the last batch. */
ULong google_benchmark_iterations(void);
Bool google_benchmark_is_over(void);
void google_benchmark_on_fork_child(void);

#endif
