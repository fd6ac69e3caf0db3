#include "runtime/calls/google_benchmark.h"

#include "base/memory.h"
#include "base/warnings.h"
#include "cgprof_format.h"
#include "options/options.h"
#include "runtime/state/collection.h"

#define INLINED_ADVICE " has been inlined. Build Google Benchmark without link-time optimisation."

enum {
    COUNTED_RUN = 1,
    USUAL_ITERATIONS = 100,
    MOST_INSTRUCTIONS = 1000000000
};

typedef enum {
    HOOK_NONE,
    HOOK_CONSTRUCT,
    HOOK_START,
    HOOK_FINISH,
    HOOK_PAUSE,
    HOOK_RESUME,
    HOOK_SKIP
} Hook;

/* How a benchmark::State starts. Programs have this inlined, so it is part of the library's ABI. */
typedef struct {
    ULong total_iterations, batch_leftover, max_iterations;
} StateHead;

static UInt run;             /* from 0 */
static Bool run_has_ended;   /* in some thread; a barrier lets none start after that */
static ULong warm_up_length; /* the instructions that it timed */
static ULong iterations;

static Hook hook_of(const Function *function)
{
    static const HChar *const globs[] = {
        [HOOK_CONSTRUCT] = "benchmark::State::State(*",
        [HOOK_START] = "benchmark::State::StartKeepRunning()*",
        [HOOK_FINISH] = "benchmark::State::FinishKeepRunning()*",
        [HOOK_PAUSE] = "benchmark::State::PauseTiming()*",
        [HOOK_RESUME] = "benchmark::State::ResumeTiming()*",
        [HOOK_SKIP] = "benchmark::State::SkipWith*",
    };
    for (Hook hook = HOOK_CONSTRUCT; hook <= HOOK_SKIP; hook++) {
        if (VG_(string_match)(globs[hook], function->name->text))
            return hook;
    }
    return HOOK_NONE;
}

void google_benchmark_match(Function *function)
{
    /* The copy and move constructors start no run. */
    if (hook_of(function) != HOOK_NONE &&
        !VG_(string_match)("benchmark::State::State(benchmark::State*", function->name->text))
        function->rules |= RULE_HARNESS;
}

/* The same number for all but very long iterations, which would take minutes. Only timed work
 * decides, so that set-up cannot move a result. */
static ULong choose_iterations(void)
{
    if (options.iterations != ITERATIONS_AUTO)
        return options.iterations;
    ULong count = USUAL_ITERATIONS;
    while (count > 1 && count * warm_up_length > MOST_INSTRUCTIONS)
        count /= 10;
    return count;
}

static void enter_constructor(BenchmarkLoop *loop)
{
    run += run_has_ended;
    run_has_ended = False;
    loop->state = arch_argument(&live->registers, 1);
    /* Release 1.8 put the benchmark's name before the number of iterations. */
    loop->arguments[0] = arch_argument(&live->registers, 2);
    loop->arguments[1] = arch_argument(&live->registers, 3);
}

static void leave_constructor(const BenchmarkLoop *loop)
{
    StateHead *head = client_writable(loop->state, sizeof *head);
    if (head == NULL || head->total_iterations != 0 || head->batch_leftover != 0 ||
        (head->max_iterations != loop->arguments[0] &&
         head->max_iterations != loop->arguments[1])) {
        warning_add(CGPROF_WARNING_HARNESS "benchmark::State is not laid out as in releases 1.7 to "
                                           "1.9 of Google Benchmark. Use one of those.");
        return;
    }
    if (options.iterations != ITERATIONS_OWN)
        head->max_iterations = run == COUNTED_RUN ? choose_iterations() : 1;
}

static void set_timed(BenchmarkLoop *loop, Bool is_timed)
{
    const ULong now = live->shared.clock[EVENT_IR];
    if (loop->is_timed && run < COUNTED_RUN)
        warm_up_length += now - loop->timed_since;
    loop->timed_since = now;
    loop->is_timed = is_timed;
    collection_time_thread(is_timed && run == COUNTED_RUN);
}

static void finish_loop(BenchmarkLoop *loop)
{
    const StateHead *head = client_readable(loop->state, sizeof *head);
    if (run == COUNTED_RUN && head != NULL)
        iterations += head->max_iterations + head->batch_leftover;
    run_has_ended = True;
    set_timed(loop, False);
}

void google_benchmark_enter(const Function *function)
{
    BenchmarkLoop *loop = &current_thread->loop;
    if (loop->depth++ > 0 || google_benchmark_is_over())
        return;
    switch (hook_of(function)) {
    case HOOK_CONSTRUCT:
        enter_constructor(loop);
        break;
    case HOOK_START:
        if (loop->state != arch_argument(&live->registers, 1))
            warning_add(CGPROF_WARNING_HARNESS "benchmark::State's constructor" INLINED_ADVICE);
        break;
    case HOOK_FINISH:
        finish_loop(loop);
        break;
    case HOOK_PAUSE:
        if (!loop->is_timed)
            warning_add(CGPROF_WARNING_HARNESS "PauseTiming is called while timing is off. If the "
                                               "benchmark is right, ResumeTiming" INLINED_ADVICE);
        set_timed(loop, False);
        break;
    case HOOK_RESUME:
        if (loop->is_timed)
            warning_add(CGPROF_WARNING_HARNESS "ResumeTiming is called while timing is on. If the "
                                               "benchmark is right, PauseTiming" INLINED_ADVICE);
        break;
    default:
        warning_add(CGPROF_WARNING_HARNESS
                    "it skipped itself. Remove the cause, or leave it out with "
                    "--benchmark_filter=-REGEX in the command.");
        set_timed(loop, False);
        break;
    }
}

void google_benchmark_leave(const Function *function, Bool returned)
{
    BenchmarkLoop *loop = &current_thread->loop;
    tl_assert(loop->depth > 0);
    if (--loop->depth > 0 || !returned || google_benchmark_is_over())
        return;
    const Hook hook = hook_of(function);
    if (hook == HOOK_CONSTRUCT)
        leave_constructor(loop);
    if (hook == HOOK_START || hook == HOOK_RESUME)
        set_timed(loop, True);
}

ULong google_benchmark_iterations(void)
{
    return iterations;
}

Bool google_benchmark_is_over(void)
{
    return run > COUNTED_RUN;
}

void google_benchmark_on_fork_child(void)
{
    iterations = 0;
}
