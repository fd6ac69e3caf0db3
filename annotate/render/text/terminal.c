/* A stream that collects each line and cuts it to the width. Names reach it with their control
 * characters spelled out, so the only ones that it sees are its own inks and marks. */
#include "render/text/terminal.h"

#include "analysis/names/spellings.h"
#include "base/memory.h"
#include "base/text.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>
#include <wchar.h>

enum {
    CUT_MARK = '\001',
    ESCAPE = '\033',
    NARROW_WIDTH = 120,
    MIN_TEXT_WIDTH = 12 /* what a row keeps after its mark, even if it then wraps */
};

static const char *const ink_codes[] = {
    [INK_PLAIN] = "\033[0m",  [INK_HEADING] = "\033[1m", [INK_FAINT] = "\033[2m",
    [INK_HOT] = "\033[1;31m", [INK_WARM] = "\033[33m",   [INK_CALL] = "\033[36m",
};

static struct {
    FILE *stream, *target, *pager;
    Terminal terminal;
    ARRAY(char) line;
} screen;

Terminal terminal_detect(FILE *out, ColourChoice choice)
{
    const char *no_colour = getenv("NO_COLOR"), *kind = getenv("TERM");
    const bool is_screen = isatty(fileno(out)) && kind != NULL && strcmp(kind, "dumb") != 0;
    const bool suits = is_screen && (no_colour == NULL || *no_colour == '\0');
    struct winsize size = {0};
    ioctl(fileno(out), TIOCGWINSZ, &size);
    return (Terminal){choice == COLOUR_AUTO ? suits : choice == COLOUR_ALWAYS, size.ws_col,
                      is_screen && out == stdout && size.ws_col != 0};
}

static Ink read_ink(const char *code)
{
    Ink ink = INK_PLAIN;
    while (ink + 1 < COUNT_OF(ink_codes) && !text_starts_with(code, ink_codes[ink]))
        ink++;
    return ink;
}

const char *terminal_read(const char *text, Glyph *glyph)
{
    *glyph = (Glyph){.ink = glyph->ink, .is_mark = *text == CUT_MARK};
    if (*text == ESCAPE) {
        glyph->ink = read_ink(text);
        return text + strcspn(text, "m") + 1;
    }
    if (glyph->is_mark)
        return text + 1;
    if (*text >= ' ' && *text <= '~') {
        *glyph = (Glyph){*text, 1, glyph->ink, false};
        return text + 1;
    }
    const size_t length = mbrtowc(&glyph->character, text, strnlen(text, 4), &(mbstate_t){0});
    if (length > 4)
        glyph->character = '?';
    glyph->width = MAX(wcwidth(glyph->character), 0);
    return text + (length <= 4 ? length : 1);
}

char *terminal_plain_text(const char *text)
{
    static const char codes[] = {ESCAPE, CUT_MARK, '\0'};
    char *plain = memory_zeroed(strlen(text) + 1, 1);
    for (char *end = plain; *text != '\0';) {
        const size_t length = strcspn(text, codes);
        end = mempcpy(end, text, length);
        text = length > 0 ? text + length : terminal_read(text, &(Glyph){0});
    }
    return plain;
}

const char *terminal_after_marks(const char *line)
{
    const char *last = strrchr(line, CUT_MARK);
    return last != NULL ? last + 1 : line;
}

/* Passes one character, ink or mark, and adds the columns that it takes. */
static const char *step(const char *text, size_t *columns)
{
    Glyph glyph = {0};
    text = terminal_read(text, &glyph);
    *columns += (size_t)glyph.width;
    return text;
}

static void write_line(const char *line)
{
    size_t width = 0, limit = SIZE_MAX;
    for (const char *at = line; *at != '\0'; at = step(at, &width))
        if (*at == CUT_MARK)
            limit = MAX(screen.terminal.width, width + MIN_TEXT_WIDTH);
    size_t column = 0;
    for (const char *at = line, *next; *at != '\0'; at = next) {
        next = step(at, &column);
        if (width > limit && column >= limit) {
            fprintf(screen.target, "…%s", screen.terminal.colour ? ink_codes[INK_PLAIN] : "");
            break;
        }
        if (*at != CUT_MARK)
            fwrite_unlocked(at, 1, (size_t)(next - at), screen.target);
    }
    fputc('\n', screen.target);
}

static ssize_t collect(void *cookie, const char *bytes, size_t count)
{
    (void)cookie;
    for (size_t i = 0; i < count; i++) {
        ARRAY_PUSH(screen.line, (char)(bytes[i] == '\n' ? '\0' : bytes[i]));
        if (bytes[i] == '\n') {
            write_line(screen.line.items);
            screen.line.count = 0;
        }
    }
    return ferror(screen.target) ? 0 : (ssize_t)count;
}

/* NULL if no process can be started, and the report then goes straight to the terminal. */
static FILE *open_pager(void)
{
    setenv("LESS", "FRX", 0); /* keep colours, and stay out of the way of a short report */
    /* NOLINTNEXTLINE(cert-env33-c): PAGER is a shell command, by convention */
    return popen("eval \"${PAGER:-$(command -v less || echo cat)}\"", "w");
}

FILE *terminal_open(FILE *out, Terminal terminal)
{
    screen.terminal = terminal;
    screen.pager = terminal.is_interactive ? open_pager() : NULL;
    out = screen.pager != NULL ? screen.pager : out;
    screen.stream = screen.target = out;
    if (terminal.width != 0)
        screen.stream = fopencookie(NULL, "w", (cookie_io_functions_t){.write = collect});
    if (screen.stream == NULL)
        memory_exhausted();
    return screen.stream;
}

void terminal_close(FILE *stream)
{
    if (stream != screen.target)
        fclose(stream);
    if (screen.pager != NULL) {
        signal(SIGINT, SIG_IGN); /* Ctrl-C is now the pager's */
        pclose(screen.pager);
    }
    free(screen.line.items);
    memset(&screen, 0, sizeof screen);
}

void terminal_capture(FILE *out, bool short_names)
{
    screen.stream = out;
    screen.terminal = (Terminal){.colour = true, .width = 1, .is_interactive = short_names};
}

void terminal_ink(FILE *out, Ink ink)
{
    if (out == screen.stream && screen.terminal.colour)
        fputs(ink_codes[ink], out);
}

void terminal_allow_cut(FILE *out)
{
    if (out == screen.stream && screen.terminal.width != 0)
        fputc(CUT_MARK, out);
}

bool terminal_is_narrow(const FILE *out)
{
    return out == screen.stream && screen.terminal.width != 0 &&
           screen.terminal.width < NARROW_WIDTH;
}

bool terminal_is_interactive(const FILE *out)
{
    return out == screen.stream && screen.terminal.is_interactive;
}

void terminal_function_name(FILE *out, const char *name)
{
    char *shown = terminal_is_interactive(out) ? short_function_name(name) : NULL;
    text_write(out, shown != NULL ? shown : name, SYNTAX_PLAIN);
    free(shown);
}

void terminal_heading(FILE *out, const char *title, const char *name)
{
    fputc('\n', out);
    terminal_ink(out, INK_HEADING);
    fprintf(out, "-- %s", title);
    text_write(out, name, SYNTAX_PLAIN);
    terminal_ink(out, INK_PLAIN);
    fputc('\n', out);
}
