/* The keys that stay within a sheet. */
#include "browse/actions.h"

#include "browse/screen.h"
#include "browse/sheet/outline.h"

#include <limits.h>
#include <sys/param.h>

enum {
    MAX_SHIFT = 1 << 20
};

void move_by_row(Browser *browser, int direction)
{
    outline_move(browser_sheet(browser), direction);
}

void move_by_page(Browser *browser, int direction)
{
    outline_scroll(browser_sheet(browser), (int64_t)direction * browser->page_height);
}

void move_by_half_page(Browser *browser, int direction)
{
    outline_scroll(browser_sheet(browser), (int64_t)direction * MAX(browser->page_height / 2, 1));
}

void move_to_end(Browser *browser, int direction)
{
    outline_move(browser_sheet(browser), (int64_t)direction * UINT32_MAX);
}

void move_by_heat(Browser *browser, int direction)
{
    outline_go_by_heat(browser_sheet(browser), direction > 0);
}

void move_sideways(Browser *browser, int direction)
{
    Sheet *sheet = browser_sheet(browser);
    const int shift = (int)sheet->shift + direction * MAX(browser->label_width / 2, 1);
    sheet->shift = (uint32_t)MIN(MAX(shift, 0), MAX_SHIFT);
}

void fold_or_move_sideways(Browser *browser, int direction)
{
    Sheet *sheet = browser_sheet(browser);
    if (!sheet->is_outline || sheet->shift > 0)
        move_sideways(browser, direction);
    else if (direction > 0)
        outline_open(sheet);
    else
        outline_close(sheet);
}

void fold_path(Browser *browser, int direction)
{
    Sheet *sheet = browser_sheet(browser);
    if (direction > 0)
        outline_go_to(sheet, outline_open_hot_path(sheet, outline_row_number(sheet)));
    else
        outline_close_all(sheet);
}

void start_search(Browser *browser, int unused)
{
    (void)unused;
    browser->is_typing = true;
    browser->typed[0] = '\0';
}

void repeat_search(Browser *browser, int direction)
{
    if (browser->search[0] == '\0')
        error_set(&browser->message, "nothing has been searched for; / starts a search");
    else if (!outline_search(browser_sheet(browser), browser->search, direction > 0))
        error_set(&browser->message, "no row has '%s'", browser->search);
}

void type_search(Browser *browser, int key)
{
    char *typed = browser->typed;
    size_t length = strlen(typed);
    if (key == '\n') {
        browser->is_typing = false;
        if (length > 0) /* as in less, an empty search repeats the last */
            memcpy(browser->search, typed, length + 1);
        repeat_search(browser, 1);
    } else if (key == PRESS_ESCAPE || key == CONTROL('G') ||
               (key == PRESS_BACKSPACE && length == 0)) {
        browser->is_typing = false;
    } else if (key == PRESS_BACKSPACE) {
        while (--length > 0 && (typed[length] & 0xc0) == 0x80) /* inside a UTF-8 character */
            continue;
    } else if (key == CONTROL('U')) {
        length = 0;
    } else if (key >= ' ' && key < PRESS_UP && length + MB_LEN_MAX < SEARCH_BYTES) {
        const size_t added = wcrtomb(typed + length, key, &(mbstate_t){0});
        length += added <= MB_LEN_MAX ? added : 0;
    }
    typed[length] = '\0';
}
