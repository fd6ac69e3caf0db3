/* Arranges the columns of render/text. */
#include "browse/sheet/cost_table.h"

#include "render/text/columns.h"

typedef struct {
    CostTable table;
    MetricList metrics;
    CostColumns costs;
    Column other, calls;
    size_t before_calls; /* how many of the metrics */
} Cells;

/* Without a row, the titles. */
static void write_cell(FILE *out, const Column *column, const Row *row, const Cost *costs,
                       bool estimated)
{
    if (row == NULL)
        column_write_title(out, column);
    else if (costs == NULL)
        column_write_blank(out, column);
    else
        column_write(out, column,
                     column->metric != NULL ? metric_value(column->metric, costs) : *costs,
                     estimated);
}

static void write_cells(FILE *out, const Sheet *sheet, const Row *row)
{
    const Cells *cells = sheet->context;
    const Row shown = row != NULL ? *row : (Row){0};
    for (size_t i = 0; i < cells->metrics.count; i++) {
        write_cell(out, &cells->costs.items[i], row, shown.costs, shown.estimated);
        if (i == 0 && sheet->other_kind != NULL)
            write_cell(out, &cells->other, row, shown.other_costs, shown.other_estimated);
        if (i + 1 == cells->before_calls && cells->table.has_calls)
            write_cell(out, &cells->calls, row, shown.text == NULL ? &shown.calls : NULL, false);
    }
}

void cost_table_start(Sheet *sheet, CostTable table)
{
    Cells *cells = sheet_keep(sheet, memory_zeroed(1, sizeof *cells));
    const Cost *totals = table.totals != NULL ? table.totals : sheet_summary(sheet)->totals;
    cells->table = table;
    cells->metrics = sheet_report(sheet).shown;
    const Metric *metric = &cells->metrics.items[0];
    const Cost total = metric_value(metric, totals);
    cost_columns_init(&cells->costs, &cells->metrics, totals);
    if (sheet->cost_kind != NULL) {
        char *title = sheet_keep(sheet, memory_printf("%s %s", sheet->cost_kind, metric->name));
        cells->costs.items[0] = column_make(title, total);
        cells->costs.items[0].metric = metric;
    }
    cells->other = column_of_shares(sheet->other_kind, total, metric);
    cells->calls = column_make("Calls", 0);

    /* Measuring every row would be slow, and only one with negative costs can outgrow the totals.
     */
    Cost most_calls = 0;
    for (size_t i = 0; i < sheet->rows.count; i++) {
        const Row *row = &sheet->rows.items[i];
        if (row->calls > most_calls)
            most_calls = row->calls;
        if (row->costs != NULL && row->costs[0] < 0)
            cost_columns_fit(&cells->costs, row->costs);
    }
    cost_columns_fit(&cells->costs, totals);
    column_fit(&cells->calls, most_calls);
    cells->before_calls = 1;
    while (cells->before_calls < cells->metrics.count &&
           metric_is_rate(&cells->metrics.items[cells->before_calls]))
        cells->costs.items[cells->before_calls++].width++; /* a row's can exceed the whole's */

    sheet_start_table(sheet, cells, write_cells, table.label_title);
}

void cost_table_write_name(FILE *out, const Sheet *sheet, const Row *row)
{
    if (row->text != NULL) {
        text_write(out, row->text, SYNTAX_PLAIN);
        return;
    }
    const Profile *profile = sheet_profile(sheet);
    const NameLabel *labels = sheet->request.figures->session->labels;
    const FunctionId id = subject_function(row->subject);
    terminal_function_name(out, profile_function_name(profile, id));
    if (labels != NULL && *labels[id.index].instance != '\0' && !sheet->request.full_names) {
        terminal_ink(out, INK_FAINT);
        fputs(" [", out);
        text_write(out, labels[id.index].instance, SYNTAX_PLAIN);
        fputc(']', out);
    }
    render_function_home(out, profile, profile_function(profile, id));
}
