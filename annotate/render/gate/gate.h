/* The reports of cgprof check. */
#ifndef ANNOTATE_RENDER_GATE_GATE_H
#define ANNOTATE_RENDER_GATE_GATE_H

#include "analysis/gate/gate.h"
#include "base/text.h"

#define LINES_TITLE "Own line (with its library code)"
#define FUNCTIONS_TITLE "Function (self cost)"

typedef void GateRenderer(FILE *out, const Outcome *outcomes, size_t count);

GateRenderer render_gate_text, render_gate_markdown, render_gate_junit, render_gate_bencher;

/* The pieces of the text report that the others share. */
const char *gate_verdict_name(Verdict verdict);
void gate_write_outcome(FILE *out, const Outcome *outcome);
void gate_write_log(FILE *out, const char *log);
void gate_write_changes(FILE *out, const Changes *changes, const char *const titles[4]);
void gate_write_tally(FILE *out, const Outcome *outcomes, size_t count);

/* A function's name, or such as "a.c:12 in main". The caller frees it. */
char *gate_change_name(const Change *change);

/* What follows that name, such as " (new)" or " (was line 10)". */
void gate_write_remark(FILE *out, const Change *change);

/* Whether the table needs ESTIMATE_TEXT under it. */
bool gate_has_estimate(const Changes *changes);
#define ESTIMATE_TEXT "~ marks an estimate: the calling contexts cannot place all library code."

/* Such as "+1,200 (+3.10%)". */
void gate_write_difference(FILE *out, Unit unit, Cost before, Cost after);

#endif
