/* Why hot code takes its cycles, in words. Both write nothing without the cycle model's events. */
#ifndef ANNOTATE_RENDER_TEXT_VERDICTS_H
#define ANNOTATE_RENDER_TEXT_VERDICTS_H

#include "render/text/columns.h"
#include "render/text/report.h"

/* A line under a row of these columns, if its costs have a notable share of the cycles. */
void render_verdict(FILE *out, const TextReport *report, const CostColumns *columns,
                    const Cost *costs);

/* In place of own lines: the functions with the most self cycles. */
void render_function_verdicts(FILE *out, const TextReport *report);

#endif
