/* The objects that miss the cache, each with the lines that touch it folded into it. */
#include "render/text/data.h"
#include "browse/sheet/describe.h"
#include "browse/views/views.h"
#include "render/text/terminal.h"

#include <stdlib.h>

/* What a row shows, by Row.item. */
typedef struct {
    const ObjectSummary *object;
    const LineSummary *line; /* NULL in the object's own row */
} DataRow;

typedef struct {
    const DataSummary *data;
    DataRow rows[];
} DataRows;

/* Without a row, the titles. */
static void write_cells(FILE *out, const Sheet *sheet, const Row *row)
{
    const DataRows *all = sheet->context;
    const DataRow *shown = row != NULL ? &all->rows[row->item] : NULL;
    render_data_cells(out, all->data,
                      shown == NULL         ? NULL
                      : shown->line != NULL ? shown->line->values
                                            : shown->object->values);
}

static void write_label(FILE *out, const Sheet *sheet, const Row *row)
{
    const DataRow *shown = &((const DataRows *)sheet->context)->rows[row->item];
    if (shown->line != NULL) {
        char *name = code_line_name(sheet_profile(sheet), shown->line->line);
        text_write(out, name, SYNTAX_PLAIN);
        free(name);
        describe_source(out, sheet, row->subject);
        return;
    }
    terminal_ink(out, INK_HOT);
    fputs(shown->object->findings.count > 0 ? "! " : "", out);
    terminal_ink(out, INK_PLAIN);
    render_data_name(out, shown->object);
}

static void explain(FILE *out, const Sheet *sheet, const Row *row)
{
    const DataRows *all = sheet->context;
    const TextReport report = sheet_report(sheet);
    if (all->data->objects.count > 0)
        render_data_object(out, &report, all->data, all->rows[row->item].object);
}

static Subject subject_of_object(const Profile *profile, const ObjectSummary *object)
{
    Subject subject = {.file = object->line.file, .line = object->line.line};
    if (object->declared.file != NULL &&
        interner_find(&profile->strings, object->declared.file, &subject.file))
        subject.line = object->declared.line;
    return subject;
}

static void add_row(Sheet *sheet, DataRows *all, DataRow shown, Subject subject)
{
    const Row row = {subject, .item = (uint32_t)sheet->rows.count, .depth = shown.line != NULL};
    all->rows[row.item] = shown;
    ARRAY_PUSH(sheet->rows, row);
}

static bool build(Sheet *sheet, Error *error)
{
    const DataSummary *data = figures_data(sheet->request.figures, error);
    if (data == NULL)
        return false;
    size_t count = 0, findings = 0;
    for (size_t i = 0; i < data->objects.count; i++) {
        count += 1 + data->objects.items[i].lines.count;
        findings += data->objects.items[i].findings.count;
    }
    DataRows *all = sheet_keep(sheet, memory_zeroed(1, sizeof *all + count * sizeof(DataRow)));
    all->data = data;
    for (size_t i = 0; i < data->objects.count; i++) {
        const ObjectSummary *object = &data->objects.items[i];
        add_row(sheet, all, (DataRow){object, NULL},
                subject_of_object(sheet_profile(sheet), object));
        for (size_t j = 0; j < object->lines.count; j++) {
            const LineSummary *line = &object->lines.items[j];
            add_row(sheet, all, (DataRow){object, line},
                    (Subject){.file = line->line.file, .line = line->line.line});
        }
    }
    sheet_set_title(sheet, "Objects by %s, with %zu finding%s (!)",
                    data->has_stalls ? "StallMem" : "D1 misses", findings,
                    findings == 1 ? "" : "s");
    if (data->warnings.count > 0)
        sheet_set_notice(sheet, data->warnings.items[0]);
    sheet->is_outline = true;
    sheet->write_label = write_label;
    sheet->explain = explain;
    sheet_start_table(sheet, all, write_cells, "Object");
    return true;
}

const View data_view = {"Data", VIEW_TAB, build, .opens = &row_view,
                        .hints = "Enter fields and findings  Right lines  s source  v edit"};
