/* What several sections of the text report write or look up alike. */
#include "render/text/report.h"

#include "base/text.h"
#include "render/text/terminal.h"

#include <stdlib.h>
#include <string.h>

/* A C++ function also goes by its name without parameters. */
static bool name_matches(const char *glob, const char *name)
{
    const size_t length = strlen(glob);
    return filter_name_matches(glob, name) ||
           (strncmp(glob, name, length) == 0 && name[length] == '(');
}

bool *text_report_match(const TextReport *report, const char *glob, Error *error)
{
    const Profile *profile = report->summary->profile;
    bool *chosen = memory_zeroed(report->summary->function_count, sizeof *chosen);
    bool any = false;
    for (size_t rank = 0; rank < report->ranking.count; rank++) {
        const FunctionId id = report->ranking.functions[rank];
        chosen[id.index] = name_matches(glob, profile_function_name(profile, id));
        any |= chosen[id.index];
    }
    if (any)
        return chosen;
    free(chosen);
    error_set(error, "no function matches '%s'. A * stands for any text.", glob);
    return NULL;
}

void render_source_text(FILE *out, const char *text)
{
    char *copy = memory_printf("%s", text);
    size_t column = 0;
    for (char *rest = copy; rest != NULL;) {
        const char *piece = strsep(&rest, "\t");
        text_write(out, piece, SYNTAX_PLAIN);
        column += strlen(piece);
        const size_t padding = rest != NULL ? TAB_WIDTH - column % TAB_WIDTH : 0;
        fprintf(out, "%*s", (int)padding, "");
        column += padding;
    }
    free(copy);
}

void render_call(FILE *out, const Profile *profile, FunctionId function, Cost count)
{
    terminal_ink(out, INK_CALL);
    fputs("=> ", out);
    text_write(out, profile_function_name(profile, function), SYNTAX_PLAIN);
    fprintf(out, " (%s call%s)", text_count(count).text, count == 1 ? "" : "s");
    terminal_ink(out, INK_PLAIN);
    fputc('\n', out);
}

void render_warning(FILE *out, const char *path, const char *problem)
{
    terminal_ink(out, INK_WARM);
    fputs("Warning: ", out);
    text_write(out, path, SYNTAX_PLAIN);
    fprintf(out, " %s.", problem);
    terminal_ink(out, INK_PLAIN);
    fputc('\n', out);
}
