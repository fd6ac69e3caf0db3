/* A cell is right-aligned, and its title left-aligned. */
#include "render/stock/columns.h"

#include "base/text.h"

#include <limits.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    SHARE_WIDTH = sizeof " (99.99%)" - 1
};

StockColumns stock_columns_make(const TextReport *report)
{
    StockColumns columns = {.report = report};
    for (size_t i = 0; i < report->shown.count; i++)
        columns.widths[i] = (int)strlen(report->shown.items[i].name);
    return columns;
}

static int share_width(const StockColumns *columns)
{
    return columns->report->percentages ? SHARE_WIDTH : 0;
}

void stock_columns_fit(StockColumns *columns, const Cost *costs)
{
    for (size_t i = 0; i < columns->report->shown.count; i++) {
        const Metric *metric = &columns->report->shown.items[i];
        const NumberText count = metric_text(metric, metric_value(metric, costs));
        columns->widths[i] =
            MAX(columns->widths[i], (int)strlen(count.text) + share_width(columns));
    }
}

void stock_write_titles(FILE *out, const StockColumns *columns)
{
    for (size_t i = 0; i < columns->report->shown.count; i++) {
        const char *name = columns->report->shown.items[i].name;
        text_write(out, name, SYNTAX_PLAIN);
        fprintf(out, "%*s ", columns->widths[i] - (int)strlen(name), "");
    }
}

void stock_write_costs(FILE *out, const StockColumns *columns, const Cost *costs)
{
    const TextReport *report = columns->report;
    for (size_t i = 0; i < report->shown.count; i++) {
        const Cost value = costs != NULL ? metric_value(&report->shown.items[i], costs) : 0;
        const Cost total = metric_value(&report->shown.items[i], report->summary->totals);
        const double share = total != 0 ? 100.0 * (double)value / (double)total : 0;
        fprintf(out, "%*s", MAX(columns->widths[i] - share_width(columns), 1),
                costs != NULL ? metric_text(&report->shown.items[i], value).text : ".");
        if (report->percentages && value != 0 && !metric_is_rate(&report->shown.items[i]))
            fprintf(out, " (%5.*f%%) ", share > -9.995 && share < 99.995 ? 2 : 1, share);
        else
            fprintf(out, "%*s ", share_width(columns), "");
    }
}

void stock_write_total(FILE *out, const TextReport *report, const Cost *costs, const char *label)
{
    StockColumns columns = stock_columns_make(report);
    stock_columns_fit(&columns, costs);
    fputs(STOCK_RULE, out);
    stock_write_titles(out, &columns);
    fputs("\n" STOCK_RULE, out);
    stock_write_costs(out, &columns, costs);
    fprintf(out, " %s\n\n", label);
}

void stock_write_path(FILE *out, const char *path)
{
    char folder[PATH_MAX];
    const size_t length = getcwd(folder, sizeof folder) != NULL ? strlen(folder) : 0;
    const bool inside = length > 0 && strncmp(path, folder, length) == 0 && path[length] == '/';
    text_write(out, inside ? path + length + 1 : path, SYNTAX_PLAIN);
}

void stock_write_name(FILE *out, const Profile *profile, const Function *function,
                      const Cost *calls)
{
    stock_write_path(out, profile_text(profile, function->file));
    fputc(':', out);
    text_write(out, profile_text(profile, function->name), SYNTAX_PLAIN);
    if (calls != NULL)
        fprintf(out, " (%sx)", text_count(*calls).text);
}
