/* Curses draws and decodes keys. Signals are handled here, since curses' own handlers call what is
 * not safe in one, know only two fatal signals, and would draw over an editor after Ctrl-Z. */
#include "browse/screen.h"

#include "base/memory.h"
#include "base/process.h"
#include "base/signals.h"

#include <curses.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

enum {
    ESCAPE_MILLISECONDS = 50, /* after which Esc is a key, and not the start of another */
    RED_PAIR = 1,
    YELLOW_PAIR,
    CYAN_PAIR
};

static struct {
    SCREEN *curses;
    FILE *keyboard;
    pid_t owner;
    struct termios modes; /* the shell's */
    char *way_back;       /* the escape sequences that undo curses' */
    sigset_t mask;        /* the process's, before the screen was opened */
    attr_t inks[INK_CALL + 1];
} screen;

static volatile sig_atomic_t is_taken, wants_stop, was_resized;

static void restore_and_die(int number)
{
    if (is_taken && getpid() == screen.owner) {
        const ssize_t ignored = write(STDOUT_FILENO, screen.way_back, strlen(screen.way_back));
        (void)ignored;
        tcsetattr(STDOUT_FILENO, TCSANOW, &screen.modes);
        is_taken = false;
    }
    signal(number, SIG_DFL);
    raise(number);
}

static void note_signal(int number)
{
    if (number == SIGTSTP)
        wants_stop = true;
    else
        was_resized = true;
}

/* Leaves alone a signal that is ignored, or that something else handles, such as a sanitizer. */
static void catch_signal(int number, void (*handler)(int))
{
    struct sigaction action;
    if (sigaction(number, NULL, &action) != 0 || action.sa_handler != SIG_DFL)
        return;
    action = (struct sigaction){.sa_handler = handler};
    sigfillset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

static void catch_fatal_signals(void)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    sigset_t fatal = signals_fatal();
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigaddset(&fatal, faults[i]);
    for (int number = 1; number < NSIG; number++)
        if (sigismember(&fatal, number) == 1)
            catch_signal(number, restore_and_die);
}

/* Ctrl-Z and a resize are let in only while waiting for a key, so none is missed, and none comes
 * in the middle of a frame. */
static void catch_terminal_signals(void)
{
    sigset_t both;
    sigemptyset(&both);
    sigaddset(&both, SIGTSTP);
    sigaddset(&both, SIGWINCH);
    sigprocmask(SIG_BLOCK, &both, &screen.mask);
    catch_signal(SIGTSTP, note_signal);
    catch_signal(SIGWINCH, note_signal);
}

static void follow_size(void)
{
    struct winsize size;
    was_resized = false;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resize_term(size.ws_row, size.ws_col);
    screen_forget();
}

static void give_terminal_back(void)
{
    endwin();
    is_taken = false;
    const struct sigaction plain = {.sa_handler = SIG_DFL};
    struct sigaction earlier;
    if (sigaction(SIGTSTP, &plain, &earlier) == 0 && earlier.sa_handler == SIG_IGN)
        sigaction(SIGTSTP, &earlier, NULL);
    sigprocmask(SIG_SETMASK, &screen.mask, NULL);
}

/* In the background, this stops the process until it is in the foreground. */
static void note_modes(void)
{
    tcdrain(STDOUT_FILENO);
    tcgetattr(STDOUT_FILENO, &screen.modes);
    catch_terminal_signals();
}

static void take_terminal_again(void)
{
    note_modes();
    def_shell_mode();
    is_taken = true;
    erase();
    refresh();
    follow_size();
}

static const char *capability(const char *name)
{
    const char *text = tigetstr(name);
    return text != NULL ? text : "";
}

bool screen_check(Error *error)
{
    if (!isatty(STDOUT_FILENO))
        return FAIL(error, "browse needs a terminal, and standard output is none. For a pipe or a "
                           "file, use 'cgprof annotate'.");
    int status = 0;
    const bool is_known = setupterm(NULL, STDOUT_FILENO, &status) == OK;
    const bool can_move = is_known && *capability("cup") != '\0';
    if (is_known)
        del_curterm(cur_term);
    const char *kind = getenv("TERM");
    return can_move || FAIL(error,
                            "browse cannot draw on a terminal with TERM=%s: it %s. Try "
                            "TERM=xterm, or 'cgprof annotate'.",
                            kind != NULL ? kind : "",
                            is_known ? "cannot move its cursor" : "is not known here");
}

/* Terminfo writes a delay as $<N>, which only curses' own output would take out. */
static char *find_way_back(void)
{
    char *text = memory_printf("%s%s%s%s", capability("sgr0"), capability("cnorm"),
                               capability("rmkx"), capability("rmcup"));
    for (char *delay, *end; (delay = strstr(text, "$<")) != NULL && (end = strchr(delay, '>'));)
        memmove(delay, end + 1, strlen(end + 1) + 1);
    return text;
}

static void choose_inks(void)
{
    screen.inks[INK_HEADING] = screen.inks[INK_HOT] = A_BOLD;
    screen.inks[INK_FAINT] = A_DIM;
    if (!terminal_detect(stdout, COLOUR_AUTO).colour || !has_colors() || start_color() != OK ||
        use_default_colors() != OK)
        return;
    init_pair(RED_PAIR, COLOR_RED, -1);
    init_pair(YELLOW_PAIR, COLOR_YELLOW, -1);
    init_pair(CYAN_PAIR, COLOR_CYAN, -1);
    screen.inks[INK_HOT] |= COLOR_PAIR(RED_PAIR);
    screen.inks[INK_WARM] = COLOR_PAIR(YELLOW_PAIR);
    screen.inks[INK_CALL] = COLOR_PAIR(CYAN_PAIR);
}

bool screen_open(Error *error)
{
    /* Standard input may have been the profile. */
    screen.keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "r+e");
    if (screen.keyboard == NULL)
        return FAIL(error, "cannot read keys from /dev/tty: %s", strerror(errno));
    screen.owner = getpid();
    note_modes();
    catch_fatal_signals();
    const sigset_t earlier = signals_hold();
    screen.curses = newterm(NULL, stdout, screen.keyboard);
    if (screen.curses != NULL) {
        screen.way_back = find_way_back();
        is_taken = true;
    }
    signals_release(&earlier);
    if (screen.curses == NULL)
        return FAIL(error, "cannot start curses on this terminal");
    atexit(screen_close);
    cbreak();
    noecho();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    typeahead(-1);
    if (getenv("ESCDELAY") == NULL)
        set_escdelay(ESCAPE_MILLISECONDS);
    choose_inks();
    follow_size();
    return true;
}

void screen_close(void)
{
    if (screen.curses == NULL)
        return;
    if (is_taken)
        give_terminal_back();
    delscreen(screen.curses);
    screen.curses = NULL;
    free(screen.way_back);
    if (screen.keyboard != stdin)
        fclose(screen.keyboard);
}

static int name_special(wint_t key)
{
    static const struct {
        wint_t curses;
        int ours;
    } names[] = {
        {KEY_UP, PRESS_UP},           {KEY_DOWN, PRESS_DOWN},
        {KEY_LEFT, PRESS_LEFT},       {KEY_RIGHT, PRESS_RIGHT},
        {KEY_PPAGE, PRESS_PAGE_UP},   {KEY_NPAGE, PRESS_PAGE_DOWN},
        {KEY_HOME, PRESS_HOME},       {KEY_END, PRESS_END},
        {KEY_BTAB, PRESS_BACK_TAB},   {KEY_BACKSPACE, PRESS_BACKSPACE},
        {KEY_F(1), PRESS_F1},         {KEY_ENTER, '\n'},
        {KEY_RESIZE, SCREEN_CHANGED},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].curses == key)
            return names[i].ours;
    return PRESS_OTHER;
}

/* After Esc: drops the rest of a key that terminfo does not know, or each byte would be a command.
 */
static bool skip_sequence(void)
{
    int byte = getch();
    if (byte != '[') {
        if (byte != ERR)
            ungetch(byte);
        return false;
    }
    do
        byte = getch();
    while (byte != ERR && byte < '@');
    return true;
}

static int name_character(wint_t key)
{
    if (key == PRESS_ESCAPE && skip_sequence())
        return PRESS_OTHER;
    return key == '\b' || key == 0x7f ? PRESS_BACKSPACE : key < PRESS_UP ? (int)key : PRESS_OTHER;
}

int screen_read_key(void)
{
    for (;;) {
        wint_t key = 0;
        const int kind = get_wch(&key);
        if (kind != ERR)
            return kind == KEY_CODE_YES ? name_special(key) : name_character(key);
        struct pollfd keyboard = {fileno(screen.keyboard), POLLIN, 0};
        if (ppoll(&keyboard, 1, NULL, &screen.mask) > 0 && keyboard.revents != POLLIN)
            return SCREEN_GONE;
        if (wants_stop) {
            wants_stop = false;
            give_terminal_back();
            raise(SIGTSTP);
            take_terminal_again();
            return SCREEN_CHANGED;
        }
        if (was_resized) {
            follow_size();
            return SCREEN_CHANGED;
        }
    }
}

ScreenSize screen_begin(void)
{
    erase();
    return (ScreenSize){COLS, LINES};
}

void screen_put(int y, int x, Glyph glyph, bool reversed)
{
    if (x + glyph.width > COLS)
        return;
    attrset(reversed ? A_REVERSE : screen.inks[glyph.ink]);
    mvaddnwstr(y, x, &glyph.character, 1);
}

void screen_end(int cursor_x)
{
    attrset(A_NORMAL);
    curs_set(cursor_x >= 0);
    move(LINES - 1, cursor_x < 0 ? 0 : cursor_x < COLS ? cursor_x : COLS - 1);
    refresh();
}

void screen_forget(void)
{
    clearok(curscr, TRUE);
}

void screen_beep(void)
{
    beep();
}

bool screen_run(const char *const *argv, int *status, Error *error)
{
    give_terminal_back();
    Process process;
    const bool ran =
        process_create(&process, argv, fileno(screen.keyboard), PROCESS_INHERIT, error) &&
        process_run(&process, status, error);
    take_terminal_again();
    return ran;
}
