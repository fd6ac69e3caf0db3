/* Moving and searching are as in less. Enter, a, + and Esc are as in perf report. */
#include "browse/keys.h"

#include "browse/actions.h"
#include "browse/screen.h"
#include "browse/views/views.h"

enum {
    MOST_KEYS = 4,
    KEYS_WIDTH = 22
};

typedef struct {
    int keys[MOST_KEYS];
    Action *act; /* or else the view to visit */
    int argument;
    const View *view;
    /* The help has a line for each that has these. It covers the next ones too, which have none. A
     * text without names is a heading. */
    const char *names, *text;
} Binding;

static bool build_help(Sheet *sheet, Error *error);

static const View help_view = {"Help", VIEW_NOTE, build_help, .hints = "Space more  Esc back"};

static void quit(Browser *browser, int unused)
{
    (void)unused;
    browser->is_done = true;
}

static void redraw(Browser *browser, int unused)
{
    (void)browser, (void)unused;
    screen_forget();
}

/* clang-format off */
static const Binding bindings[] = {
    {.text = "Views"},
    {{'\t'}, visit_next_tab, 1, NULL,
     "Tab, Shift-Tab, 1 to 7", "another view of the whole profile"},
    {{PRESS_BACK_TAB}, visit_next_tab, .argument = -1},
    {{'\n'}, open_row, 0, NULL, "Enter", "open the row, or follow its call"},
    {{'c'}, NULL, 0, &calls_view, "c", "callers and callees of the row's function"},
    {{'s'}, NULL, 0, &source_view, "s", "its source, with costs"},
    {{'a'}, NULL, 0, &disassembly_view, "a", "its disassembly, for a run with --dump-instr=yes"},
    {{'i'}, NULL, 0, &row_view, "i", "all about the row: its whole name, and every figure"},
    {{'v'}, edit_row, 0, NULL, "v", "open $VISUAL or $EDITOR at its line"},
    {{PRESS_ESCAPE, PRESS_BACKSPACE}, go_back, 0, NULL,
     "Esc, Backspace", "back; this undoes a filter or a choice too"},
    {{'q'}, go_back_or_quit, 0, NULL, "q, Q", "close this page or else quit; quit at once"},
    {{'Q'}, quit, .argument = 0},

    {.text = "Figures"},
    {{'e'}, NULL, 0, &event_view, "e, t, r", "choose an event, a thread or a region"},
    {{'t'}, .view = &thread_view},
    {{'r'}, .view = &region_view},
    {{'F'}, add_filter, FILTER_FOCUS, NULL,
     "F", "focus: keep only paths through the row's function"},
    {{'I'}, add_filter, FILTER_IGNORE, NULL, "I", "ignore: drop those paths"},
    {{'H'}, add_filter, FILTER_HIDE, NULL, "H", "hide: charge the function to its callers"},
    {{'U'}, clear_filters, 0, NULL, "U", "undo all those, and the choice of thread and region"},
    {{'o'}, change_order, 1, NULL, "o, O", "the view's next or previous order"},
    {{'O'}, change_order, .argument = -1},
    {{'w'}, change_names, 0, NULL, "w", "whole names, or short ones again"},

    {.text = "Moving"},
    {{'j', PRESS_DOWN, CONTROL('N'), CONTROL('E')}, move_by_row, 1, NULL,
     "j, k, Down, Up", "by a row"},
    {{'k', PRESS_UP, CONTROL('P'), CONTROL('Y')}, move_by_row, .argument = -1},
    {{' ', 'f', PRESS_PAGE_DOWN, CONTROL('F')}, move_by_page, 1, NULL,
     "Space, b, PgDn, PgUp", "by a page"},
    {{'b', PRESS_PAGE_UP, CONTROL('B')}, move_by_page, .argument = -1},
    {{'d', CONTROL('D')}, move_by_half_page, 1, NULL, "d, u", "by half a page"},
    {{'u', CONTROL('U')}, move_by_half_page, .argument = -1},
    {{'g', PRESS_HOME}, move_to_end, -1, NULL, "g, G, Home, End", "to the first or the last row"},
    {{'G', PRESS_END}, move_to_end, .argument = 1},
    {{']'}, move_by_heat, 1, NULL, "], [", "to the row with the next lower or higher cost"},
    {{'['}, move_by_heat, .argument = -1},
    {{'/'}, start_search, 0, NULL, "/, n, N", "search for text; the next or the previous match"},
    {{'n'}, repeat_search, .argument = 1},
    {{'N'}, repeat_search, .argument = -1},
    {{PRESS_RIGHT, 'l'}, fold_or_move_sideways, 1, NULL,
     "Right, Left, l, h", "unfold or fold a row with + or -; elsewhere scroll"},
    {{PRESS_LEFT, 'h'}, fold_or_move_sideways, .argument = -1},
    {{'+'}, fold_path, 1, NULL, "+, -", "unfold the hot path; fold all"},
    {{'-'}, fold_path, .argument = -1},
    {{'>'}, move_sideways, 1, NULL, ">, <", "scroll names sideways"},
    {{'<'}, move_sideways, .argument = -1},
    {{CONTROL('L')}, redraw, 0, NULL, "Ctrl-L", "draw the screen anew"},
    {{'?', PRESS_F1}, .view = &help_view},

    {.text = "Marks"},
    {.names = "~", .text = "an estimate"},
    {.names = ".", .text = "zero, or a count of calls that the filters cannot tell"},
    {.names = "=>", .text = "a call, with all that it costs"},
};
/* clang-format on */

static bool build_help(Sheet *sheet, Error *error)
{
    (void)error;
    MemoryStream stream;
    FILE *out = sheet_open_text(sheet, &stream);
    for (const Binding *at = bindings; at < bindings + COUNT_OF(bindings); at++) {
        if (at->names != NULL)
            fprintf(out, "%-*s %s\n", KEYS_WIDTH, at->names, at->text);
        else if (at->text != NULL)
            terminal_heading(out, at->text, "");
    }
    sheet_add_lines(sheet, sheet_close_text(&stream));
    sheet_set_title(sheet, "Keys");
    sheet->wraps = true;
    return true;
}

static const Binding *find_binding(int key)
{
    for (const Binding *at = bindings; at < bindings + COUNT_OF(bindings); at++)
        for (size_t i = 0; i < MOST_KEYS && at->keys[i] != 0; i++)
            if (at->keys[i] == key)
                return at;
    return NULL;
}

bool keys_press(Browser *browser, int key)
{
    const Binding *binding = find_binding(key);
    if (browser->is_typing)
        type_search(browser, key);
    else if (key >= '1' && key < '1' + TAB_COUNT)
        visit_tab(browser, key - '1');
    else if (binding == NULL)
        return false;
    else if (binding->act != NULL)
        binding->act(browser, binding->argument);
    else
        visit_view(browser, binding->view);
    return true;
}
