/* The head and the tables of --style=callgrind. */
#include "render/stock/report.h"

#include "analysis/tables/call_lists.h"
#include "base/text.h"
#include "model/architecture.h"
#include "render/stock/columns.h"

#include <sys/param.h>

static void write_metrics(FILE *out, const char *label, const MetricList *metrics)
{
    fprintf(out, "%-17s", label);
    for (size_t i = 0; i < metrics->count; i++) {
        fputc(' ', out);
        text_write(out, metrics->items[i].name, SYNTAX_PLAIN);
    }
    fputc('\n', out);
}

static void write_list(FILE *out, const char *label, const char *const *items, size_t count)
{
    for (size_t i = 0; i < MAX(count, 1); i++) {
        fprintf(out, "%-18s", i == 0 ? label : "");
        text_write_line(out, "", i < count ? items[i] : "");
    }
}

static void write_head(FILE *out, const TextReport *report, const StockArguments *arguments)
{
    const Profile *profile = report->summary->profile;
    fputs(STOCK_RULE "Profile data file '", out);
    text_write(out, arguments->profile, SYNTAX_PLAIN);
    fputs("'\n" STOCK_RULE, out);
    const char *text = NULL;
    for (uint32_t at = 0; (text = profile_next_note(profile, NOTE_DESCRIPTION, &at)) != NULL;)
        if (architecture_in_description(text) == NULL) /* scripts count these lines */
            text_write_line(out, "", text);
    for (uint32_t at = 0; (text = profile_next_note(profile, NOTE_WARNING, &at)) != NULL;)
        text_write_line(out, "Warning: ", text);
    text = profile_next_note(profile, NOTE_COMMAND, &(uint32_t){0});
    text_write_line(out, "Profiled target:  ", text != NULL ? text : "(unknown)");
    MetricList recorded = {0};
    for (; recorded.count < profile->event_count; recorded.count++)
        recorded.items[recorded.count] = metric_of_event(profile, recorded.count);
    write_metrics(out, "Events recorded:", &recorded);
    write_metrics(out, "Events shown:", &report->shown);
    write_metrics(out, "Event sort order:", &report->sort_keys);
    fprintf(out, "%-17s", "Thresholds:");
    for (size_t i = 0; i < report->sort_keys.count; i++)
        fprintf(out, " %g", MAX(report->sort_keys.items[i].threshold, 0));
    fputc('\n', out);
    write_list(out, "Include dirs:", report->search.folders, report->search.count);
    write_list(out, "User annotated:", arguments->sources, arguments->source_count);
    fprintf(out, "Auto-annotation:  %s\n\n", arguments->automatic ? "on" : "off");
}

static void write_function(FILE *out, const Profile *profile, Function function, const Cost *calls)
{
    stock_write_name(out, profile, &function, calls);
    if (!same_string(function.object, UNKNOWN_NAME)) {
        fputs(" [", out);
        text_write(out, profile_text(profile, function.object), SYNTAX_PLAIN);
        fputc(']', out);
    }
    fputc('\n', out);
}

static void write_calls(FILE *out, const StockColumns *columns, const FileFunctions *table,
                        const FunctionRows *lists, uint32_t row, bool incoming)
{
    for (uint32_t at = lists->first[row]; at < lists->first[row + 1]; at++) {
        const Edge *edge = table_key(&table->calls, lists->rows[at]);
        const Cost *values = table_values(&table->calls, lists->rows[at]);
        stock_write_costs(out, columns, values + CALL_COSTS);
        fputs(incoming ? " < " : " >   ", out);
        write_function(out, columns->report->summary->profile,
                       file_functions_at(table, incoming ? edge->caller.index : edge->callee.index),
                       &values[CALL_COUNT]);
    }
}

static void write_table(FILE *out, const TextReport *report, const FileFunctions *table)
{
    StockColumns columns = stock_columns_make(report);
    for (uint32_t row = 0; row < table->rows.count; row++)
        stock_columns_fit(&columns, table_values(&table->rows, row));
    fputs(STOCK_RULE, out);
    stock_write_titles(out, &columns);
    fputs(" file:function\n" STOCK_RULE, out);
    FunctionRows callers = call_lists(&table->calls, table->rows.count, true, &report->sort_keys);
    FunctionRows callees = call_lists(&table->calls, table->rows.count, false, &report->sort_keys);
    for (uint32_t rank = 0; rank < table->significant; rank++) {
        const uint32_t row = table->order[rank];
        if (report->calls != 0)
            fputc('\n', out);
        if (report->calls & SHOW_CALLERS)
            write_calls(out, &columns, table, &callers, row, true);
        stock_write_costs(out, &columns, table_values(&table->rows, row));
        fputs(report->calls != 0 ? " *  " : " ", out);
        write_function(out, report->summary->profile, file_functions_at(table, row), NULL);
        if (report->calls & SHOW_CALLEES)
            write_calls(out, &columns, table, &callees, row, false);
    }
    fputc('\n', out);
    function_rows_free(&callers);
    function_rows_free(&callees);
}

void render_stock_tables(FILE *out, const TextReport *report, const StockArguments *arguments,
                         const FileFunctions *table)
{
    write_head(out, report, arguments);
    stock_write_total(out, report, report->summary->totals, "PROGRAM TOTALS");
    write_table(out, report, table);
}
