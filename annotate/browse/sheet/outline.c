/* Rows are in preorder, so a subtree is the run of deeper rows after its root. */
#include "browse/sheet/outline.h"

#include "render/text/terminal.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <sys/param.h>

/* Breaks after a blank where there is one. */
static void show_wrapped(Sheet *sheet, uint32_t row)
{
    Glyph glyph = {0};
    uint32_t start = 0, column = 0, after_blank = 0;
    for (const char *at = sheet_label(sheet, &sheet->rows.items[row]); *at != '\0';) {
        at = terminal_read(at, &glyph);
        if (column > start && column + (uint32_t)glyph.width - start > sheet->wrap_width) {
            start = after_blank > start ? after_blank : column;
            ARRAY_PUSH(sheet->shown, ((ShownLine){row, start}));
        }
        column += (uint32_t)glyph.width;
        if (glyph.character == ' ')
            after_blank = column;
    }
}

/* Lists the lines anew, with the cursor on a row that is not folded away. */
static void show_rows(Sheet *sheet, uint32_t cursor_row)
{
    sheet->shown.count = 0;
    uint32_t deepest = UINT32_MAX;
    for (uint32_t i = 0; i < sheet->rows.count; i++) {
        const Row *row = &sheet->rows.items[i];
        if (row->depth > deepest)
            continue;
        deepest = row->is_open ? UINT32_MAX : row->depth;
        if (i == cursor_row)
            sheet->cursor = (uint32_t)sheet->shown.count;
        ARRAY_PUSH(sheet->shown, ((ShownLine){i, 0}));
        if (sheet->wraps)
            show_wrapped(sheet, i);
    }
    assert(outline_row_number(sheet) == cursor_row);
}

/* An outermost row is its own parent. */
static uint32_t parent_of(const Sheet *sheet, uint32_t row)
{
    const Row *rows = sheet->rows.items;
    uint32_t parent = row;
    while (rows[row].depth > 0 && rows[parent].depth >= rows[row].depth)
        parent--;
    return parent;
}

void outline_go_to(Sheet *sheet, uint32_t row)
{
    for (uint32_t at = row; sheet->rows.items[at].depth > 0;) {
        at = parent_of(sheet, at);
        sheet->rows.items[at].is_open = true;
    }
    show_rows(sheet, row);
}

void outline_fit(Sheet *sheet, uint32_t width, uint32_t height)
{
    const bool is_new = sheet->shown.count == 0;
    if (is_new || (sheet->wraps && width != sheet->wrap_width)) {
        sheet->wrap_width = width;
        outline_go_to(sheet, is_new ? sheet->first_row : outline_row_number(sheet));
    }
    /* A step past the edge scrolls by one line. A jump shows what is around its target. */
    const int64_t offset = (int64_t)sheet->cursor - sheet->top;
    if (offset < -1 || offset > height || (is_new && offset > height * 2 / 3))
        sheet->top = sheet->cursor - MIN(sheet->cursor, height / 2);
    else if (offset == -1)
        sheet->top--;
    else if (offset == height)
        sheet->top++;
    sheet->top = MIN(sheet->top, sheet->shown.count - MIN(sheet->shown.count, height));
}

static uint32_t add_within(const Sheet *sheet, uint32_t position, int64_t lines)
{
    return (uint32_t)MAX(MIN(position + lines, (int64_t)sheet->shown.count - 1), 0);
}

void outline_move(Sheet *sheet, int64_t lines)
{
    sheet->cursor = add_within(sheet, sheet->cursor, lines);
}

void outline_scroll(Sheet *sheet, int64_t lines)
{
    sheet->top = add_within(sheet, sheet->top, lines);
    outline_move(sheet, lines);
}

bool outline_has_children(const Sheet *sheet, uint32_t row)
{
    return row + 1 < sheet->rows.count &&
           sheet->rows.items[row + 1].depth > sheet->rows.items[row].depth;
}

void outline_toggle(Sheet *sheet)
{
    outline_row(sheet)->is_open ^= true;
    show_rows(sheet, outline_row_number(sheet));
}

void outline_open(Sheet *sheet)
{
    if (!outline_has_children(sheet, outline_row_number(sheet)))
        return;
    if (outline_row(sheet)->is_open)
        outline_move(sheet, 1);
    else
        outline_toggle(sheet);
}

void outline_close(Sheet *sheet)
{
    const uint32_t row = outline_row_number(sheet);
    if (outline_row(sheet)->is_open && outline_has_children(sheet, row))
        outline_toggle(sheet);
    else
        show_rows(sheet, parent_of(sheet, row));
}

void outline_close_all(Sheet *sheet)
{
    uint32_t row = outline_row_number(sheet);
    while (sheet->rows.items[row].depth > 0)
        row--;
    for (size_t i = 0; i < sheet->rows.count; i++)
        sheet->rows.items[i].is_open = false;
    show_rows(sheet, row);
}

static uint64_t heat_of(const Sheet *sheet, uint32_t row)
{
    const Cost *costs = sheet->rows.items[row].costs;
    return costs != NULL ? cost_size(metric_value(&sheet->request.metric, costs)) : 0;
}

uint32_t outline_open_hot_path(Sheet *sheet, uint32_t row)
{
    for (bool is_hot = true; is_hot && outline_has_children(sheet, row); row++) {
        sheet->rows.items[row].is_open = true;
        is_hot = heat_of(sheet, row + 1) >= heat_of(sheet, row) / 2;
    }
    return row;
}

/* Positive if the first row ranks above the second. */
static int compare_heat(const Sheet *sheet, uint32_t a, uint32_t b)
{
    const uint64_t left = heat_of(sheet, a), right = heat_of(sheet, b);
    return left != right ? COMPARE(left, right) : COMPARE(b, a);
}

void outline_go_by_heat(Sheet *sheet, bool lower)
{
    const uint32_t from = outline_row_number(sheet);
    const int way = lower ? -1 : 1;
    uint32_t hottest = from, next = from;
    for (size_t i = 0; i < sheet->shown.count; i++) {
        const uint32_t row = sheet->shown.items[i].row;
        if (heat_of(sheet, row) == 0)
            continue;
        if (compare_heat(sheet, row, hottest) > 0)
            hottest = row;
        if (compare_heat(sheet, row, from) == way &&
            (next == from || compare_heat(sheet, next, row) == way))
            next = row;
    }
    show_rows(sheet, next != from && heat_of(sheet, from) != 0 ? next : hottest);
}

static bool label_has(const char *label, const char *text, bool ignores_case)
{
    char *plain = terminal_plain_text(label);
    const bool found = (ignores_case ? strcasestr(plain, text) : strstr(plain, text)) != NULL;
    free(plain);
    return found;
}

bool outline_search(Sheet *sheet, const char *text, bool forwards)
{
    bool ignores_case = true, found = false;
    for (const char *at = text; *at != '\0'; at++)
        ignores_case &= !isupper((unsigned char)*at);
    /* By Subject.function_after. A tree has a function many times over. */
    bool *tried = memory_zeroed(sheet_profile(sheet)->functions.count + 1, sizeof *tried);
    const uint32_t count = (uint32_t)sheet->rows.count;
    uint32_t at = outline_row_number(sheet);
    for (uint32_t i = 0; i < count && !found; i++) {
        at = (at + (forwards ? 1 : count - 1)) % count;
        Row *row = &sheet->rows.items[at];
        const uint32_t function = sheet->names_functions ? row->subject.function_after : 0;
        found = !tried[function] && label_has(sheet_label(sheet, row), text, ignores_case);
        tried[function] = function != 0;
    }
    free(tried);
    if (found)
        outline_go_to(sheet, at);
    return found;
}
