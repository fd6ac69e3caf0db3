/* Measures and writes columns. A cell is a mark for estimates, a count and perhaps a share. */
#include "render/columns.h"

#include "base/text.h"

#include <string.h>

enum {
    MARK_WIDTH = 1,
    SHARE_WIDTH = sizeof " 100.0%" - 1
};

static int share_width(const Column *column)
{
    return column->total != 0 ? SHARE_WIDTH : 0;
}

static int full_width(const Column *column)
{
    return MARK_WIDTH + column->width + share_width(column);
}

Column column_make(const char *title, Cost total)
{
    Column column = {title, total, 1};
    const int excess = (int)strlen(title) - column.width - share_width(&column);
    if (excess > 0)
        column.width += excess;
    return column;
}

void column_fit(Column *column, Cost value)
{
    const int width = (int)strlen(text_count(value).text);
    if (width > column->width)
        column->width = width;
}

void column_write_title(FILE *out, const Column *column)
{
    fprintf(out, "%*s", full_width(column) - (int)strlen(column->title), "");
    text_write(out, column->title, SYNTAX_PLAIN);
    fputc(' ', out);
}

void column_write(FILE *out, const Column *column, Cost value, bool estimated)
{
    const NumberText count = value != 0 ? text_count(value) : (NumberText){"."};
    const int padding = column->width - (int)strlen(count.text);
    fprintf(out, "%*s%s", MARK_WIDTH + padding, estimated && value != 0 ? "~" : "", count.text);
    if (column->total != 0)
        fprintf(out, " %*s", SHARE_WIDTH - 1,
                value != 0 ? text_percent(value, column->total).text : "");
    fputc(' ', out);
}

void column_write_blank(FILE *out, const Column *column)
{
    fprintf(out, "%*s ", full_width(column), "");
}

void cost_columns_init(CostColumns *columns, const MetricList *metrics, const Cost *totals)
{
    columns->metrics = metrics;
    for (size_t i = 0; i < metrics->count; i++) {
        const Metric *metric = &metrics->items[i];
        columns->items[i] = column_make(metric->name, i == 0 ? metric_value(metric, totals) : 0);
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
