/* The comparison of two profiles, for people and for programs. */
#ifndef ANNOTATE_RENDER_DIFF_REPORT_H
#define ANNOTATE_RENDER_DIFF_REPORT_H

#include "analysis/compare/diff.h"

#include <stdio.h>

typedef struct {
    const Diff *diff; /* ranked */
    const char *paths[SIDES];
    MetricList shown;
    size_t max_rows; /* in each list */
} DiffReport;

void render_diff_text(FILE *out, const DiffReport *report);
void render_diff_markdown(FILE *out, const DiffReport *report);
void render_diff_json(FILE *out, const DiffReport *report);

#endif
