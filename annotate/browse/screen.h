/* The terminal, and the only file that knows curses.
 *
 * While the screen is open, the terminal is put back as it was on exit(), on any signal that ends
 * the process and can be caught, and for as long as Ctrl-Z has stopped it. */
#ifndef ANNOTATE_BROWSE_SCREEN_H
#define ANNOTATE_BROWSE_SCREEN_H

#include "base/error.h"
#include "render/text/terminal.h"

/* A key is a character, or one of these. */
enum {
    PRESS_ESCAPE = '\033',
    PRESS_UP = 0x110000, /* past the last character */
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_HOME,
    PRESS_END,
    PRESS_BACK_TAB,
    PRESS_BACKSPACE,
    PRESS_F1,
    PRESS_OTHER,
    SCREEN_CHANGED, /* no key, but it has to be drawn anew */
    SCREEN_GONE
};

#define CONTROL(letter) ((letter)&0x1f)

typedef struct {
    int width, height;
} ScreenSize;

/* Whether standard output is a terminal that will do. It changes nothing. */
bool screen_check(Error *error);

bool screen_open(Error *error);
/* Does nothing unless it is open. */
void screen_close(void);

/* Waits for one. */
int screen_read_key(void);

/* Starts a frame, which is blank. */
ScreenSize screen_begin(void);
/* What falls outside the screen is left out. */
void screen_put(int y, int x, Glyph glyph, bool reversed);
/* Shows the frame, with the terminal's cursor on the last line unless `cursor_x` is negative. */
void screen_end(int cursor_x);

/* The next frame does not rely on what the terminal shows. */
void screen_forget(void);
void screen_beep(void);

/* Gives the terminal to a program until that ends. `status` is as from waitpid. */
bool screen_run(const char *const *argv, int *status, Error *error);

#endif
