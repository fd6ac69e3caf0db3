/* A narrow screen loses the last cells of its rows before it cuts a label. */
#include "browse/draw.h"

#include "browse/screen.h"
#include "browse/sheet/describe.h"
#include "browse/sheet/outline.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/param.h>

enum {
    LABEL_ROOM = 42,   /* what cells leave to labels, or more on a wide screen */
    LISTING_ROOM = 52, /* likewise, for a line of source and its number */
    ROOM_FOR_WIDE_INDENT = 60,
    DETAIL_HEIGHT = 2,
    LEAST_HEIGHT_FOR_DETAILS = 14,
    ELLIPSIS = 0x2026
};

/* A line of the screen, which is filled from the left. */
typedef struct {
    int y, x, end;
    bool reversed;
} Pen;

typedef struct {
    Browser *browser;
    Sheet *sheet;
    ScreenSize size;
    int y;            /* the next line from the top */
    int cell_count;   /* that fit */
    int indent;       /* for each level */
    uint32_t outdent; /* the levels of a deep tree that are not indented */
} Canvas;

static void put_character(Pen *pen, wchar_t character, Ink ink)
{
    if (pen->x < pen->end)
        screen_put(pen->y, pen->x++, (Glyph){character, 1, ink, false}, pen->reversed);
}

static void put_blanks(Pen *pen, int count)
{
    for (; count > 0 && pen->x < pen->end; count--)
        put_character(pen, ' ', INK_PLAIN);
}

static int text_width(const char *text)
{
    int width = 0;
    for (Glyph glyph = {0}; *text != '\0'; width += glyph.width)
        text = terminal_read(text, &glyph);
    return width;
}

/* Puts the columns of the text from `from` up to `to`, as far as the pen goes. */
static void put_columns(Pen *pen, const char *text, int from, int to, Ink ink)
{
    Glyph glyph = {.ink = ink};
    for (int column = 0; *text != '\0' && column <= to; column += glyph.width) {
        text = terminal_read(text, &glyph);
        if (glyph.character == 0 || column < from || (glyph.width == 0 && column == from))
            continue;
        if (column + glyph.width > to || pen->x + glyph.width > pen->end)
            return;
        screen_put(pen->y, pen->x, glyph, pen->reversed);
        pen->x += glyph.width;
    }
}

/* What does not fit is cut off the end, after `skipped` columns are off the start. */
static void put_text(Pen *pen, const char *text, int skipped, Ink ink)
{
    const int room = pen->end - pen->x;
    const bool is_cut = text_width(text) - skipped > room;
    put_columns(pen, text, skipped, skipped + room - is_cut, ink);
    if (is_cut)
        put_character(pen, ELLIPSIS, INK_FAINT);
}

/* The first `width` columns of the text, with their middle left out if they do not fit: the ends of
 * a qualified name or of a path say most. */
static void put_ends(Pen *pen, const char *text, int width, Ink ink)
{
    const int room = pen->end - pen->x, head = room / 4;
    if (width <= room) {
        put_text(pen, text, 0, ink);
        return;
    }
    put_columns(pen, text, 0, head, ink);
    put_character(pen, ELLIPSIS, INK_FAINT);
    put_columns(pen, text, width - (pen->end - pen->x), width, ink);
}

static Pen next_line(Canvas *canvas)
{
    return (Pen){canvas->y++, 0, canvas->size.width, false};
}

/* Ends the pen before the text, unless that would take over half of the line. */
static void put_at_right(Pen *pen, const char *text, Ink ink)
{
    const int width = text_width(text);
    if (2 * width > pen->end)
        return;
    put_text(&(Pen){pen->y, pen->end - width, pen->end, false}, text, 0, ink);
    pen->end -= width + 1;
}

static void draw_tabs(Canvas *canvas)
{
    const Browser *browser = canvas->browser;
    Pen pen = next_line(canvas);
    put_at_right(&pen, "? help", INK_PLAIN);
    for (int i = 0; i < TAB_COUNT; i++) {
        const Tab *tab = &browser->tabs[i];
        if (!tab->is_offered)
            continue;
        pen.reversed = tab->view == trail_tab(&browser->trail);
        char *text = memory_printf(" %d %s ", i + 1, tab->view->name);
        put_text(&pen, text, 0, INK_PLAIN);
        free(text);
    }
}

static void draw_title(Canvas *canvas)
{
    const Metric *metric = &canvas->sheet->request.metric;
    const Summary *summary = sheet_summary(canvas->sheet);
    MemoryStream stream;
    FILE *out = sheet_open_text(canvas->sheet, &stream);
    fprintf(out, "Total %s%s ", metric->formula.estimate ? "~" : "",
            metric_text(metric, metric_value(metric, summary->totals)).text);
    text_write(out, metric->name, SYNTAX_PLAIN);
    char *total = sheet_close_text(&stream);
    Pen pen = next_line(canvas);
    put_at_right(&pen, total, INK_PLAIN);
    put_ends(&pen, canvas->sheet->title, text_width(canvas->sheet->title), INK_HEADING);
    free(total);

    describe_filter(sheet_open_text(canvas->sheet, &stream), &summary->filter);
    char *filter = sheet_close_text(&stream);
    if (*filter != '\0') {
        pen = next_line(canvas);
        put_text(&pen, "Filter: ", 0, INK_CALL);
        put_ends(&pen, filter, text_width(filter), INK_CALL);
    }
    free(filter);
}

static void draw_warnings(Canvas *canvas)
{
    const Interner *warnings = &canvas->sheet->request.figures->warnings;
    if (warnings->strings.count > 0 && !canvas->sheet->wraps) {
        char *text = text_inert(warnings->strings.items[0]);
        char *more =
            memory_printf("(%d shows %s)", TAB_COUNT, warnings->strings.count > 1 ? "more" : "it");
        Pen pen = next_line(canvas);
        put_at_right(&pen, more, INK_FAINT);
        put_text(&pen, "Warning: ", 0, INK_WARM);
        put_text(&pen, text, 0, INK_WARM);
        free(more);
        free(text);
    }
    if (canvas->sheet->notice != NULL) {
        Pen pen = next_line(canvas);
        put_text(&pen, "Note: ", 0, INK_WARM);
        put_text(&pen, canvas->sheet->notice, 0, INK_WARM);
    }
}

/* The width of the first cells: `most` of them, or fewer if they end past `room`. There is at least
 * one. Lowers `most` to their number. */
static int measure_cells(const char *cells, int *most, int room)
{
    int count = 0, width = 0, column = 0;
    for (Glyph glyph = {0}; *cells != '\0' && count < *most; column += glyph.width) {
        cells = terminal_read(cells, &glyph);
        if (glyph.is_mark && count > 0 && column > room)
            break;
        if (glyph.is_mark) {
            width = column;
            count++;
        }
    }
    *most = count;
    return width;
}

static void put_cells(Pen *pen, const Canvas *canvas, const char *cells)
{
    put_columns(pen, cells, 0, measure_cells(cells, &(int){canvas->cell_count}, INT_MAX),
                INK_PLAIN);
}

static void draw_heading(Canvas *canvas)
{
    const Sheet *sheet = canvas->sheet;
    int width = 0;
    if (sheet->heading.label != NULL) {
        const bool is_listing = sheet->request.view->kind == VIEW_LISTING;
        const int room = MAX(is_listing ? LISTING_ROOM : LABEL_ROOM, canvas->size.width * 9 / 20);
        canvas->cell_count = INT_MAX;
        width =
            measure_cells(sheet->heading.cells, &canvas->cell_count, canvas->size.width - room - 1);
        Pen pen = next_line(canvas);
        put_blanks(&pen, 1);
        put_cells(&pen, canvas, sheet->heading.cells);
        put_text(&pen, sheet->heading.label, 0, INK_HEADING);
    }
    canvas->browser->label_width = MAX(canvas->size.width - 1 - width, 1);
}

/* The width of a label's start, up to where the file follows a function's name. */
static int name_width(const char *label)
{
    int width = 0;
    for (Glyph glyph = {0}; *label != '\0' && glyph.ink != INK_FAINT; width += glyph.width)
        label = terminal_read(label, &glyph);
    return width;
}

static void put_fold_mark(Pen *pen, const Canvas *canvas, uint32_t number)
{
    const Row *row = &canvas->sheet->rows.items[number];
    const bool is_far_out = row->depth < canvas->outdent;
    put_character(pen, is_far_out ? '<' : ' ', INK_FAINT);
    put_blanks(pen,
               is_far_out ? 0 : canvas->indent * (int)MIN(row->depth - canvas->outdent, SHRT_MAX));
    put_character(pen,
                  !outline_has_children(canvas->sheet, number) ? ' '
                  : row->is_open                               ? '-'
                                                               : '+',
                  INK_PLAIN);
    put_blanks(pen, 1);
}

static void draw_row(Canvas *canvas, uint32_t position)
{
    const Sheet *sheet = canvas->sheet;
    const ShownLine line = sheet->shown.items[position];
    Row *row = &sheet->rows.items[line.row];
    Pen pen = next_line(canvas);
    pen.reversed = position == sheet->cursor;
    put_character(&pen, pen.reversed ? '>' : ' ', INK_PLAIN);
    put_cells(&pen, canvas, sheet_cells(sheet, row));
    if (sheet->is_outline)
        put_fold_mark(&pen, canvas, line.row);
    else if (sheet->write_label != NULL) /* a finished line has its own gap */
        put_blanks(&pen, 1);
    const char *label = sheet_label(sheet, row);
    const ShownLine *next = &sheet->shown.items[position + 1];
    if (sheet->wraps)
        put_columns(&pen, label, (int)line.skipped,
                    position + 1 < sheet->shown.count && next->row == line.row ? (int)next->skipped
                                                                               : INT_MAX,
                    INK_PLAIN);
    else if (sheet->names_functions && row->text == NULL && sheet->shift == 0 &&
             !sheet->request.full_names)
        put_ends(&pen, label, name_width(label), INK_PLAIN);
    else
        put_text(&pen, label, (int)sheet->shift, INK_PLAIN);
    if (pen.reversed)
        put_blanks(&pen, INT_MAX);
}

static void draw_rows(Canvas *canvas, int height)
{
    Sheet *sheet = canvas->sheet;
    const int label_width = canvas->browser->label_width;
    canvas->browser->page_height = height;
    outline_fit(sheet, (uint32_t)label_width, (uint32_t)height);
    canvas->indent = label_width < ROOM_FOR_WIDE_INDENT ? 1 : 2;
    /* The cursor's row is indented by at most a quarter of the room. */
    const uint32_t levels = (uint32_t)MAX(label_width / 4 / canvas->indent, 1);
    canvas->outdent = outline_row(sheet)->depth - MIN(outline_row(sheet)->depth, levels);
    for (uint32_t at = sheet->top; at < sheet->shown.count && at - sheet->top < (uint32_t)height;
         at++)
        draw_row(canvas, at);
}

/* The function's whole name, on both lines if it needs them; and the verdict, or else the place. */
static void draw_details(Canvas *canvas)
{
    const Sheet *sheet = canvas->sheet;
    const Row *row = outline_row(sheet);
    MemoryStream stream;
    describe_function(sheet_open_text(sheet, &stream), sheet, row->subject);
    char *name = sheet_close_text(&stream);
    describe_place(sheet_open_text(sheet, &stream), sheet, row->subject);
    char *place = sheet_close_text(&stream);
    describe_verdict(sheet_open_text(sheet, &stream), sheet, row);
    char *verdict = sheet_close_text(&stream);

    Pen rule = next_line(canvas), first = next_line(canvas), second = next_line(canvas);
    while (rule.x < rule.end)
        put_character(&rule, '-', INK_FAINT);
    const bool name_takes_both = *verdict == '\0' && text_width(name) > first.end;
    if (name_takes_both)
        put_columns(&first, name, 0, first.end, INK_PLAIN);
    else if (*name != '\0')
        put_text(&first, name, 0, INK_PLAIN);
    else
        put_ends(&first, place, text_width(place), INK_FAINT);
    if (name_takes_both)
        put_text(&second, name, first.x, INK_PLAIN);
    else if (*verdict != '\0')
        put_text(&second, verdict, 0, INK_PLAIN);
    else if (*name != '\0')
        put_ends(&second, place, text_width(place), INK_FAINT);
    free(verdict);
    free(place);
    free(name);
}

/* Gives the column of the terminal's cursor, or -1. */
static int draw_status(Canvas *canvas, int message_height)
{
    const Browser *browser = canvas->browser;
    const Sheet *sheet = canvas->sheet;
    canvas->y = canvas->size.height - message_height;
    Pen pen = next_line(canvas);
    char *text = text_inert(browser->is_typing ? browser->typed : browser->message.text);
    if (browser->is_typing) {
        put_character(&pen, '/', INK_PLAIN);
        put_text(&pen, text, MAX(text_width(text) + 2 - pen.end, 0), INK_PLAIN);
    } else if (*text != '\0') {
        if (message_height > 1)
            put_columns(&pen, text, 0, pen.end, INK_HOT);
        put_text(&(Pen){canvas->size.height - 1, 0, pen.end, false}, text, pen.x, INK_HOT);
    } else {
        char *position = memory_printf("%u/%zu", sheet->cursor + 1, sheet->shown.count);
        put_at_right(&pen, position, INK_PLAIN);
        put_text(&pen, sheet->request.view->hints, 0, INK_FAINT);
        free(position);
    }
    free(text);
    return browser->is_typing ? pen.x : -1;
}

void draw(Browser *browser)
{
    Canvas canvas = {browser, browser_sheet(browser), .size = screen_begin()};
    draw_tabs(&canvas);
    draw_title(&canvas);
    draw_warnings(&canvas);
    draw_heading(&canvas);
    const bool has_details = canvas.size.height >= LEAST_HEIGHT_FOR_DETAILS && !canvas.sheet->wraps;
    const int bottom = canvas.size.height - 1 - (has_details ? 1 + DETAIL_HEIGHT : 0);
    draw_rows(&canvas, MAX(bottom - canvas.y, 1));
    /* A long message takes the place of the details. */
    const bool is_long = has_details && (int)strlen(browser->message.text) > canvas.size.width;
    canvas.y = bottom;
    if (has_details && !is_long)
        draw_details(&canvas);
    screen_end(draw_status(&canvas, is_long ? 2 : 1));
}
