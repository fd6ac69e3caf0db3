/* Allocating lines, each with its calling contexts folded into it. */
#include "render/text/heap.h"
#include "browse/views/views.h"
#include "render/text/columns.h"

#include <stdlib.h>

enum {
    CELL_WIDTH = 10,
    FIRST_COLUMN = 1,              /* bytes */
    ORDERS = HEAP_COLUMN_COUNT - 1 /* all but the mean size */
};

typedef struct {
    const HeapSummary *heap;
    const HeapColumn *columns[HEAP_COLUMN_COUNT]; /* the one that sorts comes first */
} HeapCells;

/* Without a row, the titles. */
static void write_cells(FILE *out, const Sheet *sheet, const Row *row)
{
    const HeapCells *cells = sheet->context;
    const HeapSummary *heap = cells->heap;
    const Cost *values =
        row == NULL || row->text != NULL
            ? heap->totals
            : table_values(row->depth == 0 ? &heap->lines : &heap->contexts, row->item);
    for (size_t i = 0; i < HEAP_COLUMN_COUNT; i++) {
        const HeapColumn *column = cells->columns[i];
        if (row == NULL)
            column_write_text(out, CELL_WIDTH, INK_HEADING, column->title);
        else
            column_write_text(out, CELL_WIDTH, INK_PLAIN, heap_cell(values, column->field).text);
    }
}

static void write_label(FILE *out, const Sheet *sheet, const Row *row)
{
    const HeapSummary *heap = ((const HeapCells *)sheet->context)->heap;
    if (row->text != NULL) {
        fputs(row->text, out);
    } else if (row->depth == 0) {
        render_heap_place(out, heap, &sheet->request.figures->session->sources,
                          table_key(&heap->lines, row->item));
    } else {
        terminal_ink(out, INK_CALL);
        render_heap_context(out, heap, table_key(&heap->contexts, row->item));
    }
}

static void arrange_columns(HeapCells *cells, unsigned order)
{
    size_t sort = FIRST_COLUMN, count = 0;
    for (unsigned i = 0; i < order; i += heap_columns[sort].key != NULL)
        sort = (sort + 1) % HEAP_COLUMN_COUNT;
    cells->columns[count++] = &heap_columns[sort];
    for (size_t i = 0; i < HEAP_COLUMN_COUNT; i++)
        if (i != sort)
            cells->columns[count++] = &heap_columns[i];
}

static void add_lines(Sheet *sheet, const HeapSummary *heap, HeapField field)
{
    uint32_t *lines = heap_ranked(heap, &heap->lines, field);
    uint32_t *contexts = heap_ranked(heap, &heap->contexts, field);
    /* Each line's contexts as a list, of ranks plus one. */
    uint32_t *first = memory_zeroed(heap->lines.count, sizeof *first);
    uint32_t *next = memory_zeroed(heap->contexts.count, sizeof *next);
    for (uint32_t rank = heap->paths.count > 0 ? heap->contexts.count : 0; rank-- > 0;) {
        const HeapContext *context = table_key(&heap->contexts, contexts[rank]);
        uint32_t *head = &first[table_find(&heap->lines, &context->line)];
        next[rank] = *head;
        *head = rank + 1;
    }
    for (uint32_t i = 0; i < heap->lines.count; i++) {
        const HeapLine *line = table_key(&heap->lines, lines[i]);
        const Subject subject = {line->function.index + 1, line->file, line->line};
        ARRAY_PUSH(sheet->rows, ((Row){subject, .item = lines[i]}));
        for (uint32_t after = first[lines[i]]; after != 0; after = next[after - 1])
            ARRAY_PUSH(sheet->rows, ((Row){subject, .item = contexts[after - 1], .depth = 1}));
    }
    free(next);
    free(first);
    free(contexts);
    free(lines);
}

static bool build(Sheet *sheet, Error *error)
{
    const HeapSummary *heap = figures_heap(sheet->request.figures, error);
    if (heap == NULL)
        return false;
    HeapCells *cells = sheet_keep(sheet, memory_zeroed(1, sizeof *cells));
    cells->heap = heap;
    arrange_columns(cells, sheet->request.order);
    ARRAY_PUSH(sheet->rows, ((Row){.text = "(all)"}));
    add_lines(sheet, heap, cells->columns[0]->field);
    sheet->first_row = heap->lines.count > 0;
    sheet_set_title(sheet, "Allocating lines by %s", cells->columns[0]->key);
    if (heap->processes > 1)
        sheet_set_notice(sheet, HEAP_SUMMED_TEXT);
    sheet->is_outline = true;
    sheet->write_label = write_label;
    sheet_start_table(sheet, cells, write_cells, "Line");
    return true;
}

const View heap_view = {
    "Heap", VIEW_TAB,     build,
    ORDERS, &source_view, "Enter source  Right callers  o order  i all columns  v edit"};
