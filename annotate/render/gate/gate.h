/* The reports of cgprof check. */
#ifndef ANNOTATE_RENDER_GATE_GATE_H
#define ANNOTATE_RENDER_GATE_GATE_H

#include "analysis/gate/gate.h"
#include "base/text.h"

typedef void GateRenderer(FILE *out, const Outcome *outcomes, size_t count);

GateRenderer render_gate_text, render_gate_markdown, render_gate_junit, render_gate_bencher;

/* The pieces of the text report that the others share. */
const char *gate_verdict_name(Verdict verdict);
void gate_write_outcome(FILE *out, const Outcome *outcome);
void gate_write_tally(FILE *out, const Outcome *outcomes, size_t count);

/* Such as "+1,200 (+3.10%)". */
void gate_write_difference(FILE *out, Cost before, Cost after);

#endif
