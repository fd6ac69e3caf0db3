/* The reports of cgprof history. */
#ifndef ANNOTATE_RENDER_HISTORY_HISTORY_H
#define ANNOTATE_RENDER_HISTORY_HISTORY_H

#include "analysis/gate/history.h"
#include "render/gate/gate.h"

typedef void HistoryRenderer(FILE *out, const History *history);

HistoryRenderer render_history_text, render_history_json, render_history_html;

/* The pieces of the text report that the page shares. */

/* Such as "parse: Ir in main". */
void history_write_figure(FILE *out, const Series *series, Syntax syntax);

/* Its short id, date and subject. */
void history_write_commit(FILE *out, const Commit *commit, Syntax syntax);

/* From the first count to the last, and the number of steps. */
void history_write_span(FILE *out, const History *history, const Series *series, Syntax syntax);

/* The counts on both sides, and whether another commit may be the cause. */
void history_write_step(FILE *out, const Series *series, const Step *step, Syntax syntax);

#endif
