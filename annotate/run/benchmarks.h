/* Runs the benchmarks of cgprof check under the tool. */
#ifndef ANNOTATE_RUN_BENCHMARKS_H
#define ANNOTATE_RUN_BENCHMARKS_H

#include "analysis/gate/gate.h"

typedef struct {
    uint32_t at_once, repeat;
    bool quiet, uses_cache;
    const char *keep; /* a folder for the profiles (run/keep.h), or NULL */
    Warn *warn;
} RunPlan;

/* Measures the suite in its folder; check, --against and history all do so here. Adds an
 * outcome for each benchmark, also those of a harness, to an empty list: its runs, or why it is
 * broken. False if nothing could be run. Call outcomes_free even then. */
bool benchmarks_run(Suite *suite, const RunPlan *plan, Outcomes *outcomes, Error *error);

#endif
