/* Finds a suite's benchmarks, measures each, and sees whether the counts can be trusted. */
#include "run/benchmarks.h"

#include "analysis/gate/measure.h"
#include "base/text.h"
#include "cgprof_config.h"
#include "run/clock_probe.h"
#include "run/harness.h"
#include "run/keep.h"
#include "run/launch.h"
#include "run/tool_runs.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

/* Job i is run i / count of outcome i % count. */
typedef struct {
    const RunPlan *plan;
    ARRAY(Outcome *) outcomes;
    size_t ended;
} Runs;

static bool take_profile(const Profile *profile, bool *is_last, void *context, Error *error)
{
    return measure_add(context, profile, is_last, error);
}

static bool collect(const ToolRun *run, Measurement *measurement, Error *error)
{
    measurement_add_fact(measurement, FACT_CONTEXT, "cgprof: " PACKAGE_VERSION);
    Measuring measuring = measure_begin(measurement, run->benchmark);
    const bool ok = tool_run_read(run, DETAIL_HEAP | DETAIL_CONTEXTS | DETAIL_OWN_LINES,
                                  take_profile, &measuring, error) &&
                    measure_validate(&measuring, error);
    measure_end(&measuring);
    return ok;
}

static void on_ended(const ToolRun *run, void *context)
{
    Runs *runs = context;
    const RunPlan *plan = runs->plan;
    const size_t count = runs->outcomes.count;
    Outcome *outcome = runs->outcomes.items[run->index % count];
    Measurement *measurement = &outcome->runs[run->index / count];
    Error error;
    const bool ok = (plan->keep == NULL || run->index >= count ||
                     keep_profiles(plan->keep, measurement->name, run->folder, &error)) &&
                    tool_run_ended_well(run, &error) && collect(run, measurement, &error);
    if (!ok && outcome->verdict != VERDICT_BROKEN) {
        outcome->verdict = VERDICT_BROKEN;
        outcome->problem = error;
        outcome->log = tool_run_log(run);
    }
    if (plan->quiet)
        return;
    fprintf(stderr, "[%zu/%zu] ", ++runs->ended, count * plan->repeat);
    text_write(stderr, measurement->name, SYNTAX_PLAIN);
    if (ok)
        fprintf(stderr, ": %s Ir%s\n", unit_text(measurement->unit, measurement->totals[0]).text,
                unit_suffix(measurement->unit, "Ir"));
    else
        fputs(": broken\n", stderr);
}

/* A pipe could be read only once, and in pieces of any size. */
static bool check_inputs(const Suite *suite, Error *error)
{
    for (size_t i = 0; i < suite->benchmarks.count; i++) {
        const char *input = suite->benchmarks.items[i].input;
        struct stat file;
        if (input == NULL || strcmp(input, "/dev/null") == 0)
            continue;
        if (stat(input, &file) != 0)
            return FAIL(error, "cannot open the input %s: %s", input, strerror(errno));
        if (!S_ISREG(file.st_mode))
            return FAIL(error, "the input %s is not a regular file", input);
    }
    return true;
}

static bool measure_all(Suite *suite, const RunPlan *plan, Outcomes *outcomes, Error *error)
{
    Runs runs = {.plan = plan};
    for (size_t i = 0; i < outcomes->count; i++) {
        Outcome *outcome = &outcomes->items[i];
        outcome->runs = memory_zeroed(plan->repeat, sizeof *outcome->runs);
        while (outcome->run_count < plan->repeat)
            outcome->runs[outcome->run_count++] = measurement_make(outcome->benchmark->name);
        if (outcome->verdict != VERDICT_BROKEN)
            ARRAY_PUSH(runs.outcomes, outcome);
    }
    BenchmarkList list = {0};
    for (size_t i = 0; i < runs.outcomes.count * plan->repeat; i++)
        ARRAY_PUSH(list, runs.outcomes.items[i % runs.outcomes.count]->benchmark);
    if (!plan->quiet)
        fprintf(stderr, "[0/%zu] measuring; randomness is predictable in these runs\n", list.count);
    const bool ok = tool_runs_execute(suite, &list, plan->at_once, on_ended, &runs, error);
    free(list.items);
    free(runs.outcomes.items);
    return ok;
}

bool benchmarks_run(Suite *suite, const RunPlan *plan, Outcomes *outcomes, Error *error)
{
    return launch_find_tool(plan->warn, error) && check_inputs(suite, error) &&
           harness_find_benchmarks(suite, plan->at_once, outcomes, error) &&
           measure_all(suite, plan, outcomes, error) &&
           clock_probe_run(suite, plan, outcomes, error);
}
