/* Pages of running text: about the whole run, and about one row. */
#include "analysis/filter/query.h"
#include "browse/sheet/describe.h"
#include "browse/sheet/outline.h"
#include "browse/views/views.h"
#include "render/text/columns.h"
#include "render/text/heap.h"
#include "render/text/verdicts.h"

#include <stdlib.h>

static void write_lone(FILE *out, const char *before, const TextList *texts)
{
    for (size_t i = 0; i < texts->count; i++)
        text_write_line(out, before, texts->items[i]);
}

static void write_differences(FILE *out, Figures *figures)
{
    Error error;
    const Diff *diff = figures_diff(figures, &error);
    terminal_heading(out, "The base", "");
    if (diff == NULL) {
        text_write_line(out, "It cannot be compared: ", error.text);
        return;
    }
    write_lone(out, "Only in the base: ", &diff->lone_settings[SIDE_OLD]);
    write_lone(out, "Only in the profile: ", &diff->lone_settings[SIDE_NEW]);
    write_lone(out, "An event of the base only: ", &diff->lone_events[SIDE_OLD]);
    write_lone(out, "An event of the profile only: ", &diff->lone_events[SIDE_NEW]);
    fputs("Only the view Changes has its figures.\n", out);
}

static bool build_run(Sheet *sheet, Error *error)
{
    Figures *figures = sheet->request.figures;
    const Profile *profile = sheet_profile(sheet);
    const HeapSummary *heap = profile->heap.parts.count > 0 ? figures_heap(figures, error) : NULL;
    TextReport report = sheet_report(sheet);
    report.setup_last = true;
    MemoryStream stream;
    FILE *out = sheet_open_text(sheet, &stream);
    Interner warnings = {0}; /* the overview has the profile's own */
    query_add_warnings(&warnings, report.summary);
    write_lone(out, "Warning: ",
               &(TextList){(const char **)warnings.strings.items, warnings.strings.count, 0});
    interner_free(&warnings);
    render_overview(out, &report);
    render_function_verdicts(out, &report);
    if (heap != NULL)
        render_heap_overview(out, heap, report.summary);
    if (figures->session->base != NULL)
        write_differences(out, figures);
    render_setup(out, &report);
    sheet_add_lines(sheet, sheet_close_text(&stream));
    sheet_set_title(sheet, "The run");
    sheet->wraps = true;
    return true;
}

/* Writes a cell without its padding, and gives the next. */
static const char *write_cell(FILE *out, const char *cells)
{
    Glyph glyph = {0};
    bool has_text = false, has_gap = false;
    while (*cells != '\0' && !glyph.is_mark) {
        cells = terminal_read(cells, &glyph);
        has_gap |= has_text && glyph.character == ' ';
        if (glyph.character == 0 || glyph.character == ' ')
            continue;
        fprintf(out, "%s%lc", has_gap ? " " : "", (wint_t)glyph.character);
        has_text = true;
        has_gap = false;
    }
    return cells;
}

static void write_cells(FILE *out, const char *titles, const char *cells)
{
    while (titles != NULL && *titles != '\0' && *cells != '\0') {
        titles = write_cell(out, titles);
        fputs(": ", out);
        cells = write_cell(out, cells);
        fputc('\n', out);
    }
}

static void write_events(FILE *out, const Sheet *origin, const Row *row)
{
    const Profile *profile = sheet_profile(origin);
    const Cost *totals = sheet_summary(origin)->totals;
    const Cost *const costs[] = {row->costs, row->other_costs};
    const bool estimated[] = {row->estimated, row->other_estimated};
    const char *const kinds[] = {origin->cost_kind, origin->other_kind};
    const size_t count = row->other_costs != NULL && origin->other_kind != NULL ? 2 : 1;
    Column column = column_make("", 1);
    for (size_t i = 0; i < count; i++)
        for (size_t event = 0; event < profile->event_count; event++)
            column_fit(&column, costs[i][event]);
    for (size_t i = 0; i < count; i++) {
        column.title = kinds[i] != NULL ? kinds[i] : "Cost";
        column_write_title(out, &column);
    }
    fputs(" Event\n", out);
    for (size_t event = 0; event < profile->event_count; event++) {
        column.total =
            totals[event] != 0 ? totals[event] : 1; /* without a total, there is no cell */
        for (size_t i = 0; i < count; i++)
            column_write(out, &column, costs[i][event], estimated[i]);
        text_write_line(out, " ", profile_event_name(profile, event));
    }
    if (row->calls != 0)
        fprintf(out, "\nCalls: %s\n", text_count(row->calls).text);
}

/* Ends the line, unless nothing has been written since `start`. */
static long end_line(FILE *out, long start)
{
    if (ftell(out) > start)
        fputc('\n', out);
    return ftell(out);
}

static bool build_row(Sheet *sheet, Error *error)
{
    const Sheet *origin = sheet->origin;
    if (origin->wraps)
        return FAIL(error, "this row has no more to show");
    Row *row = outline_row(origin);
    const char *cells = sheet_cells(origin, row), *label = sheet_label(origin, row);
    MemoryStream stream;
    FILE *out = sheet_open_text(sheet, &stream);
    if (!origin->names_functions || row->subject.function_after == 0)
        fputs(label, out);
    long start = end_line(out, 0);
    describe_function(out, origin, row->subject);
    start = end_line(out, start);
    describe_place(out, origin, row->subject);
    start = end_line(out, start);
    describe_verdict(out, origin, row);
    end_line(out, start);
    fputc('\n', out);
    if (origin->explain != NULL)
        origin->explain(out, origin, row);
    else if (row->costs != NULL)
        write_events(out, origin, row);
    else if (origin->request.view->kind != VIEW_LISTING)
        write_cells(out, origin->heading.cells, cells);
    if (origin->notice != NULL)
        fprintf(out, "\nNote: %s\n", origin->notice);
    sheet_add_lines(sheet, sheet_close_text(&stream));
    sheet_set_title(sheet, "All about the row");
    sheet->wraps = true;
    return true;
}

const View run_view = {"Run", VIEW_TAB, build_run, .hints = "Tab next view  t thread  r region"};
const View row_view = {"Row", VIEW_NOTE, build_row, .hints = "Esc back"};
