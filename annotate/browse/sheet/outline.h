/* Which of a sheet's rows are shown, and how the cursor moves among them. */
#ifndef ANNOTATE_BROWSE_SHEET_OUTLINE_H
#define ANNOTATE_BROWSE_SHEET_OUTLINE_H

#include "browse/sheet/sheet.h"

/* Call this before any other, and whenever the room for the rows may have changed. It brings the
 * cursor into view. */
void outline_fit(Sheet *sheet, uint32_t width, uint32_t height);

/* These stop at the ends. A scroll takes the cursor along. */
void outline_move(Sheet *sheet, int64_t lines);
void outline_scroll(Sheet *sheet, int64_t lines);

/* Opens the rows above it if it is folded away. */
void outline_go_to(Sheet *sheet, uint32_t row);

bool outline_has_children(const Sheet *sheet, uint32_t row);

/* Of the cursor's row. Opening an open row goes to its first child, and closing a closed one to
 * its parent. */
void outline_open(Sheet *sheet);
void outline_close(Sheet *sheet);
void outline_toggle(Sheet *sheet);
void outline_close_all(Sheet *sheet);

/* Opens the row, its first child and so on, while that has at least half of its parent's cost.
 * Gives the last row that this shows. */
uint32_t outline_open_hot_path(Sheet *sheet, uint32_t row);

/* To the row with the next lower cost, or the next higher. Past the ends, or from a row without
 * cost, it is the hottest. */
void outline_go_by_heat(Sheet *sheet, bool lower);

/* To the next row whose label has the text, around the end and into folded rows. Case matters only
 * if the text has a capital. */
bool outline_search(Sheet *sheet, const char *text, bool forwards);

static inline uint32_t outline_row_number(const Sheet *sheet)
{
    return sheet->shown.items[sheet->cursor].row;
}

static inline Row *outline_row(const Sheet *sheet)
{
    return &sheet->rows.items[outline_row_number(sheet)];
}

#endif
