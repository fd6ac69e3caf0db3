/* Measures and writes columns. A cell is a mark for estimates, a count and perhaps a share. */
#include "render/text/columns.h"

#include "base/text.h"

#include <string.h>

enum {
    MARK_WIDTH = 1,
    SHARE_WIDTH = sizeof " 100.0%" - 1
};

static const double HOT_SHARE = 0.1, WARM_SHARE = 0.01;

static int share_width(const Column *column)
{
    return column->total != 0 ? SHARE_WIDTH : 0;
}

static int full_width(const Column *column)
{
    return column->share_only ? SHARE_WIDTH : MARK_WIDTH + column->width + share_width(column);
}

int column_span(const Column *column)
{
    return full_width(column) + 1;
}

static Ink heat(const Column *column, Cost value)
{
    const double share = column->total != 0 ? (double)value / (double)column->total : 0;
    return value == 0            ? INK_FAINT
           : share >= HOT_SHARE  ? INK_HOT
           : share >= WARM_SHARE ? INK_WARM
                                 : INK_PLAIN;
}

static void end_cell(FILE *out)
{
    terminal_ink(out, INK_PLAIN);
    fputc(' ', out);
    terminal_allow_cut(out);
}

Column column_make(const char *title, Cost total)
{
    Column column = {.title = title, .total = total, .width = 1};
    const int excess = (int)strlen(title) - column.width - share_width(&column);
    if (excess > 0)
        column.width += excess;
    return column;
}

Column column_of_shares(const char *title, Cost total, const Metric *metric)
{
    return (Column){.title = title, .total = total, .metric = metric, .share_only = true};
}

void column_fit(Column *column, Cost value)
{
    const int width = (int)strlen(metric_text(column->metric, value).text);
    if (width > column->width)
        column->width = width;
}

void column_write_text(FILE *out, int width, Ink ink, const char *text)
{
    fprintf(out, "%*s", width - (int)strlen(text), "");
    terminal_ink(out, ink);
    text_write(out, text, SYNTAX_PLAIN);
    end_cell(out);
}

void column_write_title(FILE *out, const Column *column)
{
    column_write_text(out, full_width(column), INK_HEADING, column->title);
}

void column_write(FILE *out, const Column *column, Cost value, bool estimated)
{
    estimated |= column->metric != NULL && column->metric->formula.estimate;
    const NumberText count = value == 0           ? (NumberText){"."}
                             : column->share_only ? text_percent(value, column->total)
                                                  : metric_text(column->metric, value);
    const int width = column->share_only ? SHARE_WIDTH - MARK_WIDTH : column->width;
    const int padding = width - (int)strlen(count.text);
    terminal_ink(out, heat(column, value));
    fprintf(out, "%*s%s", MARK_WIDTH + padding, estimated && value != 0 ? "~" : "", count.text);
    if (column->total != 0 && !column->share_only)
        fprintf(out, " %*s", SHARE_WIDTH - 1,
                value != 0 ? text_percent(value, column->total).text : "");
    end_cell(out);
}

void column_write_blank(FILE *out, const Column *column)
{
    fprintf(out, "%*s", full_width(column), "");
    end_cell(out);
}

void cost_columns_init(CostColumns *columns, const MetricList *metrics, const Cost *totals)
{
    columns->metrics = metrics;
    for (size_t i = 0; i < metrics->count; i++) {
        const Metric *metric = &metrics->items[i];
        columns->items[i] = column_make(
            metric->name, i == 0 && !metric_is_rate(metric) ? metric_value(metric, totals) : 0);
        columns->items[i].metric = metric;
    }
}

void cost_columns_fit(CostColumns *columns, const Cost *costs)
{
    for (size_t i = 0; i < columns->metrics->count; i++)
        column_fit(&columns->items[i], metric_value(&columns->metrics->items[i], costs));
}

void cost_columns_write_titles(FILE *out, const CostColumns *columns)
{
    for (size_t i = 0; i < columns->metrics->count; i++)
        column_write_title(out, &columns->items[i]);
}

void cost_columns_write(FILE *out, const CostColumns *columns, const Cost *costs, bool estimated)
{
    for (size_t i = 0; i < columns->metrics->count; i++) {
        if (costs == NULL)
            column_write_blank(out, &columns->items[i]);
        else
            column_write(out, &columns->items[i], metric_value(&columns->metrics->items[i], costs),
                         estimated);
    }
}
