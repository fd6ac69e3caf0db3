/* What changed since the base, as cgprof diff lists it. */
#include "browse/sheet/describe.h"
#include "browse/views/views.h"
#include "render/diff/report.h"
#include "render/text/columns.h"

#include <stdlib.h>
#include <sys/param.h>

static const struct {
    ChangeKind kind;
    const char *title, *label_title;
} lists[] = {
    {CHANGES_OWN_LINES, "Own lines", "Line"},
    {CHANGES_SELF, "Self costs", "Function"},
    {CHANGES_INCLUSIVE, "Inclusive costs", "Function"},
    {CHANGES_CALLS, "Call counts", "Caller -> callee"},
};

static const size_t columns[FIRST_COLUMNS] = {COLUMN_CHANGE, COLUMN_PERCENT, COLUMN_OLD,
                                              COLUMN_NEW};

typedef struct {
    const Diff *diff;
    ChangeKind kind;
    Metric metric;
    const Change *changes; /* by Row.item */
    int widths[FIRST_COLUMNS];
} Changes;

static void write_cells(FILE *out, const Sheet *sheet, const Row *row)
{
    const Changes *list = sheet->context;
    const Change *change = row->text != NULL ? &list->diff->totals : &list->changes[row->item];
    const Ink ink = change_delta(change, &list->metric) > 0 ? INK_HOT : INK_CALL;
    for (size_t i = 0; i < FIRST_COLUMNS; i++)
        column_write_text(out, list->widths[i], columns[i] == COLUMN_CHANGE ? ink : INK_PLAIN,
                          diff_cell(list->diff, change, &list->metric, columns[i]).text);
}

static void write_line(FILE *out, const Sheet *sheet, const Row *row, const Change *change)
{
    const Profile *rows = &((const Changes *)sheet->context)->diff->pairing.rows;
    const uint32_t old = change->lines[SIDE_OLD], new = change->lines[SIDE_NEW];
    text_write(out, text_base_name(profile_text(rows, change->file)), SYNTAX_PLAIN);
    fprintf(out, ":%u", new != 0 ? new : old);
    if (old != 0 && new != 0 && old != new)
        fprintf(out, " (was %u)", old);
    describe_source(out, sheet, row->subject);
}

static void write_label(FILE *out, const Sheet *sheet, const Row *row)
{
    const Changes *list = sheet->context;
    const Profile *rows = &list->diff->pairing.rows;
    if (row->text != NULL) {
        fputs(row->text, out);
        return;
    }
    const Change *change = &list->changes[row->item];
    if (list->kind == CHANGES_OWN_LINES) {
        write_line(out, sheet, row, change);
    } else if (list->kind == CHANGES_CALLS) {
        terminal_function_name(out, profile_function_name(rows, change->function));
        fputs(" -> ", out);
        terminal_function_name(out, profile_function_name(rows, change->callee));
    } else {
        render_function_name(out, rows, profile_function(rows, change->function));
    }
}

/* Ranks a copy of one list, since ranking drops what another metric may need. */
static ChangeList rank(const Changes *list)
{
    Diff ranked = *list->diff;
    memset(ranked.changes, 0, sizeof ranked.changes);
    const ChangeList *all = &list->diff->changes[list->kind];
    for (size_t i = 0; i < all->count; i++)
        ARRAY_PUSH(ranked.changes[list->kind], all->items[i]);
    const MetricList keys = {{list->metric}, 1};
    diff_rank(&ranked, &keys, &keys);
    return ranked.changes[list->kind];
}

/* A row's subject is in the new profile, where the other views can show it. */
static void add_rows(Sheet *sheet, const Changes *list, size_t count)
{
    const Summary *summary = sheet_summary(sheet);
    const Pairing *pairing = &list->diff->pairing;
    uint32_t *function_after = memory_zeroed(pairing->rows.functions.count, sizeof(uint32_t));
    for (uint32_t i = summary->function_count; i-- > 0;)
        if (summary->functions[i].present)
            function_after[pairing->row_of[SIDE_NEW][i].index] = i + 1;
    for (uint32_t i = 0; i < count; i++) {
        const Change *change = &list->changes[i];
        Row row = {{.function_after = function_after[change->function.index]}, .item = i};
        if (change->lines[SIDE_NEW] != 0 &&
            interner_find(&summary->profile->strings, profile_text(&pairing->rows, change->file),
                          &row.subject.file))
            row.subject.line = change->lines[SIDE_NEW];
        ARRAY_PUSH(sheet->rows, row);
    }
    free(function_after);
}

static void measure(Changes *list, const Change *change)
{
    for (size_t i = 0; i < FIRST_COLUMNS; i++) {
        const DiffCell cell = diff_cell(list->diff, change, &list->metric, columns[i]);
        list->widths[i] = MAX(list->widths[i], (int)strlen(cell.text) + 1);
    }
}

static void write_heading(Sheet *sheet, Changes *list, const char *label_title)
{
    char *change = memory_printf("+/-%s", list->metric.name);
    const char *const titles[FIRST_COLUMNS] = {change, "%", "Old", "New"};
    MemoryStream heading;
    FILE *out = sheet_open_text(sheet, &heading);
    for (size_t i = 0; i < FIRST_COLUMNS; i++) {
        list->widths[i] = MAX(list->widths[i], (int)strlen(titles[i]) + 1);
        column_write_text(out, list->widths[i], INK_HEADING, titles[i]);
    }
    sheet_end_heading(sheet, &heading, label_title);
    free(change);
}

static bool build(Sheet *sheet, Error *error)
{
    Figures *figures = sheet->request.figures;
    if (figures->session->base == NULL)
        return FAIL(error, "to compare, start with --base=OLD");
    const Diff *diff = figures_diff(figures, error);
    if (diff == NULL)
        return false;
    /* Without own lines, the list after them comes first. */
    const size_t order =
        (sheet->request.order + (diff->changes[CHANGES_OWN_LINES].count == 0)) % COUNT_OF(lists);
    Changes *list = sheet_keep(sheet, memory_zeroed(1, sizeof *list));
    *list = (Changes){diff, .kind = lists[order].kind};
    MetricList keys = {.count = 1};
    if (!metric_find(&diff->pairing.rows, sheet->request.metric.name, keys.items, error))
        return FAIL(error, "the base has no %s; e chooses another event",
                    sheet->request.metric.name);
    list->metric = diff_metrics(list->kind, &keys)->items[0];

    const ChangeList changes = rank(list);
    list->changes = sheet_keep(sheet, changes.items);
    if (list->kind != CHANGES_CALLS) {
        ARRAY_PUSH(sheet->rows, ((Row){.text = "(all)"}));
        sheet->first_row = changes.count > 0;
        measure(list, &diff->totals);
    }
    add_rows(sheet, list, changes.count);
    for (size_t i = 0; i < changes.count; i++)
        measure(list, &changes.items[i]);
    sheet_set_title(sheet, "%s against the base", lists[order].title);
    sheet->names_functions = list->kind == CHANGES_SELF || list->kind == CHANGES_INCLUSIVE;
    sheet->context = list;
    sheet->write_cells = write_cells;
    sheet->write_label = write_label;
    write_heading(sheet, list, lists[order].label_title);
    return true;
}

const View changes_view = {
    "Changes",       VIEW_TAB,     build,
    COUNT_OF(lists), &source_view, "Enter source  o next list  c calls  i all columns  e event"};
