/* Writes the baseline of cgprof check. */
#ifndef ANNOTATE_RENDER_GATE_BASELINE_H
#define ANNOTATE_RENDER_GATE_BASELINE_H

#include "model/measurement.h"

#include <stdio.h>

/* Sorts the benchmarks first. */
void render_baseline(FILE *out, Baseline *baseline);

#endif
