/* The columns of a table with self and inclusive costs: every metric of one kind, and before them
 * the first metric of the other kind. A profile without calls gets the self costs alone. */
#ifndef ANNOTATE_RENDER_TEXT_LAYOUT_H
#define ANNOTATE_RENDER_TEXT_LAYOUT_H

#include "render/text/columns.h"
#include "render/text/report.h"
#include "render/text/terminal.h"

/* Points into itself, so it cannot be copied. */
typedef struct {
    bool inclusive;   /* the kind that has every metric */
    MetricList first; /* empty if there is no other kind */
    CostColumns other, costs;
    char self_title[48], inclusive_title[48];
} Layout;

/* With shares, if the report shows them. */
void layout_columns(CostColumns *columns, const TextReport *report, const MetricList *metrics);

void layout_init(Layout *layout, const TextReport *report, bool inclusive);
void layout_fit(Layout *layout, const Cost *self, const Cost *inclusive);
void layout_write_titles(FILE *out, const Layout *layout);

/* Costs that are NULL are left blank. `estimated` is about the inclusive ones. */
void layout_write(FILE *out, const Layout *layout, const Cost *self, const Cost *inclusive,
                  bool estimated);

#endif
