#include "run/clock_probe.h"

#include "analysis/filter/query.h"
#include "base/text.h"
#include "run/tool_runs.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    TOLERATED_PERCENT = 25,
    TOLERATED_COUNT = 100000 /* on top, since printing a time can be most of a small region */
};

/* A probe that counts this much is steered, so the tool ends it there. */
static Cost steered_count(const Outcome *outcome)
{
    const Cost count = outcome->runs[0].totals[0];
    return count + count / 100 * TOLERATED_PERCENT + TOLERATED_COUNT;
}

static bool add_instructions(const Profile *profile, bool *is_last, void *context, Error *error)
{
    *is_last = true; /* a part of the count can be enough */
    Summary summary = {0};
    const bool ok = query_run(&summary, profile, &(Filter){0}, error);
    *(Cost *)context += summary.totals[0];
    summary_free(&summary);
    return ok;
}

static bool uses_google_benchmark(const Measurement *run)
{
    return measurement_find_function(run, "benchmark::State::StartKeepRunning()") != NULL;
}

static void on_probed(const ToolRun *run, void *context)
{
    Outcome *outcome = ((Outcome **)context)[run->index];
    Cost count = 0;
    Error error;
    const bool is_read = tool_run_read(run, 0, add_instructions, &count, &error);
    if (count >= steered_count(outcome)) {
        outcome->verdict = VERDICT_BROKEN;
        error_set(&outcome->problem,
                  "its work is steered by the clock: with a slower clock it ran over %d%% more "
                  "instructions, so slower code would not show in the count. %s",
                  TOLERATED_PERCENT,
                  uses_google_benchmark(&outcome->runs[0])
                      ? "Use --harness=google-benchmark."
                      : "Give it a fixed amount of work, or count only a --region that has one. "
                        "For Google Benchmark, use --harness=google-benchmark.");
    } else if (!tool_run_ended_well(run, &error) || !is_read) {
        ARRAY_PUSH(outcome->notes,
                   memory_printf("Warning: the clock may steer its work. The second run, which "
                                 "was to tell, failed: %s",
                                 error.text));
    }
}

bool clock_probe_run(Suite *suite, const RunPlan *plan, Outcomes *outcomes, Error *error)
{
    BenchmarkList probes = {0};
    ARRAY(Outcome *) probed = {0};
    for (size_t i = 0; i < outcomes->count; i++) {
        Outcome *outcome = &outcomes->items[i];
        const Benchmark *benchmark = outcome->benchmark;
        if (outcome->verdict == VERDICT_BROKEN || !outcome->runs[0].times_its_work ||
            benchmark->harness == HARNESS_GOOGLE_BENCHMARK)
            continue;
        Benchmark *probe = suite_derive(suite, benchmark, benchmark->name);
        ARRAY_PUSH(probe->options, "--cache-sim=no");
        ARRAY_PUSH(probe->options, "--contexts=no");
        ARRAY_PUSH(probe->options, suite_keep(suite, memory_printf("--clock-probe=%" PRId64,
                                                                   steered_count(outcome))));
        ARRAY_PUSH(probes, probe);
        ARRAY_PUSH(probed, outcome);
        if (!plan->quiet)
            text_write_line(stderr, "Seeing whether the clock steers ", benchmark->name);
    }
    const bool ok =
        tool_runs_execute(suite, &probes, plan->at_once, on_probed, probed.items, error);
    free(probes.items);
    free(probed.items);
    return ok;
}
