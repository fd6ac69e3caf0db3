/* Runs the benchmarks of cgprof check under the tool. */
#ifndef ANNOTATE_RUN_BENCHMARKS_H
#define ANNOTATE_RUN_BENCHMARKS_H

#include "analysis/gate/gate.h"

typedef struct {
    uint32_t at_once, repeat;
    bool quiet;
    Warn *warn;
} RunPlan;

/* Fills in one zeroed outcome for each benchmark: its runs, or why it is broken. False if nothing
 * could be run. */
bool benchmarks_run(Suite *suite, const RunPlan *plan, Outcome *outcomes, Error *error);

#endif
