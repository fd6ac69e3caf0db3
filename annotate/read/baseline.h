/* Reads the baseline of cgprof check. docs/check.md describes it. */
#ifndef ANNOTATE_READ_BASELINE_H
#define ANNOTATE_READ_BASELINE_H

#include "base/error.h"
#include "model/measurement.h"

/* An empty file is an empty baseline. Call baseline_free even after an error. */
bool read_baseline(Baseline *baseline, const char *path, Error *error);

#endif
