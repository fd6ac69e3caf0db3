/* What several sections of the text report write alike. */
#include "render/text/report.h"

#include "analysis/names/spellings.h"
#include "base/text.h"
#include "render/text/terminal.h"

#include <stdlib.h>
#include <string.h>

void render_announce(const TextReport *report, ListedRow row)
{
    if (report->observe != NULL)
        report->observe(report->observer, &row);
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
    terminal_function_name(out, profile_function_name(profile, function));
    fprintf(out, " (%s call%s)", text_count(count).text, count == 1 ? "" : "s");
    terminal_ink(out, INK_PLAIN);
    fputc('\n', out);
}

void render_inlined_call(FILE *out, const char *name)
{
    char *shown = short_function_name(name);
    terminal_ink(out, INK_CALL);
    fputs("=> ", out);
    text_write(out, shown, SYNTAX_PLAIN);
    fputs(" (inlined)", out);
    terminal_ink(out, INK_PLAIN);
    fputc('\n', out);
    free(shown);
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
