/* How the settings and the context of two measurements differ. */
#ifndef ANNOTATE_ANALYSIS_GATE_FACTS_H
#define ANNOTATE_ANALYSIS_GATE_FACTS_H

#include "analysis/gate/gate.h"

/* Adds a note for each fact that only one has, with those of one key together. Of options and
 * flags it gives only the words that differ. `labels` start the notes. True if a setting differs.
 */
bool facts_compare(const Measurement *old, const Measurement *new, const char *const labels[2],
                   Notes *notes);

#endif
