/* What the gate says about Cycles beyond its limit. A measurement keeps Cycles, the four stalls and
 * Mispredicts as quantities; the other details only give the verdicts of a run's own lines. */
#ifndef ANNOTATE_ANALYSIS_GATE_CYCLE_NOTES_H
#define ANNOTATE_ANALYSIS_GATE_CYCLE_NOTES_H

#include "analysis/gate/gate.h"

/* Notes if Ir and Cycles went opposite ways, and which stalls moved if a finding is about Cycles.
 */
void gate_note_cycles(Outcome *outcome, const Measurement *baseline);

/* Gives a change in Cycles its `why`. The costs are by each side's quantities, or NULL. `details`
 * is the new side's LINE_CYCLE_EVENTS, or NULL. */
void gate_explain_cycles(Change *change, const Measurement *old, const Cost *before,
                         const Measurement *new, const Cost *after, const Cost *details);

/* Whether the two totals went opposite ways. */
bool gate_cycles_oppose_ir(const Measurement *old, const Measurement *new);

bool quantity_is_cycles(const char *quantity);

#endif
