/* Finds the benchmarks that a harness runs in one program. Each becomes a benchmark of its own,
 * with a command and tool options that measure it alone, in a process of its own. */
#ifndef ANNOTATE_RUN_HARNESS_H
#define ANNOTATE_RUN_HARNESS_H

#include "analysis/gate/gate.h"

/* Adds an outcome without runs for each chosen benchmark of the suite, or for each that its harness
 * has. A harness that gives none has a broken one. False if nothing could be run. */
bool harness_find_benchmarks(Suite *suite, size_t at_once, Outcomes *outcomes, Error *error);

/* Whether a baseline's entry is one that the harness gave for this benchmark, and would give again
 * if the program still had it. Never if the command chooses among them. */
bool harness_would_find(Suite *suite, const Benchmark *origin, const Measurement *entry);

#endif
