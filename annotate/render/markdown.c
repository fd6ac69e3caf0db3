/* Inside a code span only backticks mean anything, and in a table so does the bar. */
#include "render/markdown.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static size_t most_backticks_in_a_row(const char *text)
{
    size_t most = 0;
    for (size_t run = 0; *text != '\0'; text++) {
        run = *text == '`' ? run + 1 : 0;
        if (run > most)
            most = run;
    }
    return most;
}

static void write_fence(FILE *out, size_t length)
{
    for (size_t i = 0; i < length; i++)
        fputc('`', out);
}

void markdown_write_code(FILE *out, const char *text)
{
    if (*text == '\0')
        return;
    const size_t backticks = most_backticks_in_a_row(text);
    const char *padding = backticks > 0 ? " " : "";
    write_fence(out, backticks + 1);
    fputs(padding, out);
    char *copy = memory_printf("%s", text);
    for (char *rest = copy; rest != NULL;) {
        text_write(out, strsep(&rest, "|"), SYNTAX_PLAIN);
        if (rest != NULL)
            fputs("\\|", out);
    }
    free(copy);
    fputs(padding, out);
    write_fence(out, backticks + 1);
}
