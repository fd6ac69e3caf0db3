/* Opens the user's editor at a row's line, as less does. */
#include "browse/actions.h"

#include "browse/screen.h"
#include "browse/sheet/outline.h"

#include <stdlib.h>
#include <sys/wait.h>

static const char *find_editor(void)
{
    static const char *const variables[] = {"VISUAL", "EDITOR"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *editor = getenv(variables[i]);
        if (editor != NULL && *editor != '\0')
            return editor;
    }
    return "vi";
}

/* The variable is a shell command, by convention. The path is only ever an argument to it. */
static void run_editor(const char *path, uint32_t line, Error *error)
{
    const char *editor = find_editor();
    char *script = memory_printf("%s \"$@\"", editor);
    char *start = memory_printf("+%u", line != 0 ? line : 1);
    /* A leading - or + would make the path an option or a command. */
    char *file = memory_printf("%s%s", *path == '/' ? "" : "./", path);
    int status = 0;
    if (screen_run((const char *[]){"sh", "-c", script, "sh", start, file, NULL}, &status, error) &&
        status != 0)
        error_set(error, "the editor, %s, ended with %s %d", editor,
                  WIFEXITED(status) ? "status" : "signal",
                  WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
    free(file);
    free(start);
    free(script);
}

void edit_row(Browser *browser, int unused)
{
    (void)unused;
    const Sheet *sheet = browser_sheet(browser);
    Subject place = outline_row(sheet)->subject;
    if (!subject_find_line(&place, &sheet->request, &browser->message))
        return;
    const char *name = profile_text(sheet_profile(sheet), place.file);
    char *path = source_find(name, browser->session.sources.search);
    if (path != NULL)
        run_editor(path, place.line, &browser->message);
    else
        error_set(&browser->message, "%s was not found; -I or --path-map says where it is", name);
    free(path);
}
