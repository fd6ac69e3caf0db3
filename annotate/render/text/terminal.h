/* Colour and width for a report on a terminal. On any other stream, inks and marks write nothing.
 */
#ifndef ANNOTATE_RENDER_TEXT_TERMINAL_H
#define ANNOTATE_RENDER_TEXT_TERMINAL_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <wchar.h>

typedef enum {
    COLOUR_AUTO,
    COLOUR_ALWAYS,
    COLOUR_NEVER
} ColourChoice;

typedef struct {
    bool colour;
    uint32_t width;      /* 0 for no limit */
    bool is_interactive; /* a person reads it now, so it gets their pager and short names */
} Terminal;

typedef enum {
    INK_PLAIN,
    INK_HEADING,
    INK_FAINT,
    INK_HOT,
    INK_WARM,
    INK_CALL
} Ink;

/* What suits the stream, given NO_COLOR and TERM. */
Terminal terminal_detect(FILE *out, ColourChoice choice);

/* A stream that writes to `out`, which may be `out` itself. Only one can be open at a time. */
FILE *terminal_open(FILE *out, Terminal terminal);
void terminal_close(FILE *stream);

/* In place of terminal_open, for a caller that lays the text out itself with terminal_read: inks
 * and marks are left in `out`, and no line is cut. NULL ends it. */
void terminal_capture(FILE *out, bool short_names);

typedef struct {
    wchar_t character; /* 0 for an ink or a mark */
    int width;
    Ink ink;
    bool is_mark;
} Glyph;

/* Passes one character, ink or mark of such text. The glyph keeps its ink until the next one. */
const char *terminal_read(const char *text, Glyph *glyph);

/* Without its inks and marks. The caller frees it. */
char *terminal_plain_text(const char *text);

/* The whole line if it has no mark. */
const char *terminal_after_marks(const char *line);

/* Holds until the next ink. End with INK_PLAIN before the line does. */
void terminal_ink(FILE *out, Ink ink);

/* The rest of this line may be cut to fit. What precedes a line's last mark never is. */
void terminal_allow_cut(FILE *out);

/* Whether a line of source has no room beside the columns of costs. */
bool terminal_is_narrow(const FILE *out);

bool terminal_is_interactive(const FILE *out);

/* Short on an interactive terminal, where the full name would be cut before it says anything. */
void terminal_function_name(FILE *out, const char *name);

/* A blank line, then "-- ", the title and the name. */
void terminal_heading(FILE *out, const char *title, const char *name);

#endif
