/* The own lines and functions behind a change in a count: against the baseline, or between runs. */
#ifndef ANNOTATE_ANALYSIS_GATE_CHANGES_H
#define ANNOTATE_ANALYSIS_GATE_CHANGES_H

#include "analysis/gate/gate.h"

#define OTHER_LINES "(other lines)"
#define NO_OWN_LINE "(no own line)"

/* Keeps it if it is among the largest. */
void changes_add(Changes *changes, Change change);

/* A few cycles move with every edit, and need no explaining. */
void changes_drop_minor_whys(Changes *changes);

/* Both must have the quantity. */
Changes gate_explain(const Measurement *old, const Measurement *new, const char *quantity);

/* line_changes.c: likewise by own lines. Empty unless both have some. */
Changes gate_explain_lines(const Measurement *old, const Measurement *new, const char *quantity);

/* Sets the outcome's `spread` and `varying`. */
void gate_find_variation(Outcome *outcome);

#endif
