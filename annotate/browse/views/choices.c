/* The lists from which to choose an event, a thread or a region. A row's text is its value as the
 * command line would take it, and NULL stands for what the command line chose. */
#include "analysis/summary/ranking.h"
#include "browse/sheet/cost_table.h"
#include "browse/views/views.h"
#include "render/glossary.h"
#include "render/text/columns.h"

#include <stdlib.h>

#define HINTS "Enter choose  / search  Esc back"

enum {
    TOTAL_WIDTH = sizeof "~999,999,999,999,999" - 1,
    NAME_WIDTH = 14
};

static void add_choice(Sheet *sheet, Row row, const char *chosen)
{
    if (row.text != NULL && chosen != NULL && strcmp(row.text, chosen) == 0)
        sheet->first_row = (uint32_t)sheet->rows.count;
    ARRAY_PUSH(sheet->rows, row);
}

static void add_event(Sheet *sheet, const Metric *metric)
{
    const Profile *profile = sheet_profile(sheet);
    const Formula *formula = &metric->formula;
    Row row = {.text = metric->name};
    MemoryStream stream;
    FILE *out = sheet_open_text(sheet, &stream);
    const Column total = {.width = TOTAL_WIDTH - 1, .metric = metric};
    column_write(out, &total, metric_value(metric, sheet_summary(sheet)->totals), false);
    fputc(' ', out);
    text_write(out, metric->name, SYNTAX_PLAIN);
    const int padding = NAME_WIDTH - (int)strlen(metric->name);
    fprintf(out, "%*s", padding > 0 ? padding : 1, "");
    terminal_ink(out, INK_FAINT);
    text_write(out,
               formula->step_count == 0    ? glossary_meaning(profile, metric->name)
               : formula->built_in != NULL ? glossary_formula_meaning(profile, formula->built_in)
                                           : formula->text,
               SYNTAX_PLAIN);
    char *line = sheet_close_text(&stream);
    row_take_line(&row, line);
    free(line);
    add_choice(sheet, row, sheet->request.metric.name);
}

static bool build_events(Sheet *sheet, Error *error)
{
    const TextList names = metric_names(sheet_profile(sheet));
    Metric metric;
    for (size_t i = 0; i < names.count; i++)
        if (metric_find(sheet_profile(sheet), names.items[i], &metric, error)) /* so no rate */
            add_event(sheet, &metric);
    free(names.items);
    sheet_set_title(sheet, "Choose an event");
    MemoryStream heading;
    column_write_text(sheet_open_text(sheet, &heading), TOTAL_WIDTH, INK_HEADING, "Total");
    sheet_end_heading(sheet, &heading, "Event");
    return true;
}

static void write_scope(FILE *out, const Sheet *sheet, const Row *row)
{
    text_write(out, row->text != NULL ? row->text : "(all)", SYNTAX_PLAIN);
    if (row->item != 0) {
        fputc(' ', out);
        text_write(out, profile_thread_name(sheet_profile(sheet), row->item), SYNTAX_PLAIN);
    }
}

/* The costs are those before any choice or filter of the browser's, so that all can be offered. */
static void list_scopes(Sheet *sheet, bool of_threads)
{
    const Summary *whole = sheet->request.figures->session->whole;
    const Filter *filter = &sheet_summary(sheet)->filter;
    const Table *scopes = of_threads ? &whole->threads : &whole->regions;
    uint32_t *ranked = rank_rows(scopes, &sheet->request.metric);
    add_choice(sheet, (Row){.costs = whole->totals}, NULL);
    for (uint32_t i = 0; i < scopes->count; i++) {
        const uint32_t key = *(const uint32_t *)table_key(scopes, ranked[i]);
        const Row row = {.costs = table_values(scopes, ranked[i]),
                         .text = of_threads ? sheet_keep(sheet, memory_printf("%u", key))
                                            : profile_text(whole->profile, (StringId){key}),
                         .item = of_threads ? key : 0};
        if (!of_threads || key != 0)
            add_choice(sheet, row, of_threads ? filter->thread : filter->region);
    }
    free(ranked);
    sheet_set_title(sheet, "Choose a %s; costs are of the whole profile",
                    of_threads ? "thread" : "region");
    sheet->write_label = write_scope;
    cost_table_start(sheet, (CostTable){of_threads ? "Thread" : "Region", .totals = whole->totals});
}

static bool build_threads(Sheet *sheet, Error *error)
{
    if (sheet->request.figures->session->whole->threads.count < 2)
        return FAIL(error, "there are no threads to choose from");
    list_scopes(sheet, true);
    return true;
}

static bool build_regions(Sheet *sheet, Error *error)
{
    const Summary *whole = sheet->request.figures->session->whole;
    if (whole->regions.count == 0)
        return FAIL(error, "the profile has no named regions");
    if (whole->filter.region != NULL) /* a filter has room for one */
        return FAIL(error, "--region has chosen already");
    list_scopes(sheet, false);
    return true;
}

const View event_view = {"Event", VIEW_CHOICE, build_events, .hints = HINTS};
const View thread_view = {"Thread", VIEW_CHOICE, build_threads, .hints = HINTS};
const View region_view = {"Region", VIEW_CHOICE, build_regions, .hints = HINTS};
