/* Turns a benchmark's limits, which can have globs, into limits on one figure each. */
#ifndef ANNOTATE_ANALYSIS_GATE_EXPAND_H
#define ANNOTATE_ANALYSIS_GATE_EXPAND_H

#include "analysis/gate/gate.h"

/* Fills in the outcome's `limits` from its first run, and gives all runs the derived events that
 * those need. A glob that matches nothing stays as it is, so that it fails as a name would. */
void gate_expand_limits(Outcome *outcome);

#endif
