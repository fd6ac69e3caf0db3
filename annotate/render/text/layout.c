/* Self and inclusive columns side by side. */
#include "render/text/layout.h"

#include "analysis/summary/inclusive.h"

#include <sys/param.h>

enum {
    NAME_ROOM = 34 /* for a count of calls and the start of a name */
};

void layout_columns(CostColumns *columns, const TextReport *report, const MetricList *metrics)
{
    cost_columns_init(columns, metrics, report->summary->totals);
    if (report->percentages)
        return;
    columns->items[0] = column_make(metrics->items[0].name, 0);
    columns->items[0].metric = &metrics->items[0];
}

void render_narrowed(FILE *out, TextReport *report, uint32_t width)
{
    Layout layout;
    layout_init(&layout, report, false);
    layout_fit(&layout, report->summary->totals, report->summary->totals);
    int used = NAME_ROOM + column_span(&layout.costs.items[0]);
    if (layout.first.count > 0)
        used += column_span(&layout.other.items[0]);
    size_t count = 1;
    for (; count < report->shown.count; count++) {
        used += column_span(&layout.costs.items[count]);
        if (used > (int)width)
            break;
    }
    if (count < report->shown.count)
        fputs("Some events do not fit this terminal's tables; --show=A,B picks the columns.\n",
              out);
    report->shown.count = count;
}

static void retitle(Column *column, const char *title)
{
    column->title = title;
    column->width = MAX(column->width, column_make(title, column->total).width);
}

void layout_init(Layout *layout, const TextReport *report, bool inclusive)
{
    const bool has_calls = inclusive_is_known(report->summary->profile);
    inclusive &= has_calls;
    layout->inclusive = inclusive;
    layout->first = report->shown;
    layout->first.count = 1;
    layout_columns(&layout->other, report, &layout->first);
    layout_columns(&layout->costs, report, &report->shown);
    const char *name = report->shown.items[0].name;
    snprintf(layout->self_title, sizeof layout->self_title, "Self %s", name);
    snprintf(layout->inclusive_title, sizeof layout->inclusive_title, "Inclusive %s", name);
    retitle(&layout->costs.items[0], inclusive ? layout->inclusive_title : layout->self_title);
    retitle(&layout->other.items[0], inclusive ? layout->self_title : layout->inclusive_title);
    if (!has_calls)
        layout->first.count = 0;
}

void layout_fit(Layout *layout, const Cost *self, const Cost *inclusive)
{
    cost_columns_fit(&layout->other, layout->inclusive ? self : inclusive);
    cost_columns_fit(&layout->costs, layout->inclusive ? inclusive : self);
}

void layout_write_titles(FILE *out, const Layout *layout)
{
    cost_columns_write_titles(out, &layout->other);
    cost_columns_write_titles(out, &layout->costs);
}

void layout_write(FILE *out, const Layout *layout, const Cost *self, const Cost *inclusive,
                  bool estimated)
{
    const bool swapped = layout->inclusive;
    cost_columns_write(out, &layout->other, swapped ? self : inclusive, estimated && !swapped);
    cost_columns_write(out, &layout->costs, swapped ? inclusive : self, estimated && swapped);
}
