/* The life of a sheet, and the text of its rows. */
#include "browse/sheet/sheet.h"

#include "analysis/tables/places.h"
#include "render/text/terminal.h"

#include <assert.h>
#include <stdarg.h>
#include <stdlib.h>

Sheet *sheet_make(const Request *request, const Sheet *origin, Error *error)
{
    Sheet *sheet = memory_zeroed(1, sizeof *sheet);
    *sheet = (Sheet){.request = *request, .origin = origin, .users = 1};
    figures_share(request->figures);
    if (!request->view->build(sheet, error)) {
        sheet_release(sheet);
        return NULL;
    }
    assert(sheet->title != NULL);
    sheet->origin = NULL;
    if (sheet->rows.count == 0)
        sheet_add_lines(sheet, memory_printf(" (nothing)"));
    return sheet;
}

Sheet *sheet_share(Sheet *sheet)
{
    sheet->users++;
    return sheet;
}

static void free_row(Row *row)
{
    free(row->cells);
    free(row->label);
}

void sheet_release(Sheet *sheet)
{
    assert(sheet->users > 0);
    if (--sheet->users > 0)
        return;
    for (size_t i = 0; i < sheet->rows.count; i++)
        free_row(&sheet->rows.items[i]);
    for (size_t i = 0; i < sheet->kept.count; i++)
        free(sheet->kept.items[i]);
    free_row(&sheet->heading);
    free(sheet->rows.items);
    free(sheet->kept.items);
    free(sheet->shown.items);
    free(sheet->title);
    free(sheet->notice);
    figures_release(sheet->request.figures);
    free(sheet);
}

void *sheet_keep(Sheet *sheet, void *memory)
{
    ARRAY_PUSH(sheet->kept, memory);
    return memory;
}

void sheet_set_title(Sheet *sheet, const char *format, ...)
{
    MemoryStream stream;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(memory_stream_open(&stream), format, arguments);
    va_end(arguments);
    char *title = memory_stream_close(&stream);
    free(sheet->title);
    sheet->title = text_inert(title);
    free(title);
}

void sheet_set_notice(Sheet *sheet, const char *text)
{
    free(sheet->notice);
    sheet->notice = text_inert(text);
}

FILE *sheet_open_text(const Sheet *sheet, MemoryStream *stream)
{
    terminal_capture(memory_stream_open(stream), !sheet->request.full_names);
    return stream->out;
}

char *sheet_close_text(MemoryStream *stream)
{
    terminal_capture(NULL, false);
    return memory_stream_close(stream);
}

void row_take_line(Row *row, const char *line)
{
    const char *label = terminal_after_marks(line);
    row->cells = memory_printf("%.*s", (int)(label - line), line);
    row->label = memory_printf("%s", label);
}

void sheet_add_lines(Sheet *sheet, char *text)
{
    for (char *rest = text + strspn(text, "\n"); rest != NULL && *rest != '\0';) {
        const Row row = {.cells = memory_zeroed(1, 1),
                         .label = memory_printf("%s", strsep(&rest, "\n"))};
        ARRAY_PUSH(sheet->rows, row);
    }
    free(text);
}

void sheet_end_heading(Sheet *sheet, MemoryStream *stream, const char *label)
{
    sheet->heading.cells = sheet_close_text(stream);
    sheet->heading.label = memory_printf("%s%s", sheet->is_outline ? "   " : " ", label);
}

void sheet_start_table(Sheet *sheet, void *context, RowWriter *write_cells, const char *label)
{
    sheet->context = context;
    sheet->write_cells = write_cells;
    MemoryStream heading;
    write_cells(sheet_open_text(sheet, &heading), sheet, NULL);
    sheet_end_heading(sheet, &heading, label);
}

static char *write_text(const Sheet *sheet, const Row *row, RowWriter *write)
{
    MemoryStream stream;
    write(sheet_open_text(sheet, &stream), sheet, row);
    return sheet_close_text(&stream);
}

const char *sheet_cells(const Sheet *sheet, Row *row)
{
    if (row->cells == NULL)
        row->cells = write_text(sheet, row, sheet->write_cells);
    return row->cells;
}

const char *sheet_label(const Sheet *sheet, Row *row)
{
    if (row->label == NULL)
        row->label = write_text(sheet, row, sheet->write_label);
    return row->label;
}

TextReport sheet_report(const Sheet *sheet)
{
    const Metric *metric = &sheet->request.metric;
    TextReport report = {.summary = sheet_summary(sheet),
                         .shown = {{*metric}, 1},
                         .sort_keys = {{*metric}, 1},
                         .percentages = true,
                         .search = *sheet->request.figures->session->sources.search};
    const MetricList usual = metric_list_default(sheet_profile(sheet), true);
    /* Rates first: they are narrow, and IPC is the point of having cycles. */
    for (int rates = 1; rates >= 0; rates--)
        for (size_t i = 0; i < usual.count; i++)
            if (metric_is_rate(&usual.items[i]) == rates &&
                strcmp(usual.items[i].name, metric->name) != 0)
                report.shown.items[report.shown.count++] = usual.items[i];
    return report;
}

bool subject_find_function(Subject *subject, const Request *request, Error *error)
{
    const Summary *summary = request->figures->summary;
    FunctionId id = subject_function(*subject);
    if (subject->function_after == 0 &&
        !line_hottest_function(summary, &request->metric, subject->file, subject->line, &id))
        return FAIL(error, "no function has code at this row");
    subject->function_after = id.index + 1;
    return summary->functions[id.index].present ||
           FAIL(error, "the filters leave nothing of that function");
}

bool subject_find_line(Subject *subject, const Request *request, Error *error)
{
    if (!same_string(subject->file, UNKNOWN_NAME))
        return true;
    if (subject->function_after == 0)
        return FAIL(error, "this row has no source");
    const Line line = function_hottest_line(request->figures->summary, &request->metric,
                                            subject_function(*subject));
    subject->file = line.file;
    subject->line = line.line;
    return !same_string(line.file, UNKNOWN_NAME) ||
           FAIL(error, "the function has no debug information; -g gives it lines");
}
