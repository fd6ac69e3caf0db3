/* The functions behind a change in a count: against the baseline, or between runs. */
#ifndef ANNOTATE_ANALYSIS_GATE_CHANGES_H
#define ANNOTATE_ANALYSIS_GATE_CHANGES_H

#include "analysis/gate/gate.h"

/* Both must have the quantity. */
Changes gate_explain(const Measurement *old, const Measurement *new, const char *quantity);

/* Sets the outcome's `spread` and `varying`. */
void gate_find_variation(Outcome *outcome);

#endif
